#!/usr/bin/env bats
# rerun: what the new job takes from the old one, and what must be kept for it.
# shellcheck disable=SC2016,SC2154,SC2329 # submit sets $job, and within calls the functions.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/jobs

setup() {
  new_kit add_cuda
  enter_own_folder
}

teardown() { end_all_jobs; }

@test "rerun takes the same binary, input and settings; after clean it names the command" {
  write_source mine.c 'printf("N is %d, input %c\n", N, getchar());'
  echo x >in.txt
  cuda-kit run mine.c HOST_FLAGS=-DN=1 <in.txt
  echo y >in.txt
  cuda-kit build mine.c HOST_FLAGS=-DN=2
  echo 'MINUTES = 99' >local.conf
  run -0 cuda-kit rerun
  has_line 'N is 1, input x'
  contains 'of the 15 min'
  run -1 cuda-kit rerun MINUTES=60
  contains 'cuda-kit run MINUTES=60 HOST_FLAGS=-DN=1 SOURCE=mine.c < in.txt'
  cuda-kit clean
  run -1 cuda-kit rerun
  contains 'is gone' 'cuda-kit run mine.c HOST_FLAGS=-DN=1 < in.txt'
}

@test "clean keeps the binary of a rerun that still waits" {
  use_site_of slurm
  write_source mine.c 'puts("ran");'
  submit mine.c DIRECTIVE=--hold
  cuda-kit cancel "$job"
  start_command cuda-kit rerun "$job"
  run -0 cuda-kit clean
  contains "kept the files that job $job needs"
  scontrol release "$job"
  finish_run
  has_line ran
}

@test "rerun refuses a command that this shell would find elsewhere, and names a changed file" {
  write_command trainer 'cat "$1"'
  echo old >config
  cuda-kit run -- trainer config
  echo new >config
  run -0 cuda-kit rerun
  contains 'config has changed since job'
  mkdir other && cp "$BIN/trainer" other
  PATH=$PWD/other:$PATH run -1 cuda-kit rerun
  contains "ran $BIN/trainer" 'Activate'
}

@test "a user's own array script is left, found after it is forgotten, and its failed task rerun" {
  use_site_of slurm
  printf '%s\n' '#!/bin/bash' '#SBATCH -a 1-3' '#SBATCH -o %x.%A.%a.txt' 'echo "task $SLURM_ARRAY_TASK_ID $1"' \
    '[ $SLURM_ARRAY_TASK_ID != 2 -o -e fixed ]' >job.sh
  submit job.sh -- 'a b'
  are_over() { [[ -z $(squeue -h -j "$job") ]]; }
  within 20 are_over
  write_command squeue 'echo "Invalid job id specified"; exit 1'
  write_command scontrol "[[ \$* != *'show job'* ]] && exec $(type -P scontrol) \"\$@\""
  run -0 cuda-kit log "$job"
  has_line 'task 1 a b' 'task 3 a b'
  run -0 cuda-kit status "$job"
  contains '(job): unknown'
  rm "$BIN"/{squeue,scontrol}
  touch fixed
  run -0 cuda-kit rerun "$job"
  has_line 'task 2 a b'
  lacks 'task 1' 'task 3'
}

@test "a program's own file is not taken for a job, and a copied project is not run again" {
  use_site_of slurm
  cuda-kit run 'CMD=sleep 1; echo result >result-99999.out; echo "the job"'
  run -0 cuda-kit log
  has_line 'the job'
  cp -r . ../copy && cd ../copy
  run -1 cuda-kit rerun
  contains 'moved or copied' "cuda-kit run 'CMD=sleep"
}

@test "clean keeps the binary of a judged job that has been queued again; cancel takes no step" {
  use_site_of slurm
  write_source mine.c ''
  submit mine.c DIRECTIVE=--hold
  echo 'VERDICT = failed' >>"logs/mine.$job.record"
  run -0 cuda-kit clean
  contains "kept the files that job $job needs"
  run -1 cuda-kit cancel "$job.batch"
  contains 'nothing has been cancelled'
  scancel "$job"
  run -0 cuda-kit explain "$job"
  contains '[job-cancelled]'
}

@test "clean keeps the binary of a job that is between two attempts" {
  use_site_of slurm
  write_source mine.c ''
  submit mine.c DIRECTIVE=--hold
  write_command squeue "$(type -P squeue) \"\$@\" | sed s/PENDING/COMPLETING/"
  run -0 cuda-kit clean
  contains "kept the files that job $job needs"
  scancel "$job"
}

@test "rerun sees another program behind a launcher, and an environment that is not active" {
  write_command trainer true
  cuda-kit run -- env trainer
  mkdir other && cp "$BIN/trainer" other
  PATH=$PWD/other:$PATH run -1 cuda-kit rerun
  contains "ran $BIN/trainer"
  VIRTUAL_ENV=/my/env cuda-kit run -- other/trainer
  run -1 cuda-kit rerun
  contains 'ran in the environment /my/env'
}

@test "once a sweep's file has changed, no suggestion chooses its lines by number" {
  printf '%s\n' true false >params.txt
  run -1 cuda-kit run SWEEP=params.txt -- env
  contains 'number of tasks: 2.'
  printf '%s\n' false true >params.txt
  run -1 cuda-kit rerun MINUTES=99
  contains 'MINUTES=99 SWEEP=params.txt' 'not limited to the failed tasks' 'or 4-4 for task 4'
  lacks ARRAY=
  run -1 cuda-kit rerun
  contains 'params.txt has changed since job' 'uses the old lines'
}
