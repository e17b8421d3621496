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
  as_shown_in docs/reference/lsf.md
  within 20 lsf_is_idle
  run -0 cat logs/add_cuda.101.out
  has_line 'Successfully completed.' 'array sum is correct' 'cuda-kit: add_cuda exited with status 0'
}

@test "make run shows the output without a report that follows it" {
  STAND_IN_REPORT=after run -0 make run 'CMD=echo it ran'
  has_line 'it ran'
  lacks 'Sender:' '#BSUB' '-----' 'bsub-without-redirect'
}

@test "the reply is found after a site's lines, on either stream, and for the default queue" {
  BIN=$LSF_STAND_IN write_command esub 'echo "Generic job."; echo "bsub info: Job <7> was your last" >&2'
  submit() { run -0 --separate-stderr in_kit 'apply_layers; use_scheduler lsf; scheduler_submit mine job.sh'; }
  printf '%s\n' '#BSUB -q gpu' true >job.sh
  BSUB_STDERR=y submit
  [[ $output == 101 && $stderr == *'Generic job.'* ]]
  echo true >job.sh
  BSUB_QUIET=y submit
  [[ $output == 102 ]]
}

@test "a log that arrives late and in pieces is waited for, and shown without its report" {
  STAND_IN_LOG_DELAY=0.4 run -0 make run 'CMD=echo it ran'
  has_line 'it ran'
  lacks 'Sender:' '#BSUB' '-----' 'bsub-without-redirect'
}

@test "neither an earlier good run in the log, nor words of success in the quoted script, pass a job that fails" {
  write_program fails 'puts("second run"); return 3;'
  mkdir logs
  printf '%s\n' 'first run' 'cuda-kit: fails exited with status 0' | cat "$ROOT/tests/fixtures/lsf-output/done.out" - >logs/fails.101.out
  touch -d '1 minute ago' logs/fails.101.out
  STAND_IN_LOG_DELAY=0.4 run -3 tools/from-make run PROG=fails "ARGS='array sum is correct'"
  has_line 'second run' 'cuda-kit: fails exited with status 3'
  contains 'job 101 is EXIT'
  lacks 'first run'
}

@test "a job that bjobs has forgotten is judged by its log" {
  STAND_IN_FORGET=yes STAND_IN_LOG_DELAY=0.2 run -0 make run 'CMD=echo it ran'
  has_line 'it ran'
}

@test "a daemon that is away does not fail a good job" {
  echo 'New job is waiting for scheduling' >"$LSF_STAND_IN/pending"
  CUDA_KIT_TEST_MINUTE=2 start_run 'CMD=echo it ran'
  has_said 'job 101: PEND (New job is waiting for scheduling)'
  touch "$LSF_STAND_IN/away"
  has_said 'the scheduler does not answer; still waiting'
  rm "$LSF_STAND_IN"/{away,pending}
  finish_run
  [ "$status" = 0 ]
  has_line 'it ran'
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
  run -0 make -f "$KIT/Makefile" explain
  contains "reading mine-101-0.log" '[segmentation-fault]'
  lacks host-oom
}

@test "a job killed at its time limit fails, and says why" {
  STAND_IN_MINUTE=1 CUDA_KIT_TEST_MINUTE=1 run -140 tools/from-make run 'CMD=sleep 60' MINUTES=1
  contains '[time-limit-reached]'
}

@test "text reaches LSF and the program as it was typed, from a path with a space" {
  write_program shows 'printf("<%s> <%s>\n", getenv("LSB_PROJECT_NAME"), argv[1]);'
  mv "$KIT" "$WORK/my kit" && cd "$WORK/my kit"
  run -0 make run PROG=shows "ACCOUNT=it's a&b;c #1 100%" 'LOG_DIR=100% logs' "ARGS='\$(id) \`id\` \\ \"%J\"'"
  has_line "<it's a&b;c #1 100%> <\$(id) \`id\` \\ \"%J\">"
}

@test "text that a directive cannot hold leaves no script" {
  run -1 tools/from-make jobs 'ACCOUNT=a"b'
  contains 'cannot be used in an LSF directive'
  [ ! -e jobs/add_cuda.sh ]
}

@test "a script given to bsub as an argument says so, unless it has a GPU anyway" {
  write_program mine 'puts("mine ran");'
  make build/cpu/mine
  run -0 bsub -I jobs/mine.sh
  has_line 'No GPU: the directives went unread [bsub-without-redirect]. Type:  bsub < jobs/mine.sh'
  run -0 bsub -I -gpu num=1 jobs/mine.sh
  lacks unread
  make jobs GPU_REQUEST=
  run -0 bsub -I -J renamed <jobs/mine.sh
  contains 'mine ran'
  lacks unread
}

@test "each LSF site is detected, loads its modules, and places the tasks and counts the GPUs in its own dialect" {
  use_lmod
  write_program where 'printf("%s %s %s %s\n", getenv("LSB_QUEUE"), getenv("LSB_HOSTS"),
    getenv("CUDA_VISIBLE_DEVICES"), getenv("LOADEDMODULES"));'
  for name in gcc/6.3.0 cuda/{11.0.3,11.6,11.8}; do write_module "$name"; done
  printf '%s\n' 'gpuv100 1440' >>"$LSF_STAND_IN/queues"

  echo dcc >"$LSF_STAND_IN/cluster"
  run -0 make run PROG=where DEVICE=cpu NODES=2
  has_line 'gpuv100 node1 node1 node1 node1 node2 node2 node2 node2 0 cuda/11.6:cuda-kit/dtu'

  echo chimera >"$LSF_STAND_IN/cluster"
  run -1 tools/from-make run PROG=where DEVICE=cpu
  contains 'site minerva needs an account'
  LSB_DEFAULTPROJECT=acc_1 run -0 make run PROG=where DEVICE=cpu
  has_line 'gpu node1 0 cuda/11.8:cuda-kit/minerva'

  echo euler >"$LSF_STAND_IN/cluster"
  write_command hostname 'echo eu-login-12'
  STAND_IN_GPU_SYNTAX=old run -0 make run PROG=where DEVICE=cpu MODULE_INIT= GPUS=3
  has_line 'normal node1 node1 node1 0,1,2 gcc/6.3.0:cuda/11.0.3:cuda-kit/euler-lsf'
}
