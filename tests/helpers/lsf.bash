# The stand-in for LSF, which tests/lsf-stand-in/README.md describes. Load it after helpers/kit.

# new_lsf [CLUSTER]: an LSF cluster that no site file describes. Call new_kit first, and end_lsf in teardown.
new_lsf() {
  unset "${!LSB_@}" "${!BSUB_@}"
  export LSF_STAND_IN=$WORK/lsf PATH=$BIN:$ROOT/tests/lsf-stand-in:$PATH
  mkdir -p "$LSF_STAND_IN/jobs"
  : >"$LSF_STAND_IN/submitted"
  echo "${1:-stand-in}" >"$LSF_STAND_IN/cluster"
  printf '%s\n' 'normal 1440 For jobs with no GPU.' 'gpu 120 For GPU jobs.' >"$LSF_STAND_IN/queues"
  printf '%s\n' 'node1 4 TeslaV100_SXM2_32GB' 'node2 4 TeslaV100_SXM2_32GB' >"$LSF_STAND_IN/hosts"
}

# The same, with the site file `stand-in`, whose jobs use the CPU runtime.
new_lsf_site() {
  new_lsf stand-in
  printf '%s\n' 'DETECT = cluster stand-in' 'SCHEDULER = lsf' 'QUEUE = gpu' 'GPU_REQUEST = -gpu "num=@GPUS@"' \
    'DEVICE = cpu' >jobs/sites/stand-in.conf
}

# True once every job has ended and its log is whole.
lsf_is_idle() {
  local file
  for file in "$LSF_STAND_IN"/jobs/*/daemon; do [[ ! -f $file ]] || has_ended "$(<"$file")" || return; done
}

end_lsf() {
  local job
  [[ -n ${LSF_STAND_IN-} ]] || return 0
  rm -f "$LSF_STAND_IN/away"
  for job in $(bjobs 2>/dev/null | awk 'NR > 1 { print $1 }'); do bkill "$job" >/dev/null 2>&1 || true; done
  within 10 lsf_is_idle
}
