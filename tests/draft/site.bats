#!/usr/bin/env bats
# make site: what it writes, what it asks, and what it leaves alone, on real Slurm clusters.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/sites

# Most tests use this cluster, which has the name of a shipped site.
setup_file() {
  plain_environment
  plain_cluster vista
}

teardown_file() { end_cluster; }

setup() { kit_without_modules; }

# The modules gcc/12.2.0 and cuda/12.4, under Environment Modules.
use_modules() {
  use_environment_modules
  write_modules gcc/12.2.0 cuda/12.4
}

teardown() { if [[ $CLUSTER == "$WORK"/* ]]; then end_cluster; fi; }

# hangs COMMAND: it never answers, and neither does its child. Its time limit is cut to a second.
hangs() {
  write_command "$1" 'sleep 60; exit'
  write_command timeout "[[ \"\$* \" != *' $1 -'* ]] || set -- 1 \"\${@:3}\"; exec $(command -pv timeout) \"\$@\""
}

@test "on a cluster that nobody has described, make && sbatch jobs/add_cuda.sh works with no editing" {
  require nvcc
  rm "$BIN"/{nvcc,g++}
  use_lmod
  write_module gcc/12.2.0
  write_module cuda/13.0 "prepend-path PATH ${REAL_NVCC%/*}"
  new_cluster newtown <<'CONF'
NodeName=c1
NodeName=g1 Gres=gpu:h200:2
PartitionName=batch Nodes=c1 Default=YES
PartitionName=accel Nodes=g1
CONF
  run -0 make
  contains 'no site file describes this cluster' 'wrote jobs/sites/newtown.conf' 'code=sm_90' \
    'site newtown (detected by cluster newtown)' 'modules: gcc/12.2.0 cuda/13.0'
  nothing_was_queued
  job=$(sbatch --parsable jobs/add_cuda.sh)
  within 30 grep -qs 'exited with status' "logs/add_cuda.$job.out"
  run -0 cat "logs/add_cuda.$job.out"
  # The test's GPUs are only files, so the program that nvcc built can get no further than this.
  [[ $output == *'array sum is correct'* ]] || contains 'add_cuda: no GPU'
  run -0 scontrol show job "$job"
  contains Partition=accel 'TresPerNode=gres'
  run -0 make jobs
  lacks drafting
}

@test "the worked example goes as docs/sites.md shows" {
  use_modules
  write_nvcc "$WORK/cuda" 12.4
  write_module cuda/12.4 "prepend-path PATH $WORK/cuda"
  write_modules gcc/13.2.0 gcc/14.2.0 cuda/13.0
  new_cluster hill <<'CONF'
NodeName=n1 Gres=gpu:v100:2
NodeName=n2 Gres=gpu:a100:2
PartitionName=gpu Nodes=n1,n2
PartitionName=gpu-debug Nodes=n1,n2 MaxTime=30
CONF
  run -0 bash -c 'make site SITE=hill && cat jobs/sites/hill.conf modules/cuda-kit/hill'
  as_shown_in docs/sites.md
  run -2 make site SITE=other QUEUE=gpus
  contains '[queue-name-wrong]' 'The queues: gpu gpu-debug'
}

@test "when no GPU shows it asks in the file, and make stops at that line until it is answered" {
  new_cluster hidden <<'CONF'
NodeName=n1
PartitionName=gh Nodes=n1
CONF
  run -2 make
  contains 'No queue shows a GPU' 'The queues: gh'
  question=jobs/sites/hidden.conf:$(grep -n '^QUEUE = ?' jobs/sites/hidden.conf | sed 's/:/: /')
  contains "$question"
  run -2 make jobs
  contains "$question is still a question"
  sed -i 's/^QUEUE = ?/QUEUE = gh/; s/^GPU_REQUEST = ?/GPU_REQUEST =/' jobs/sites/hidden.conf
  run -0 make jobs
  run -0 sbatch --test-only jobs/add_cuda.sh
}

@test "it overwrites nothing, takes no shipped site's name, and never makes two sites match" {
  run -2 make site SITE=vista
  contains 'overwrites nothing'
  run -0 make site
  cmp jobs/sites/vista.conf "$ROOT/jobs/sites/vista.conf"
  site_has vista-2 'DETECT = cluster vista'
  run -2 make site
  contains 'vista-2.conf already describes this cluster'
  use_modules
  echo '#%Module mine' >modules/cuda-kit/second
  run -0 make site SITE=second
  contains 'kept modules/cuda-kit/second' "echo 'SITE = second' >> local.conf"
  site_has second '#%Module mine'
  run -0 make jobs
  contains 'site vista-2 (detected'
}

@test "makes that start at once draft one site between them" {
  use_modules
  printf '%s\n' 1 2 | xargs -P 2 -I{} make jobs
  [[ $(echo jobs/sites/vista-* modules/cuda-kit/vista-*) == 'jobs/sites/vista-2.conf modules/cuda-kit/vista-2' ]]
}

@test "names from the cluster stay text, and beside MIG slices a job gets a whole GPU" {
  # shellcheck disable=SC2016
  queue='g$(touch${IFS}ran);`touch${IFS}ran`&x'
  use_modules
  write_modules 'cuda/12.6[exec touch ran]' 'cuda/12.8;touch ran'
  new_cluster odd <<CONF
GresTypes=gpu,gpumem
NodeName=n1 Gres=gpu:nvidia_h100_80gb_hbm3_1g.10gb:6
NodeName=n2 Gres=gpu:A30:2,gpumem:no_consume:24G
PartitionName=mig Nodes=n1
PartitionName=$queue Nodes=n1,n2
CONF
  run_probe_job
  contains "partition=$queue gpus=0"
  site_has odd "QUEUE = $queue" 'pin gcc/12.2.0 cuda/12.4' 'GPU_REQUEST = --gres=gpu:A30:@GPUS@' 'CUDA_ARCHS = 80'
  [[ -z $(find "$WORK" -name ran) ]]
}

@test "a sinfo that hangs leaves no draft, and a trial that hangs leaves one marked unchecked" {
  use_modules
  hangs sinfo
  run -2 make site
  contains 'nothing was drafted'
  [[ ! -e jobs/sites/vista-2.conf && ! -e modules/cuda-kit/vista-2 ]]
  rm "$BIN/sinfo"
  hangs sbatch
  run -0 make site
  contains unchecked 'GPU_REQUEST = --gres=gpu:@GPUS@'
}

@test "a module command that hangs is given up on, and the draft says so" {
  rm "$BIN/nvcc"
  hangs module
  CUDA_HOME=$WORK run -2 make site
  contains 'module avail gave no answer' 'NVCC = ?'
}

@test "with no scheduler there is nothing to draft" {
  without_slurm
  run -2 make site SITE=mine
  contains 'no scheduler here'
  [[ ! -e jobs/sites/mine.conf ]]
}
