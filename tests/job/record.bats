#!/usr/bin/env bats
# What a job's record says, and what a job is given to read.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup() {
  new_kit add_cuda
  enter_own_folder
}

teardown() { cancel_jobs; }

@test "the record says what ran, where and how it ended, and holds none of the environment" {
  require git
  shared_sandbox_cluster
  write_source mine.c 'return 3;'
  git init -q && git add mine.c && git -c user.name=t -c user.email=t@t commit -qm mine
  echo '// edited' >>mine.c
  write_command nvidia-smi '[[ $1 == -i ]] && echo "Fake H100"'
  TOKEN=secret run -3 cuda-kit run mine.c 'HOST_FLAGS=-DA -DB' CPUS=2 -- 'a b'
  output=$(cat logs/mine.*.record)
  has_line 'COMMAND = cuda-kit run mine.c "HOST_FLAGS=-DA -DB" CPUS=2 -- "a b"' "FOLDER = $PWD" \
    'SITE = sandbox' 'SETTING = CPUS=2' 'MODULES = gcc/12:cuda/13.0:cuda-kit/sandbox' \
    "COMMIT = $(git rev-parse HEAD)" 'UNCOMMITTED = yes' 'GPU = Fake H100' 'VERDICT = failed' \
    "BINARY = mine sha256:$(sha256sum <.cuda-kit/build/cpu/mine | cut -d ' ' -f 1)" 'EXIT_STATUS = 3'
  contains 'COMPILE = gcc -O2 -DA -DB' 'NODE = node' 'STARTED = 2' 'ENDED = 2' 'SECONDS_USED = '
  lacks secret MINUTES=
  run -1 grep -vE '^[A-Z_]+ = .' <<<"$output"
}

@test "a user's own script gets a record, and each task of an array gets a verdict there" {
  shared_sandbox_cluster
  printf '%s\n' '#!/bin/bash' '#SBATCH --array=1-2' 'exit $((SLURM_ARRAY_TASK_ID - 1))' >job.sh
  echo 'MINUTES = 99' >local.conf
  run -1 cuda-kit run job.sh <local.conf
  contains 'does not get standard input'
  output=$(cat logs/job.*.record)
  has_line 'COMMAND = cuda-kit run job.sh' 'TASK_1_VERDICT = passed' 'TASK_2_VERDICT = failed'
  contains "LOG = $PWD/slurm-"
  lacks MINUTES= '= 99'
}

@test "a named file that changes before the start is named in the log and in the record" {
  shared_sandbox_cluster
  echo 'echo old' >'my train.sh'
  touch same.txt config
  start_command cuda-kit run DIRECTIVE=--hold -- sh 'my train.sh' same.txt --config=config
  echo 'echo new' >'my train.sh'
  touch -d tomorrow same.txt
  rm config
  scontrol release "$job"
  finish_run
  has_line new
  contains 'my train.sh has changed since the job was submitted' 'config has changed'
  lacks 'same.txt has'
  [[ $(grep CHANGED "logs/sh.$job.record") == $'CHANGED_FILE = config\nCHANGED_FILE = my train.sh' ]]
}

@test "in an array, each task says whether its own file has changed" {
  shared_sandbox_cluster
  touch in0.txt in1.txt
  start_command cuda-kit run DIRECTIVE=--hold ARRAY=0-1 -- cat in@TASK@.txt
  echo new >in1.txt
  scontrol release "$job"
  finish_run
  contains 'in1.txt has changed'
  lacks 'in0.txt has'
  [[ $(grep CHANGED "logs/cat.$job.record") == 'TASK_1_CHANGED_FILE = in1.txt' ]]
}

@test "a redirected file reaches the job, a pipe is said not to, and neither is used up" {
  write_source sum.c 'int n, sum = 0; while (scanf("%d", &n) == 1) sum += n; printf("sum %d\n", sum);'
  printf '%s\n' 1 2 >in.txt
  run -0 bash -c '{ cuda-kit run sum.c && cuda-kit run "CMD=tr 1 9 | paste -s" && paste -sd +; } <in.txt'
  has_line 'sum 3' $'9\t2' 1+2
  run -0 bash -c 'while read -r n; do cuda-kit run -- echo "line $n"; done <in.txt'
  has_line 'line 1' 'line 2'
  run -0 bash -c 'cat in.txt | { cuda-kit run sum.c && paste -sd +; }'
  has_line 'sum 0' 1+2
  contains 'does not get what is piped'
}

@test "a line for a shell fails if any command of a pipeline does, and status 141 is explained" {
  run -3 cuda-kit run 'CMD=sh -c "exit 3" | tee train.txt'
  run -141 cuda-kit run 'CMD=yes | head -n 1'
  contains '[broken-pipe]' 'set +o pipefail;'
  run -0 cuda-kit run 'CMD=set +o pipefail; yes | head -n 1'
  contains 'yes exited with status 0'
  run -141 cuda-kit shell 'CMD=yes | head -n 1'
  contains 'set +o pipefail;'
}

@test "a later explain suggests the job's own command, with its settings, its input and more time" {
  echo 1 >'my input'
  CUDA_KIT_TEST_MINUTE=0 cuda-kit run GPUS=2 CPUS=8 MEMORY=32G MINUTES=100 -- echo 'a b' TERM_RUNLIMIT <'my input'
  sed -i 's/status 0/status 1/' logs/echo.*.out
  run -0 make -f "$KIT/Makefile" explain
  contains 'more time:  cuda-kit run MINUTES=200 GPUS=2 CPUS=8 MEMORY=32G -- echo "a b" TERM_RUNLIMIT < "my input"'
}
