#!/usr/bin/env bats
# make site under the stand-in for LSF.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/lsf
load ../helpers/sites

setup() {
  kit_without_modules
  new_lsf farm
  without_slurm
}

teardown() { end_lsf; }

# queue NAME STATUS MINUTES HOSTS [LINE...]: one queue as bqueues -l shows it.
queue() {
  printf '%s\n' "QUEUE: $1" 'PRIO NICE STATUS' " 30   20  $2" 'DEFAULT LIMITS:' ' RUNLIMIT' ' 5.0 min' 'MAXIMUM LIMITS:' \
    ' CPULIMIT            RUNLIMIT' " 9.0 min of host1    $3.0 min of host1" "HOSTS:  $4" "${@:5}"
}

@test "a Slurm that no longer answers does not stop the draft, and typed settings are kept" {
  write_command sbatch 'exit 1'
  write_command scontrol 'exit 1'
  SLURM_CONF=$WORK/gone run -0 make site SITE=mine BUILD_IN_JOB=yes
  site_has mine 'SCHEDULER = lsf' 'BUILD_IN_JOB = yes'
}

@test "make run drafts an LSF site, says that the request is unchecked, and runs" {
  use_environment_modules
  write_modules gcc/12.2.0 cuda/12.4
  run_probe_job
  contains 'unchecked' 'QUEUE = gpu   (alternatives: normal)' 'modules=gcc/12.2.0:cuda/12.4:cuda-kit/farm'
  site_has farm 'DETECT = cluster farm' 'SCHEDULER = lsf' 'GPU_REQUEST = -gpu "num=@GPUS@"' 'CUDA_ARCHS = 70'
  [[ $(wc -l <"$LSF_STAND_IN/submitted") == 1 ]]
}

# bats test_tags=old-shell
@test "it follows host groups to each queue's GPUs, and reads its state and its limit" {
  write_nvcc "$BIN" 13.0
  printf '%s\n' 'old1 2 TeslaV100_PCIE_32GB' 'new1 2 NVIDIAH10080GBHBM3' 'new2 1 NVIDIAL40S' >"$LSF_STAND_IN/hosts"
  write_command bmgroup 'printf "%s\n" "GROUP_NAME HOSTS" "fast new1 new2" "plain c1 c2"'
  {
    queue short Open:Active 60 plain/
    queue gpu-test Closed:Active 60 old1
    queue gpu-debug Open:Active 60 old1 'SCHEDULING POLICIES:  ONLY_INTERACTIVE'
    queue accel Open:Active 10 fast/+2
  } >"$LSF_STAND_IN/bqueues -l -u $(id -un)"
  run -0 make site
  contains 'QUEUE = accel   (alternatives: gpu-test, gpu-debug)'
  lacks '.bash: line'
  site_has farm 'MINUTES = 10' 'CUDA_ARCHS = 89 90'
  [[ ! -s $LSF_STAND_IN/submitted ]]
}

@test "an older LSF gets the older GPU request" {
  export STAND_IN_GPU_SYNTAX=old
  printf '%s\n' 'HOST  node1' '             ngpus_excl_p' ' Total                  4' >"$LSF_STAND_IN/bhosts -l"
  run_probe_job
  site_has farm 'QUEUE = gpu' 'GPU_REQUEST = -R "rusage[ngpus_excl_p=@GPUS@]"'
}
