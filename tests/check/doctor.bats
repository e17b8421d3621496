#!/usr/bin/env bats
# make doctor, on a real Slurm, under both module systems.
# shellcheck disable=SC2016 # The commands that the tests write expand their own variables.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/lsf
load ../helpers/doctor

setup_file() { doctor_cluster; }
teardown() { cancel_jobs; }
setup() { doctor_kit; }

doctor() { run "-$1" tools/from-make doctor "${@:2}"; }

# pins [PIN...]: a site with no scheduler, for the steps before the queue's.
pins() {
  doctor_site "$@"
  printf '%s\n' 'SCHEDULER = local' 'DEVICE = gpu' 'CUDA_ARCHS = 80' >jobs/sites/surgery.conf
  export CUDA_KIT_SITE=surgery
}

# The queue's steps alone, with nothing compiled.
queue_doctor() { doctor_site && doctor "$@" SITE=surgery BUILD_IN_JOB=yes; }

# mark FILE: puts a byte-order mark at its start.
mark() { sed -i '1s/^/\xef\xbb\xbf/' "$1"; }

# gcc_claims MAJOR [FOLDER]: the real gcc, under another version.
gcc_claims() {
  mkdir -p "${2:-$BIN}"
  BIN=${2:-$BIN} write_command gcc "exec $(command -v gcc) -U__GNUC__ -D__GNUC__=$1 -w \"\$@\""
}

@test "a healthy cluster gets one line a step, in order, and nothing is submitted or written" {
  require nvcc
  use_lmod
  write_module cuda/13.0 "prepend-path PATH ${REAL_NVCC%/*}"
  doctor_site cuda
  before=$(find . -printf '%p %T@\n')
  run -0 make doctor
  [ "$(cut -c 1-24 <<<"$output" | head -n 13 | xargs)" = "ok site ok modules ok compilers ok architectures unchecked driver \
ok trial compile ok job script ok queue ok account ok time ok GPU request ok build folder ok log folder" ]
  [ "${#lines[@]}" = 14 ]
  contains 'loaded: cuda/13.0' "($REAL_NVCC)" "within the queue's limit of 120"
  lacks '['
  [ "$(find . -printf '%p %T@\n')" = "$before" ]
  no_job_is_left
}

@test "a machine with no GPU and no scheduler is healthy on the CPU runtime" {
  doctor 0 SITE=local
  found
  contains 'for the CPU runtime' 'a C++14 program builds'
}

@test "a bad setting is a finding, with its line" {
  echo 'MINUTES = 10:00' >local.conf
  doctor 1
  found site:error:setting-invalid
  contains 'local.conf:1' 'Write MINUTES = 10 or MINUTES = 600.'
}

@test "an unknown cluster is named as such, and no site is drafted" {
  doctor 0
  contains 'no site file describes this slurm cluster' 'make site SITE=name'
  [ ! -e jobs/sites/surgery.conf ]
}

@test "each missing module is named with the versions that exist, and later steps still run" {
  use_environment_modules
  for name in gcc/12.2 cuda/12.4 cuda/11.8; do write_module $name; done
  doctor_site gcc/99 cuda/12.5
  doctor 1 SITE=surgery QUEUE=gpus LOG_DIR=Makefile/logs
  found modules:error:module-unknown modules:error:module-unknown queue:error:queue-name-wrong log:error:output-path-unwritable
  contains 'This site has: gcc/12.2' 'This site has: cuda/11.8, cuda/12.4' 'The queues here are: cpu, gpu'
}

@test "under Lmod, a module inside a hierarchy, a missing one and a hidden one are told apart" {
  use_lmod
  write_module gcc/12.2 "prepend-path MODULEPATH $WORK/with-gcc"
  write_module ../with-gcc/cuda/12.4
  write_module marked/1
  mark "$WORK/modules/marked/1"
  pins cuda/12.4 gcc/99 marked/1
  doctor 1
  found modules:error:module-{hierarchy,unknown,broken}
  contains 'available after you load one of: gcc/12.2' 'This site has: gcc/12.2' \
    'modules/marked/1 starts with an invisible byte-order mark'
}

