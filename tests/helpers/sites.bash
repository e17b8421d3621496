# Clusters that play a real site: submit filters and modules. Load it after helpers/kit.

plain_cluster() {
  new_cluster "${1:-plain}" <<'CONF'
NodeName=n1 Gres=gpu:a100:2
PartitionName=gpu Nodes=n1 Default=YES
CONF
}

# new_strict_cluster NAME 'LUA' <<< 'slurm.conf lines': a cluster with a submit filter. The Lua sees
# `job`, and `gres` (what --gres or --gpus-per-node asked for, or ""), and may `return refuse("why")`.
new_strict_cluster() {
  require slurm
  mkdir -p "$WORK/slurm"
  cat >"$WORK/slurm/job_submit.lua" <<LUA
function refuse(why) slurm.log_user("%s", why) return slurm.ERROR end
function slurm_job_modify() return slurm.SUCCESS end
function slurm_job_submit(job)
  local gres = job.tres_per_node or ""
  $2
  return slurm.SUCCESS
end
LUA
  new_cluster "$1" <<<"JobSubmitPlugins=lua"$'\n'"$(cat)"
}

write_modules() {
  local module
  for module; do write_module "$module"; done
}

# write_branch PARENT CHILD...: modules that come into reach only once PARENT is loaded.
# To nest them, give as PARENT the path that an earlier call left in $branch, and a child's name.
write_branch() {
  local module parent=$1
  branch=../behind/${parent##*behind/}.d
  write_module "$parent" "prepend-path MODULEPATH $(realpath -m "$WORK/modules/$branch")"
  for module in "${@:2}"; do write_module "$branch/$module"; done
}

# write_nvcc DIR VERSION [OLDEST_SM]: an nvcc that can only say what it is.
write_nvcc() {
  mkdir -p "$1"
  BIN=$1 write_command nvcc "echo 'Cuda compilation tools, release $2, V$2.0'; echo sm_${3:-50}"
}

# The system's own g++ claims this version.
system_gcc_is() {
  write_command g++ "[[ \$1 != -dumpversion ]] || exec echo $1; exec $(command -pv g++) \"\$@\""
}

# run_probe_job [SETTING...]: `make run` of a program that prints what its job was given.
run_probe_job() {
  # shellcheck disable=SC2016 # The job expands them.
  write_program probe 'return system("echo partition=$SLURM_JOB_PARTITION gpus=$CUDA_VISIBLE_DEVICES \
    account=$SLURM_JOB_ACCOUNT; echo modules=$LOADEDMODULES");'
  run -0 make run PROG=probe DEVICE=cpu "$@"
}

# site_has NAME LINE...: each is a whole line of that site's file or modulefile.
site_has() {
  local output
  output=$(cat "jobs/sites/$1.conf" "modules/cuda-kit/$1" 2>&1) || true
  has_line "${@:2}" || fail "$output"
}

# site_leaves_out NAME KEY...
site_leaves_out() {
  local key
  for key in "${@:2}"; do ! sed '/^\[/,$d' "jobs/sites/$1.conf" | grep "^$key =" || fail "the site $1 sets $key" || return; done
}

nothing_was_queued() { [[ -z $(squeue --noheader --all --states=all) ]]; }

# Slurm's commands answer as on a machine where it was never set up.
without_slurm() {
  write_command scontrol 'echo "scontrol: fatal: Could not establish a configuration source" >&2; exit 1'
}

# An unbuilt kit, on a machine whose toolchain needs no modules. Each other program or site would add to
# the time of every draft.
kit_without_modules() {
  plain_environment
  export KIT=$WORK/kit
  copy_kit "$KIT"
  cd "$KIT" || return
  find src jobs/sites -mindepth 1 -maxdepth 1 ! -name include ! -name add_cuda.cu \
    ! -name local.conf ! -name vista.conf -exec rm -r {} +
  write_command module 'exit 127'
  write_nvcc "$BIN" 12.4
  system_gcc_is 12
}
