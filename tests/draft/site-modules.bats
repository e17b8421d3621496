#!/usr/bin/env bats
# make site: the gcc and the CUDA that it pins, under both real module systems.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/sites

setup_file() {
  plain_environment
  new_cluster campus <<'CONF'
NodeName=n1 Gres=gpu:h100:1
PartitionName=gpu Nodes=n1 Default=YES
CONF
}

teardown_file() { end_cluster; }

setup() {
  kit_without_modules
  rm "$BIN/nvcc"
  export CUDA_HOME=$WORK/nowhere
  system_gcc_is 8.5.0
}

@test "a CUDA that is newer than the table is asked which GPUs it has dropped" {
  use_environment_modules
  write_modules gcc/14.2.0
  write_module gcc/.version 'set ModulesVersion 14.2.0'
  write_nvcc "$WORK/22" 22.0 100
  write_nvcc "$WORK/21" 21.0 90
  for version in 21 22; do write_module cuda/$version.0 "prepend-path PATH $WORK/$version"; done
  run -0 make site
  contains 'cuda/22.0 (too new for sm_90)'
  site_has campus 'pin gcc/14.2.0 cuda/21.0'
}

@test "in a hierarchy it pins the compiler that brings the newest CUDA into reach" {
  use_environment_modules
  write_branch gcc/12.2.0 cuda/12.6
  write_branch gcc/13.2.0 cuda/12.4
  run -0 make site
  site_has campus 'pin gcc/12.2.0 cuda/12.6'
}

@test "so it does under Lmod, and a job loads the drafted hierarchy of three levels" {
  use_lmod
  write_branch stack/2024-06
  stack=$branch
  write_branch "$stack/gcc/12.2.0" cuda/12.6
  write_branch "$stack/gcc/13.2.0" cuda/12.4
  run_probe_job
  contains modules=stack/2024-06:gcc/12.2.0:cuda/12.6:cuda-kit/campus
}

@test "with no gcc module the system's gcc decides, and a module that does not load is passed over" {
  use_lmod
  system_gcc_is 4.8.5
  write_modules cuda/12.4 cuda/10.1
  write_module cuda/10.2 'error "retired"'
  run -0 make site
  contains 'cuda/12.4 (needs gcc 6 to 13), cuda/10.2 (does not load)'
  site_has campus 'pin cuda/10.1'
}

@test "a module whose name hides CUDA's version is asked for it" {
  use_environment_modules
  write_nvcc "$WORK/sdk" 11.8
  write_modules gcc/11.3.0 gcc/13.2.0
  write_module nvhpc/22.11 "prepend-path PATH $WORK/sdk"
  run -0 make site
  site_has campus 'pin gcc/11.3.0 nvhpc/22.11'
}

@test "with no modules it uses the nvcc in CUDA_HOME, and with none it asks" {
  run -2 make site SITE=bare
  contains 'NVCC = ?' 'BUILD_IN_JOB = yes'
  write_nvcc "$CUDA_HOME/bin" 12.4
  run -0 make site SITE=home
  site_has home "NVCC = $CUDA_HOME/bin/nvcc"
}
