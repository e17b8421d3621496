#!/usr/bin/env bats
# make run while the real Slurm's controller is away, or has lost its memory.
# bats file_tags=slow

load ../helpers/kit

setup() {
  new_kit add_cuda
  write_program gate 'while (access("go", F_OK)) usleep(99999); puts("through");'
  # Slurm's commands then give up on an absent controller soon.
  new_sandbox_cluster MessageTimeout=2
  rm modules/cuda-kit/sandbox
  # The kit then asks again every few seconds.
  export CUDA_KIT_SITE=sandbox CUDA_KIT_TEST_MINUTE=4
}

teardown() { end_cluster; }

@test "a controller that is away for a while does not fail a good job" {
  make run PROG=gate >run.log 2>&1 3>&- &
  runner=$!
  within 30 grep -qs RUNNING run.log
  stop_daemons "$CLUSTER/slurmctld.pid"
  within 60 grep -qs 'does not answer' run.log
  start_controller "$CLUSTER"
  touch go
  wait "$runner"
  grep -x through run.log
}

@test "a job that vanishes is a failure, even beside an old good log with its id" {
  mkdir logs
  echo 'cuda-kit: gate exited with status 0' >logs/gate.1.out
  touch -d yesterday logs/gate.1.out
  make run PROG=gate DIRECTIVE=--begin=now+1hour >run.log 2>&1 3>&- &
  runner=$!
  within 30 grep -qs 'job 1: PENDING' run.log
  stop_daemons "$CLUSTER/slurmctld.pid"
  rm "$CLUSTER"/state/job_state*
  start_controller "$CLUSTER"
  status=0
  wait "$runner" || status=$?
  ((status != 0))
  grep 'no longer knows it' run.log
}
