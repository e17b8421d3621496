#!/usr/bin/env bats
# What make site chooses from a cluster's answers. Functions stand in for the scheduler and the modules.
# shellcheck disable=SC2154,SC2329,SC2034 # The kit sets the variables, and calls the stand-ins.

load ../helpers/kit

setup() {
  plain_environment
  export CUDA_HOME=$WORK/nowhere
}

# draft SETTINGS GPUS MODULES: prints the queue, the request and the report.
# GPUS holds  QUEUE MODEL [FEATURES]  rows. The system's gcc is 8.5.0.
draft() {
  local settings=$1 gpu_rows=$2 module_list=$3 part
  scratch=$(mktemp -d -p "$scratch")
  for part in tools/draft/*.bash; do source "$part"; done
  reset_settings
  for part in $settings; do set_setting "${part%%=*}" "${part#*=}" test; done
  use_scheduler slurm
  scheduler_queues() { awk -v OFS='\t' '{ print $1, "-", "-", $2, ($3 ? $3 : "-") }' <<<"$gpu_rows"; }
  available_modules() { tr ' ' '\n' <<<"$module_list" | module_names; }
  all_modules() { available_modules; }
  module_routes() { :; }
  probe() { echo none 8.5.0; }
  put_typed() { :; }
  other_queues() { :; }
  find_toolkits
  find_queues
  start_search 0 0
  guess_job "${setting[QUEUE]:-$(gpu_queues | sed -n 1p)}"
  echo "${setting[QUEUE]} ${setting[GPU_REQUEST]}"
  draft_modules
  printf '%s\n' "${questions[@]}"
}

@test "a CUDA that is too new for the GPUs or the driver is passed over, as is a gcc too new for the CUDA" {
  check_table draft <<'ROWS'
|gpu v100|gcc/9.5.0 gcc/13.2.0 gcc/14.2.0 gcc/15.1.0 cuda/11.8 cuda/12.6 cuda/13.0 openmpi/cuda/14.1|CUDA_ARCHS = 70\n  modules: gcc/13.2.0 cuda/12.6\n    other CUDA modules: cuda/13.0 (too new for sm_70), cuda/11.8\n    other compilers: gcc/15.1.0 gcc/14.2.0 gcc/9.5.0
DRIVER_CUDA=11.4|gpu h100|gcc/9.5.0 gcc/13.2.0 cuda/11.8 cuda/12.6|modules: gcc/9.5.0 cuda/11.8
ROWS
}

@test "GPUs that no CUDA here builds for are avoided, by the queue or the type, or else asked about" {
  check_table draft <<'ROWS'
|a v100\nb h100|gcc/14.2.0 cuda/13.0|b --gres=gpu:@GPUS@\n  CUDA_ARCHS = 90
|wide v100\nwide h100|gcc/14.2.0 cuda/13.0|wide --gres=gpu:h100:@GPUS@\n  CUDA_ARCHS = 90
QUEUE=a|a v100\nb h100|gcc/14.2.0 cuda/13.0|NVCC = ?\n  No CUDA here suits both the GPUs and a compiler: cuda/13.0 (too new for sm_70)
ROWS
}

@test "a GPU that is newer than every CUDA gets the newest PTX" {
  check_table draft <<'ROWS'
|gpu b200|cuda/12.4|PTX code when the job runs.\n  CUDA_ARCHS = 90
ROWS
}

@test "untyped GPUs are known by their features or their queue, or else built for at large" {
  check_table draft <<'ROWS'
|featured gpu epyc,ib,TeslaT4|cuda/12.4|CUDA_ARCHS = 75
|gpuA100x4 gpu|cuda/12.4|CUDA_ARCHS = 80
|mixed gpu epyc,ib,TeslaT4\nmixed gpu|cuda/12.4|@GPUS@\n  CUDA_ARCHS is left out, since the cluster does not name every GPU model.\n  So make builds for all major GPU architectures.\n  modules:
ROWS
}

@test "it takes a MIG slice where there is nothing else" {
  check_table draft <<'ROWS'
|mig nvidia_h100_80gb_hbm3_1g.10gb|cuda/12.4|mig --gres=gpu:@GPUS@\n  CUDA_ARCHS = 90
ROWS
}

toolchain_among() {
  local names
  names=$(tr ' ' '\n' <<<"$1 cudnn/9.1-cuda12" | module_names)
  { versions_of "$GCC_MODULE" <<<"$names" && versions_of "$CUDA_MODULE" <<<"$names"; } | xargs
}

@test "it reads the names that sites give gcc and CUDA, with their marks" {
  check_table toolchain_among <<'ROWS'
GCC/12.3.0(default) CUDA/12.1.1|=12.3.0 GCC/12.3.0 12.1.1 CUDA/12.1.1
gcc-native/12.3(default) cudatoolkit/23.9_12.2|=12.3 gcc-native/12.3 12.2 cudatoolkit/23.9_12.2
gnu12/12.2.0 cuda/12.2.1-gcc-11.3.1-sdqrj2e|=12.2.0 gnu12/12.2.0 12.2.1 cuda/12.2.1-gcc-11.3.1-sdqrj2e
gcc-11.3.0-gcc-8.5.0-ab3d cuda-11.8.0-gcc-11.3.0-xy4z|=11.3.0 gcc-11.3.0-gcc-8.5.0-ab3d 11.8.0 cuda-11.8.0-gcc-11.3.0-xy4z
compiler/gnu/13.3 devel/cuda/12.4|=13.3 compiler/gnu/13.3 12.4 devel/cuda/12.4
ROWS
}

architectures_of() { tr ' ' '\n' <<<"$1" | gpu_archs | sort -u; }

@test "the tables know the GPU names that clusters use, and take no CPU or network for one" {
  check_table architectures_of <<'ROWS'
k80 e5-2680,TeslaK80|=37
gtx_1080_ti 1080ti titanxp p40|=61
v100s gpuv100 TeslaV100_SXM2_16GB GPU_CC:7.0 volta|=70
t4 t1000 2080ti quadro_rtx_8000 rtx6000|=75
A30 a100l gpuA100x4 a100_3g.20gb NVIDIAA10080GBPCIe|=80
a10 NVIDIAA40 rtx_a6000 rtx_a3000 rtx3090 ampere,4xa40 sm_86|=86
l4 l40s rtx_6000_ada rtx_4000_sff_ada nvidia_geforce_rtx_4090|=89
gh200 h200 NVIDIAH10080GBHBM3 nvidia_h100_80gb_hbm3_1g.10gb|=90
b200 gb200|=100
nvidia_rtx_pro_6000_blackwell rtx5090 rtx5050|=120
mi250x mi300a|=none
gpu 1g.10gb intel,gold-6248,ib amd,epyc7763,hdr100 a1000|=unknown
ROWS
}

@test "it reads Gres and time limits as sinfo prints them in the wild" {
  write_command scontrol 'exit 1'
  write_command sinfo "tr ' ' '\t' <<<'cpu* up infinite idle (null) (null)
a up 2-00:30:00 mix gpu:A30:4(S:0-1),gpumem:no_consume:24G ib
b up 30:00 drain* gpu:a100:4(S:0,1),shard:a100:16 (null)
c down 4:00:00 idle gpu:4(S:0),gpu:k80:0,mps:400 t4'"
  run -0 in_kit 'use_scheduler slurm && scheduler_queues | tr "\t" " "'
  [[ $output == $'cpu default - - -\na - 2910 A30 ib\nb down 30 a100 -\nc down 240 gpu t4' ]]
}
