#!/usr/bin/env bats
# A user's own script, live output, sweeps and make verify's nodes, on the stand-in for LSF.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit
load ../helpers/lsf

setup() {
  new_kit add_cuda
  new_lsf_site
}

teardown() { end_lsf; }

@test "output appears before LSF writes the log, and only once" {
  CUDA_KIT_TEST_MINUTE=1 start_run MEMORY=1G 'CMD=echo early; until [ -e go ]; do sleep .1; done; echo late'
  has_said early
  touch go
  finish_run
  [[ $status == 0 && $(grep -cxE 'early|late' <<<"$output") == 2 ]]
  contains 'job 101: RUN' 'of the 15 min asked for; at least ' 'M of memory, of the 1G asked for'
  grep -x 'MEMORY_USED = 5M' logs/echo.101.record
  grep -F 'rusage[mem=1GB]' "$LSF_STAND_IN/submitted"
}

@test "a script's log is found, and its verdict is LSF's" {
  printf '%s\n' '#!/bin/bash' '#BSUB -q gpu' '#BSUB -gpu "num=1"' '#BSUB -o mine.%J' 'echo hello' 'exit $CODE' >job.sh
  CODE=0 run -0 make run SCRIPT=job.sh
  has_line hello
  contains 'the scheduler says DONE. Its log is mine.101'
  CODE=3 run -3 tools/cuda-kit run job.sh
  contains 'the scheduler says EXIT'
}

# bats test_tags=old-shell
@test "a sweep from 0 works, though LSF counts from 1" {
  run -2 make run ARRAY=0-2%2 'CMD=echo seed @TASK@; test @TASK@ != 0'
  has_line 'seed 0' 'seed 2' '2 passed, 1 failed'
  [[ $output =~ $'\n'0\ +FAILED ]]
}

@test "verify reaches each GPU of each node" {
  write_program picky 'return system("test $STAND_IN_HOST.$CUDA_VISIBLE_DEVICES != node2.1") != 0;'
  run -2 make verify NODES=2 GPUS=2
  [[ $(grep -cE '^node[12] +[01] .* passed$' <<<"$output") == 3 && $output =~ node2\ +1\ [-\ ]*FAILED:\ picky ]]
}
