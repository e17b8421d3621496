#!/usr/bin/env bats
# make site: the gcc and the CUDA that it pins, under both real module systems.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/sites

setup_file() {
  plain_environment
  new_cluster campus <<'CONF'
NodeName=n1 Gres=gpu:v100:1
NodeName=n2 Gres=gpu:h100:1
NodeName=n3 Gres=gpu:b200:1
PartitionName=old Nodes=n1 Default=YES
PartitionName=new Nodes=n2
PartitionName=newest Nodes=n3
PartitionName=wide Nodes=n1,n2
CONF
}

teardown_file() { end_cluster; }

setup() {
  new_kit add_cuda
  export CUDA_HOME=$WORK/nowhere
  system_gcc_is 8.5.0
}

@test "a newest CUDA that is too new for the GPUs is passed over, as is a gcc too new for the CUDA" {
  use_lmod
  write_modules gcc/9.5.0 gcc/13.2.0 gcc/14.2.0 gcc/15.1.0 cuda/11.8 cuda/12.6 cuda/13.0 openmpi/cuda/14.1
  run -0 make site
  contains 'cuda/13.0 (too new for sm_70), cuda/11.8' 'other compilers: gcc/15.1.0 gcc/14.2.0 gcc/9.5.0'
  site_has campus 'pin gcc/13.2.0 cuda/12.6' 'CUDA_ARCHS = 70'
  run -0 make site SITE=driven QUEUE=new DRIVER_CUDA=11.4
  site_has driven 'pin gcc/9.5.0 cuda/11.8'
}

@test "GPUs that no CUDA here builds for are avoided, by the queue or the type, or else asked about" {
  use_environment_modules
  write_modules gcc/14.2.0 cuda/13.0
  run -0 make site
  site_has campus 'QUEUE = new' 'CUDA_ARCHS = 90'
  run -0 make site SITE=typed QUEUE=wide
  site_has typed 'GPU_REQUEST = --gres=gpu:h100:@GPUS@' 'CUDA_ARCHS = 90'
  run -2 make site SITE=stuck QUEUE=old
  contains 'NVCC = ?' 'cuda/13.0 (too new for sm_70)'
}

@test "a GPU that is newer than every CUDA gets the newest PTX" {
  use_environment_modules
  write_modules cuda/12.4
  run -0 make site QUEUE=newest
  site_has campus 'CUDA_ARCHS = 90'
  contains 'will run its PTX'
}

@test "a CUDA that is newer than the table is asked which GPUs it has dropped" {
  use_environment_modules
  write_modules gcc/14.2.0 cuda/13.0
  write_nvcc "$WORK/future" 21.0 100
  write_module cuda/21.0 "prepend-path PATH $WORK/future"
  run -0 make site QUEUE=new
  site_has campus 'pin gcc/14.2.0 cuda/13.0'
  run -0 make site SITE=future QUEUE=newest
  site_has future 'pin gcc/14.2.0 cuda/21.0'
}

@test "in a hierarchy it pins the compiler that brings the CUDA into reach, under both systems" {
  for system in lmod environment_modules; do
    (
      "use_$system"
      write_branch gcc/11.3.0 cuda/11.8
      write_branch gcc/12.2.0 cuda/12.6
      write_branch gcc/13.2.0 cuda/12.4
      run -0 make site "SITE=$system"
      site_has "$system" 'pin gcc/12.2.0 cuda/12.6'
    )
  done
}

@test "a job loads a drafted hierarchy of three levels" {
  use_lmod
  write_branch stack/2024-06
  write_branch "$branch/gcc/12.2.0" cuda/12.1.1
  run_probe_job
  contains modules=stack/2024-06:gcc/12.2.0:cuda/12.1.1:cuda-kit/campus
}

@test "it reads the names that sites give gcc and CUDA, with their marks" {
  use_environment_modules
  while read -r gcc cuda; do
    rm -rf "${WORK:?}/modules"/* {jobs/sites,modules/cuda-kit}/campus*
    write_modules "$gcc" "$cuda" cudnn/9.1-cuda12
    if [[ $gcc == */* ]]; then write_module "${gcc%/*}/.version" "set ModulesVersion ${gcc##*/}"; fi
    run -0 make site
    site_has campus "pin $gcc $cuda"
  done <<'NAMES'
GCC/12.3.0 CUDA/12.1.1
gcc-native/12.3 cudatoolkit/23.9_12.2
gnu12/12.2.0 cuda/12.2.1-gcc-11.3.1-sdqrj2e
gcc-11.3.0-gcc-8.5.0-ab3d cuda-11.8.0-gcc-11.3.0-xy4z
compiler/gnu/13.3 devel/cuda/12.4
NAMES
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

@test "with no modules it uses the nvcc on PATH or in CUDA_HOME, and with none it asks" {
  write_command module 'exit 127'
  run -2 make site SITE=bare
  contains 'NVCC = ?' 'BUILD_IN_JOB = yes'
  write_nvcc "$CUDA_HOME/bin" 12.4
  run -0 make site SITE=home
  site_has home "NVCC = $CUDA_HOME/bin/nvcc"
  write_nvcc "$BIN" 12.4
  run -0 make site SITE=path
  site_leaves_out path NVCC
  [[ ! -e modules/cuda-kit/path ]]
}

@test "the tables know the GPU names that clusters use, and take no CPU or network for one" {
  while read -r sm names; do
    run -0 in_kit gpu_archs <<<"${names// /$'\n'}"
    [[ $(sort -u <<<"$output") == "$sm" ]] || fail "not all are $sm: $names"
  done <<'NAMES'
37 k80 e5-2680,TeslaK80
61 gtx_1080_ti 1080ti titanxp p40
70 v100s gpuv100 TeslaV100_SXM2_16GB GPU_CC:7.0 volta
75 t4 t1000 2080ti quadro_rtx_8000 rtx6000
80 A30 a100l gpuA100x4 a100_3g.20gb NVIDIAA10080GBPCIe
86 a10 NVIDIAA40 rtx_a6000 rtx_a3000 rtx3090 ampere,4xa40 sm_86
89 l4 l40s rtx_6000_ada rtx_4000_sff_ada nvidia_geforce_rtx_4090
90 gh200 h200 NVIDIAH10080GBHBM3 nvidia_h100_80gb_hbm3_1g.10gb
100 b200 gb200
120 nvidia_rtx_pro_6000_blackwell rtx5090 rtx5050
none mi250x mi300a
unknown gpu 1g.10gb intel,gold-6248,ib amd,epyc7763,hdr100 a1000
NAMES
}
