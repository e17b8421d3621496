#!/usr/bin/env bats
# Jobs under LSF, played by the stand-in in lsf-stand-in/.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/lsf

setup() {
  new_kit add_cuda
  new_lsf_site
}

teardown() { end_lsf; }

@test "make && bsub < jobs/add_cuda.sh leaves the right answer in the log" {
  use_lmod
  write_module cuda/11.6
  cp modules/cuda-kit/{dtu,stand-in}
  run -0 make
  contains 'site stand-in (detected by cluster stand-in)' 'bsub < jobs/add_cuda.sh'
  run -0 bsub <jobs/add_cuda.sh
  as_shown_in docs/schedulers.md
  within 20 lsf_is_idle
  run -0 cat logs/add_cuda.101.out
  has_line 'Successfully completed.' 'array sum is correct' 'cuda-kit: add_cuda exited with status 0'
}

@test "make run shows the output without the report, wherever that stands" {
  for place in before after; do
    STAND_IN_REPORT=$place run -0 make run ARGS=1000
    has_line 'array sum is correct'
    lacks 'Sender:' '#BSUB' '-----' 'bsub-without-redirect'
  done
}

@test "a failing program fails make run, though the log quotes the words of success" {
  write_program fails 'return 3;'
  run -3 tools/from-make run PROG=fails "ARGS='array sum is correct'"
  has_line 'cuda-kit: fails exited with status 3'
  contains 'job 101 is EXIT'
}

@test "the reply is found after a site's lines, on either stream, and for the default queue" {
  printf '%s\n' '#!/bin/sh' 'echo "Generic job."' 'echo "bsub info: Job <7> was your last" >&2' >"$LSF_STAND_IN/esub"
  chmod +x "$LSF_STAND_IN/esub"
  BSUB_STDERR=y run -0 make run ARGS=1000
  contains 'Generic job.' 'job 101 submitted'
  BSUB_QUIET=y run -0 make run ARGS=1000 QUEUE=
  contains 'job 102 submitted'
}

@test "a refused job shows LSF's own words" {
  run -1 tools/from-make run QUEUE=gpus
  contains 'gpus: No such queue. Job not submitted.' '[queue-name-wrong]'
}

@test "a log that arrives late and in pieces is waited for" {
  STAND_IN_LOG_DELAY=0.6 run -0 make run ARGS=1000
  has_line 'array sum is correct'
}

@test "an earlier run in the same log does not end the wait, or give the verdict" {
  write_program fails 'puts("second run"); return 3;'
  run -3 tools/from-make run PROG=fails
  sed 's/status 3/status 0/; s/second run/first run/' logs/fails.101.out >logs/fails.102.out
  touch -d '1 minute ago' logs/fails.102.out
  STAND_IN_LOG_DELAY=0.4 run -3 tools/from-make run PROG=fails
  has_line 'second run'
  lacks 'first run'
}

@test "a job that bjobs has forgotten is judged by its log" {
  STAND_IN_FORGET=yes STAND_IN_LOG_DELAY=0.2 run -0 make run ARGS=1000
  has_line 'array sum is correct'
}

@test "a daemon that is away does not fail a good job" {
  echo 'New job is waiting for scheduling' >"$LSF_STAND_IN/pending"
  start_run ARGS=1000
  has_said 'job 101: PEND (New job is waiting for scheduling)'
  touch "$LSF_STAND_IN/away"
  has_said 'the scheduler does not answer; still waiting'
  rm "$LSF_STAND_IN"/{away,pending}
  finish_run
  [ "$status" = 0 ]
  has_line 'array sum is correct'
}

@test "Ctrl-C cancels the job" {
  write_program sleeps 'sleep(60);'
  start_run PROG=sleeps
  has_said 'job 101: RUN'
  interrupt_run
  contains 'cancelled job 101' 'Error 130'
  within 10 lsf_is_idle
  grep -q '^TERM_OWNER' logs/sleeps.101.out
}

@test "make explain tells a job that was killed while it waited, and so left no log" {
  echo 'New job is waiting for scheduling' >"$LSF_STAND_IN/pending"
  bsub -o "$PWD/logs/mine.%J.out" true
  bkill 101
  within 10 lsf_is_idle
  run -0 make explain JOB=101
  contains 'job 101 is EXIT' '[job-cancelled]'
  lacks output-path-unwritable
}

@test "make explain finds a log by asking bjobs, and takes no fault from the job's own script" {
  folder="$HOME/a folder whose long name makes bjobs wrap its lines"
  mkdir "$folder" && cd "$folder"
  bsub -o 'mine-%J-%I.log' <<<$'echo "Segmentation fault"; exit 139\n# TERM_MEMLIMIT'
  within 10 lsf_is_idle
  run -0 make -C "$KIT" explain
  contains "reading $PWD/mine-101-0.log" '[segmentation-fault]'
  lacks host-oom
}

