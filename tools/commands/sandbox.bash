# Open a shell that has a private Slurm to practise on
#
# Slurm, MUNGE and Lmod must be installed on this machine. Type exit to leave.
#
# Example: make sandbox
# Example: make sandbox CMD='make run'
# Example: cuda-kit sandbox
# Example: cuda-kit sandbox -- make run
# Manual: docs/start/sandbox.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/schedulers/slurm/sandbox"/*.bash; do source "$part"; done

# write_module NAME/VERSION [PROGRAM]: a stand-in for a site's module, which puts PROGRAM on PATH.
write_module() {
  local file=$scratch/modules/$1 program=${2-}
  mkdir -p "${file%/*}"
  printf '%s\n' '#%Module' ${program:+"append-path PATH {${program%/*}}"} >"$file"
}

set_up_modules() {
  local cuda
  cuda=$(nvcc --version 2>/dev/null | sed -n 's/.*release \([0-9.]*\),.*/\1/p') || true
  write_module "gcc/$(g++ -dumpfullversion -dumpversion)"
  write_module "cuda/${cuda:-none}" "$(command -v nvcc)"
  unset "${!LMOD_@}" "${!_ModuleTable@}" LOADEDMODULES _LMFILES_ BASH_ENV
  export MODULEPATH=$scratch/modules USER=${USER:-$(id -un)}
}

read_command_line "$@"
use_installed_tools
leave_out_stand_in
if ! has_slurm || ! lmod=$(find_lmod); then
  die 'the sandbox needs Slurm, MUNGE and Lmod' \
    "On Debian or Ubuntu:  sudo apt-get install ${SLURM_PACKAGES[*]} lmod"
fi

# All of Slurm works, and keeps to loopback, only where the host's name stands for 127.0.0.1.
if [[ $(host_address) != 127.0.0.1 && $HOSTNAME != localhost ]]; then
  if private_network true 2>/dev/null; then
    say 'the sandbox has a network of its own, so nothing outside can be reached from it'
    trap : INT
    in_user_locale private_network "${invocation[entry]}" sandbox "CMD=${option[CMD]-}"
    exit
  fi
fi
if ! network_is_safe; then
  die "the sandbox may listen only on loopback, but $HOSTNAME is not a loopback name" \
    'If you install iproute2 and allow user namespaces, it can make a private network.' \
    "Or ask for this line in /etc/hosts:  127.0.0.1 $HOSTNAME"
fi

apply_user_layers "$(site_file sandbox)"
gpus=$(visible_gpus | wc -l)
start_sandbox "$gpus"
set_up_modules
unset CUDA_KIT_SITE CUDA_KIT_STAND_IN
if ((gpus == 0)); then offer_stand_in; fi
# Whatever would choose another site outside must not choose it in here.
if [[ $(load_settings 2>/dev/null && echo "${setting[SITE]}") != sandbox ]]; then
  export CUDA_KIT_SITE=sandbox
fi

shell=(bash -c "${option[CMD]-}")
if [[ -z ${option[CMD]-} ]]; then
  say "this shell has a private Slurm with two nodes. Try $(suggest run). To leave, type exit."
  shell=(env 'PS1=sandbox:\W\$ ' bash --norc)
fi
# Ctrl-C is meant for the command, and the cluster must outlive it to cancel its job.
trap : INT
# shellcheck disable=SC2016 # The new shell expands these.
in_user_locale bash -c '. "$0/init/bash" && export -f module && exec "$@"' "$lmod" "${shell[@]}"
