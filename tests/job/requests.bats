#!/usr/bin/env bats
# CPUS, MEMORY and headings, through make. tests/unit/ has the tables of cases.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup() { new_kit add_cuda streams; }

teardown() { cancel_jobs; }

# script_for PROGRAM SETTING...: `run`s that program's job script into $output.
script_for() {
  make jobs "${@:2}" >"$WORK/said" 2>&1 || fail "$(<"$WORK/said")"
  run -0 cat "jobs/$1.sh"
}

@test "a lesson gets the memory that it needs, and no other program is limited" {
  script_for streams SITE=della
  has_line '#SBATCH --mem=2G'
  run -1 grep mem jobs/add_cuda.sh
}

@test "a bad value stops make" {
  run -2 make jobs MEMORY=16
  contains 'has no unit'
}

@test "a path that starts with a variable is said not to be expanded" {
  echo 'LOG_DIR = $SCRATCH/logs' >local.conf
  run -0 make jobs
  contains 'is not expanded'
}

@test "Slurm gives a job and a session their cores, and MEMORY beats a directive and a variable" {
  shared_sandbox_cluster
  rm modules/cuda-kit/sandbox
  printf '%s\n' 'SITE = sandbox' 'DIRECTIVE = --mem-per-cpu=3G' 'MEMORY = 1G' >local.conf
  SBATCH_MEM_PER_CPU=1G run -0 make run MEMORY=5G CPUS=2 'CMD=echo $SLURM_MEM_PER_NODE $SLURM_CPUS_PER_TASK $OMP_NUM_THREADS'
  has_line '5120 2 2'
  run -0 make shell CPUS=2 'CMD=echo $SLURM_CPUS_PER_TASK $OMP_NUM_THREADS'
  has_line '2 2'
}

# bats test_tags=old-shell
@test "a heading holds for its program or its queue alone, and one can bring in another" {
  printf '%s\n' '[QUEUE = h100]' 'GPU_REQUEST = --gres=gpu:h100:@GPUS@' >>jobs/sites/della.conf
  printf '%s\r\n' 'MINUTES = 5' 'ARGS = 1' '[ prog = "streams" ]  # the big one' 'MINUTES = 50' 'QUEUE = h100' 'ARGS = 2' '[SITE=other]' 'MINUTES=1' >local.conf
  for prog in add_cuda streams; do
    script_for streams SITE=della "PROG=$prog"
    contains --time=50 gpu:h100:1 'build/streams 2 '
    run -0 cat jobs/add_cuda.sh
    has_line '#SBATCH --time=5' '#SBATCH --gres=gpu:1'
  done
  script_for add_cuda SITE=della QUEUE=h100
  contains gpu:h100:1 'build/add_cuda 1 '
}

@test "a program is built with the flags under its heading, and no other is" {
  rm src/*.cu
  for name in one two; do write_program "$name" $'\n#ifdef MINE\nputs("flag");\n#endif\n'; done
  printf '%s\n' '[PROG = one]' 'HOST_FLAGS = -DMINE' >local.conf
  for prog in one two; do
    make "PROG=$prog"
    [[ $(build/cpu/one) == flag && -z $(build/cpu/two) ]]
  done
}

@test "advice for a local.conf with headings says where the line must go" {
  printf '%s\n' 'QUEUE = a' '[QUEUE = a]' 'QUEUE = b' >local.conf
  run -0 make jobs SITE=narval QUEUE=
  contains 'above its first heading'
}

@test "a person's own settings stand above the site's and below the project's" {
  mkdir -p ~/.config/cuda-kit
  printf '%s\n' 'QUEUE = mine' 'MINUTES = 7' '[SITE = h200]' 'ACCOUNT = private' >~/.config/cuda-kit/local.conf
  echo 'MINUTES = 8' >local.conf
  script_for add_cuda SITE=h200
  contains --partition=mine --time=8 --account=private
  XDG_CONFIG_HOME=$WORK script_for add_cuda SITE=h200
  contains --partition=bi-h200
  run -0 make quickstart SITE=h200
  lacks private partition=mine
}