@test "a job killed at its time limit fails, and says why" {
  write_program sleeps 'sleep(60);'
  STAND_IN_MINUTE=1 run -140 tools/from-make run PROG=sleeps MINUTES=1
  contains '[time-limit-reached]'
}

@test "an array gives each task its index and its log, and one failure fails it" {
  write_program task 'printf("task %s\n", getenv("LSB_JOBINDEX")); return atoi(getenv("LSB_JOBINDEX")) == atoi(argv[1]);'
  run -0 make run PROG=task ARRAY=3 ARGS=0
  has_line 'task 1' 'task 2' 'task 3' 'cuda-kit: logs/task.101_3.out'
  run -1 tools/from-make run PROG=task ARRAY=3 ARGS=2
  contains 'reading logs/task.102_2.out'
}

@test "NODES and GPUS place the tasks and count the GPUs, in both dialects" {
  write_program where 'printf("%s: %s\n", getenv("LSB_HOSTS"), getenv("CUDA_VISIBLE_DEVICES"));'
  run -0 make run PROG=where NODES=2 GPUS=2
  has_line 'node1 node1 node2 node2: 0,1'
  old='GPU_REQUEST=-R "rusage[ngpus_excl_p=@GPUS@]"'
  STAND_IN_GPU_SYNTAX=old run -0 make run PROG=where GPUS=3 "$old"
  has_line 'node1 node1 node1: 0,1,2'
  run -1 tools/from-make run PROG=where "$old"
  contains 'Job not submitted.'
}

@test "text reaches LSF and the program as it was typed, from a path with a space" {
  write_program shows 'printf("<%s> <%s>\n", getenv("LSB_PROJECT_NAME"), argv[1]);'
  mv "$KIT" "$WORK/my kit" && cd "$WORK/my kit"
  run -0 make run PROG=shows "ACCOUNT=it's a&b;c #1 100%" 'LOG_DIR=100% logs' "ARGS='\$(id) \`id\` \\ \"%J\"'"
  has_line "<it's a&b;c #1 100%> <\$(id) \`id\` \\ \"%J\">"
}

@test "text that a directive cannot hold is refused by name" {
  # shellcheck disable=SC2016
  for typed in 'ACCOUNT=a"b' 'ACCOUNT=$(id)' 'QUEUE=`id`' 'ACCOUNT=a\b' 'ACCOUNT=a  b' 'ACCOUNT=#1' 'LOG_DIR=a%Jb' 'LOG_DIR=$HOME'; do
    run -1 tools/from-make jobs "$typed"
    contains "the command line: ${typed/=/ = } " LSF
  done
  [ ! -e jobs/add_cuda.sh ]
}

@test "a script given to bsub as an argument says so, unless it has a GPU anyway" {
  write_program mine 'puts("mine ran");'
  make build/cpu/mine jobs
  run -0 bsub -I jobs/mine.sh
  has_line 'No GPU: the directives went unread [bsub-without-redirect]. Type:  bsub < jobs/mine.sh'
  run -0 bsub -I -gpu num=1 jobs/mine.sh
  lacks unread
  make jobs GPU_REQUEST=
  run -0 bsub -I -J renamed <jobs/mine.sh
  contains 'mine ran'
  lacks unread
}

@test "each LSF site is detected, loads its modules and runs a job" {
  use_lmod
  write_program where 'printf("%s %s %s\n", getenv("LSB_QUEUE"), getenv("CUDA_VISIBLE_DEVICES"), getenv("LOADEDMODULES"));'
  for name in gcc/6.3.0 cuda/{11.0.3,11.6,11.8}; do write_module "$name"; done
  printf '%s\n' 'gpuv100 1440' >>"$LSF_STAND_IN/queues"

  echo dcc >"$LSF_STAND_IN/cluster"
  run -0 make run PROG=where DEVICE=cpu
  has_line 'gpuv100 0 cuda/11.6:cuda-kit/dtu'

  echo chimera >"$LSF_STAND_IN/cluster"
  run -1 tools/from-make run PROG=where DEVICE=cpu
  contains 'site minerva needs an account'
  LSB_DEFAULTPROJECT=acc_1 run -0 make run PROG=where DEVICE=cpu
  has_line 'gpu 0 cuda/11.8:cuda-kit/minerva'

  echo euler >"$LSF_STAND_IN/cluster"
  write_command hostname 'echo eu-login-12'
  STAND_IN_GPU_SYNTAX=old run -0 make run PROG=where DEVICE=cpu MODULE_INIT=
  has_line 'normal 0 gcc/6.3.0:cuda/11.0.3:cuda-kit/euler-lsf'
}