@test "a modulefile with an error of its own is found" {
  use_lmod
  pins
  printf '%s\n' '#%Module' 'no-such-command' >modules/cuda-kit/surgery
  doctor 1
  found modules:error:module-broken
}

@test "a plain module load that conflicts with a loaded module is found" {
  use_environment_modules
  for name in gcc/12.2 gcc/9.1; do write_module $name 'conflict gcc'; done
  pins
  printf '%s\n' '#%Module' 'module load gcc/12.2' >modules/cuda-kit/surgery
  module load gcc/9.1
  doctor 1
  found modules:error:module-conflict
}

@test "a modulefile that starts with a byte-order mark is called broken, and not unknown" {
  use_environment_modules
  write_module gcc/12.2
  pins gcc/12.2
  mark "$WORK/modules/gcc/12.2"
  printf '%s\n' '#!/bin/bash' 'module load gcc/12.2' >job.sh
  doctor 1 SCRIPT=job.sh
  found 2:error:module-broken
  mark modules/cuda-kit/surgery
  doctor 1
  found modules:error:module-broken
  contains 'modules/cuda-kit/surgery starts with an invisible'
  run -1 tools/from-make build build/cpu/add_cuda DEVICE=cpu
  contains 'byte-order mark' '[module-broken]'
}

# on_mount 'MOUNT ARGUMENTS' CODE STATUS: runs the code in a namespace of its own, after that mount.
on_mount() { run "-$3" unshare --map-root-user --mount bash -c "mount $1 && cd \"\$PWD\" && $2"; }

@test "a disk with no room or no inodes is found, for the builds, the logs and a script's log" {
  require namespaces
  pins
  mkdir build
  chain='tools/from-make doctor BUILD_IN_JOB=yes LOG_DIR=build/logs'
  on_mount '-t tmpfs -o size=16k none build' "! cat /dev/zero >build/fill 2>/dev/null && $chain" 1
  found build:error:disk-full log:error:disk-full
  on_mount '-t tmpfs -o size=16k none build' "$chain" 0
  found build:warning:disk-full log:warning:disk-full
  printf '%s\n' '#!/bin/bash' '#SBATCH -o build/%j.out' >job.sh
  on_mount '-t tmpfs -o nr_inodes=2 none build' 'touch build/one && ! touch build/two && tools/from-make doctor SCRIPT=job.sh SITE=local' 1
  found 2:error:disk-full
  contains 'no inodes left'
}

@test "a read-only kit cannot build, but can check a script and serve another folder" {
  require namespaces
  pins
  mkdir "$WORK/own"
  printf '%s\n' '#!/bin/bash' '#SBATCH -o %j.out' >"$WORK/own/job.sh"
  on_mount '--bind -o ro . .' "tools/from-make doctor BUILD_IN_JOB=yes LOG_DIR=$WORK/own" 1
  found build:error:kit-read-only
  on_mount '--bind -o ro . .' 'tools/from-make doctor SCRIPT=../own/job.sh && cd ../own && ../kit/tools/cuda-kit doctor BUILD_IN_JOB=yes' 0
  found
}

@test "a missing module command is found" {
  pins gcc
  mkdir "$WORK/init" && touch "$WORK/init/bash"
  MODULESHOME=$WORK doctor 1
  found modules:error:module-command-missing-in-job
}

@test "an nvcc that is not there is found" {
  pins
  doctor 1 NVCC=nvcc-0
  found compilers:error:nvcc-not-on-path
  doctor 1 NVCC=/usr/local/cuda-0/bin/nvcc
  found compilers:error:hardcoded-cuda-path
}

@test "conda's gcc that is too new, a dropped architecture and an old driver are all found" {
  use_nvcc
  use_lmod
  for name in gcc/11.3 gcc/98.1; do write_module $name; done
  pins
  gcc_claims 99 "$WORK/conda/bin"
  CONDA_PREFIX=$WORK/conda NVCC_PREPEND_FLAGS=-ccbin=$WORK/conda/bin/gcc doctor 1 CUDA_ARCHS=30 DRIVER_CUDA=10.2
  found compilers:warning:conda-shadowing compilers:error:host-compiler-too-new \
    architectures:error:arch-dropped-by-toolkit driver:error:driver-older-than-toolkit
  contains 'This CUDA supports these compilers: gcc/11.3'
  lacks gcc/98.1
  limit=$(sed -n 's/.*supports gcc \([0-9]*\) at most.*/\1/p' <<<"$output")
  run ! nvcc -ccbin "$WORK/conda/bin/gcc" -E -x cu /dev/null -o /dev/null
  contains "later than $limit are not supported"
}

