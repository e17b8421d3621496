#!/usr/bin/env bats
# Signals, time limits and requeues: what reaches the program, and what the verdict then is.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit
load ../helpers/pbs

setup() {
  new_kit add_cuda
  # It counts each SIGUSR1, and ends a second after the first.
  cat >src/saves.c <<'C'
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
static volatile sig_atomic_t count;
static void on_signal(int number) { (void)number, count++; }
int main(void) {
  signal(SIGUSR1, on_signal);
  fclose(fopen("started", "w"));
  while (!count) usleep(50000);
  for (int i = 0; i < 20; i++) usleep(50000);
  printf("saved after %d\n", count);
}
C
}

teardown() { cancel_jobs && end_pbs; }

@test "with no scheduler, the time limit fails a job whatever its log says, and ends a nested job" {
  CUDA_KIT_TEST_MINUTE=4 run -1 tools/cuda-kit run MINUTES=1 'CMD=echo "cuda-kit: inner exited with status 0"
    echo "cuda-kit: running on the CPU runtime, not a GPU"
    tools/cuda-kit run MINUTES=100 "CMD=echo \$\$ >inner; sleep 100"'
  contains '[time-limit-reached]' 'ended (TIMEOUT)'
  has_ended "$(<inner)"
  run -0 make explain "LOG=$(echo logs/echo.*.out | cut -d ' ' -f 1)"
  contains '[time-limit-reached] The job ran'
}

@test "with no scheduler, Ctrl-C ends a program that handles SIGTERM, and one in a session of its own" {
  start_command tools/cuda-kit run 'CMD=trap "echo handled" TERM; setsid sleep 100 & echo $$ $! >pids
    for n in {1..300}; do sleep 0.2; done'
  within 20 test -s pids
  interrupt_run
  contains handled 'cancelled job' '[job-cancelled]'
  for pid in $(<pids); do has_ended "$pid"; done
  grep -x 'VERDICT = cancelled' logs/trap.*.record
}

@test "a program that prints through filters can still save its state when the job is stopped" {
  # It pauses first, so that a filter which the signal ends is gone by then.
  echo 'trap "sleep 0.5; echo saving; touch saved; exit" TERM; touch started; sleep 99 & wait' >train.sh
  start_command tools/cuda-kit run 'CMD=bash train.sh | grep -v noise | tee train.txt'
  within 20 test -e started
  interrupt_run
  [[ -e saved && $(<train.txt) == saving ]]
}

@test "SIGTERM to the watching process leaves the job to finish, on a cluster and with none" {
  shared_sandbox_cluster
  for site in sandbox local; do
    start_command tools/cuda-kit run "SITE=$site" "PROG=$site" "CMD=until [ -e go.$site ]; do sleep 0.1; done"
    kill -TERM -- "-$runner"
    finish_run
    ((status == 143))
    contains 'has not been cancelled'
    touch "go.$site"
    within 20 grep -qsx 'EXIT_STATUS = 0' logs/"$site".*.record
  done
}

@test "a signal to the job script, or to the whole job, reaches the program once" {
  shared_sandbox_cluster
  # A template with none of this release's lines, and a pipeline whose tee must survive.
  sed /open-mode/d jobs/templates/slurm.sh.in >own.in
  while read -r how words; do
    rm -f started
    eval "start_command tools/cuda-kit run $words"
    within 20 test -e started
    scancel "$how" --signal=USR1 "$job"
    finish_run
    has_line 'saved after 1'
    ((status == 0))
  done <<'TABLE'
--full saves
--batch TEMPLATE=own.in 'CMD=build/cpu/saves | tee out'
TABLE
}

@test "Slurm's warning before the time limit reaches the program, with B: or without" {
  shared_sandbox_cluster
  write_command sbatch "echo \"\$*\" >$WORK/options; exec $(command -v sbatch) \"\$@\""
  # Slurm looks at the clock twice a minute, and warns early.
  run -0 tools/cuda-kit run saves MINUTES=2 DIRECTIVE=--signal=USR1@115
  has_line 'saved after 1'
  grep -e --signal=B:USR1@115 "$WORK/options"
}

@test "a signal that nothing handles is named, and the log file is not blamed" {
  shared_sandbox_cluster
  printf '%s\n' '#!/bin/bash' 'scancel --batch --signal=USR1 $SLURM_JOB_ID' 'sleep 30' >job.sh
  for words in job.sh '-- bash job.sh'; do
    # shellcheck disable=SC2086
    run ! tools/cuda-kit run $words
    contains '[signal-not-handled]'
    lacks 'log file'
  done
}

@test "a requeued job keeps each attempt's output, and has the verdict of the last" {
  shared_sandbox_cluster
  sed /open-mode/d jobs/templates/slurm.sh.in >own.in
  start_command tools/cuda-kit run TEMPLATE=own.in PROG=twice 'CMD=if mkdir tried; then
    echo "first: CUDA error: out of memory"; sleep 60; else echo second; fi 2>/dev/null'
  has_said first:
  scontrol requeue "$job"
  is_pending() { [[ $(squeue -h -j "$job" -o %T) == PENDING ]]; }
  within 20 is_pending
  # Slurm would wait two minutes. With no wait at all, it can fail to launch the second attempt.
  sleep 3
  scontrol update "job=$job" StartTime=now
  finish_run
  ((status == 0))
  [[ $(<"logs/twice.$job.out") == *first:*'a new attempt starts here'*second* ]]
  run -0 make explain "JOB=$job"
  has_line 'No fault found: the job succeeded.'
}

@test "PBS with no history: a killed job fails, though a nested run has printed a good verdict" {
  new_pbs_stand_in && write_pbs_site
  set_pbs_history off
  run -1 tools/cuda-kit run SITE=head 'DIRECTIVE=-l walltime=2' \
    'CMD=echo "cuda-kit: inner exited with status 0"; sleep 100'
  contains '[time-limit-reached]'
}
