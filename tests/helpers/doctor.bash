# For the tests of make doctor, which need no built program. Load it after helpers/kit.

doctor_kit() {
  plain_environment
  export KIT=$WORK/kit
  copy_kit "$KIT"
  cd "$KIT" || return
}

# A cluster whose default queue has no GPU, for all the tests of doctor.
doctor_cluster() {
  plain_environment
  share_cluster surgery <<'CONF'
NodeName=node1 Gres=gpu:a100:4
NodeName=node2 Gres=gpu:a100:4
NodeName=plain
PartitionName=cpu Nodes=plain Default=YES MaxTime=600
PartitionName=gpu Nodes=node1,node2 MaxTime=120
PartitionName=single Nodes=node1,node2 MaxNodes=1
PartitionName=closed Nodes=node1 State=DOWN
PartitionName=owned Nodes=plain MaxTime=60 AllowAccounts=owner
CONF
}

# doctor_site [PIN...]: describes that cluster.
doctor_site() {
  printf '%s\n' 'DETECT = cluster surgery' 'SCHEDULER = slurm' 'QUEUE = gpu' 'GPU_REQUEST = --gres=gpu:@GPUS@' \
    'CUDA_ARCHS = 80' >jobs/sites/surgery.conf
  # shellcheck disable=SC2016
  (($# == 0)) || printf '%s\n' '#%Module' 'source [file dirname $ModulesCurrentModulefile]/../pin.tcl' "pin $*" \
    >modules/cuda-kit/surgery
}

# Leaves nothing of Slurm on the PATH.
without_slurm() {
  local tool
  for tool in awk basename bash cat cut dirname env grep head id make mkdir mktemp mv realpath rm sed sha256sum sort stat tail timeout tr uniq wc xargs; do
    [[ -e $BIN/$tool ]] || ln -s "$(command -v "$tool")" "$BIN/$tool"
  done
  write_command offline "PATH=$BIN exec \"\$@\""
}

# found FINDING...: the last run found just these, each as LINE:LEVEL:KIND or STEP:LEVEL:KIND.
found() {
  local findings
  findings=$(sed -nE 's/^[^ ]+:([0-9]+): (error|warning): .* \[([a-z0-9-]+)\]$/\1:\2:\3/p
    s/^(error|warning) +([A-Za-z]+).* \[([a-z0-9-]+)\]$/\2:\1:\3/p' <<<"$output" | xargs)
  [[ $findings == "$*" ]] || fail "expected: $*" "found:    $findings" "$output"
}