@test "a trial compile that fails, and a build that the queue's GPUs cannot run, are both found" {
  use_nvcc
  doctor_site
  major=$(nvcc --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
  doctor 1 SITE=surgery CUDA_ARCHS=90 NVCCFLAGS='-include no-such.h' "DRIVER_CUDA=$major.0"
  found trial:error:header-missing GPU:error:binary-arch-mismatch
  contains "driver supports CUDA $major.0" 'GPUs of architecture 80, and the build is for 90'
}

@test "where jobs run on this machine, its own driver is asked" {
  use_nvcc
  write_command nvidia-smi 'echo "| NVIDIA-SMI 440.33   Driver Version: 440.33   CUDA Version: 10.2 |"'
  doctor 1 SITE=local DEVICE=gpu CUDA_ARCHS=30
  contains 'driver supports CUDA 10.2 (this machine)' '[driver-older-than-toolkit]'
}

@test "a time over the limit and a missing GPU request are found, though Slurm accepts both" {
  doctor_site
  doctor 1 BUILD_IN_JOB=yes MINUTES=121 GPU_REQUEST=
  contains 'unchecked  compilers      the job does the compiling'
  found time:error:time-request-over-limit GPU:error:gpu-not-requested
  as_shown_in docs/work/doctor.md
}

@test "a GPU that the queue lacks is found, with those that exist" {
  queue_doctor 1 GPU_REQUEST=--gres=gpu:h100:1
  found GPU:error:request-fits-no-node
  contains 'These queues have GPUs: gpu (a100)'
}

@test "more nodes than the queue allows, and a missing account, are found" {
  queue_doctor 1 QUEUE=single NODES=2 ACCOUNT_REQUIRED=yes
  found job:error:request-fits-no-node account:error:account-wrong
  contains 'The nodes of single are: ' ' cores, ' 'gpu:a100'
}

@test "too much memory is not blamed on the GPU request" {
  queue_doctor 1 DIRECTIVE=--mem=3T
  found job:error:request-fits-no-node
  contains '256000 MB'
}

@test "a queue that is down, and a memory with no unit, are only warnings; MINUTES is never doubted" {
  queue_doctor 0 QUEUE=closed MINUTES=24 DIRECTIVE=--mem=32
  found job:warning:value-hardly-meant queue:warning:nodes-down-or-drained
  contains '32 MB'
}

@test "a queue of whole nodes needs no GPU request, in the words of Slurm 26.05 too" {
  write_command scontrol "$(command -v scontrol) \"\$@\" | sed 's/ OverSubscribe=NO / Exclusive=NODE&/'"
  queue_doctor 0 GPU_REQUEST=
  found
}

@test "a fault in the site's own template is found" {
  sed 's/^#SBATCH --time/ &/' jobs/templates/slurm.sh.in >own.in
  queue_doctor 1 TEMPLATE=own.in
  found job:error:directive-misspelt
}

@test "on LSF the queue and time are checked, and the rest is said to be unchecked" {
  new_lsf_site
  doctor 1 SITE=stand-in BUILD_IN_JOB=yes MINUTES=121
  found time:error:time-request-over-limit
  contains 'unchecked  account'
  [ ! -s "$LSF_STAND_IN/submitted" ]
}

@test "a scheduler that hangs is given up on, and is only a warning" {
  unset CUDA_KIT_TEST_DOCTOR_SECONDS
  for name in sbatch sinfo scontrol sacctmgr; do write_command $name 'sleep 100'; done
  doctor_site
  run -0 timeout 15 tools/from-make doctor SITE=surgery BUILD_IN_JOB=yes
  found queue:warning:controller-unreachable
}

@test "a refusal reaches doctor as its kind, though no rule of the catalogue knows its words" {
  write_command scontrol 'exit 1'
  doctor 1
  found site:error:controller-unreachable
}
