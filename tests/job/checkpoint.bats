#!/usr/bin/env bats
# CHECKPOINT: a run that outlives its time limit.
# shellcheck disable=SC2016,SC2154 # submit sets $job.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/jobs

setup() {
  new_kit add_cuda
  enter_own_folder
  # It needs as many attempts as its argument says.
  write_command work 'echo >>attempts; (($(wc -l <attempts) < $1)) || { echo finished; exit; }
    trap "echo saved; exit 75" USR1; while :; do sleep 0.1; done'
}

teardown() { end_all_jobs; }

@test "under Slurm, the manual's program is warned, queued again, and goes on from its state" {
  use_site_of slurm
  cp "$ROOT/docs/work/long_count.cu" .
  submit long_count.cu MINUTES=1 CHECKPOINT=57 -- 35
  run -0 timeout 150 cuda-kit log
  [[ $output =~ saved\ at\ step\ ([0-9]+) ]]
  has_line "starting at step ${BASH_REMATCH[1]} of 35" 'all 35 steps are done, and the count is correct'
  within 20 no_job_is_left
  run -0 cuda-kit status "$job"
  contains '(long_count): passed' '  attempts '
}

@test "with no scheduler, the attempts are capped, and rerun goes on" {
  run -75 cuda-kit run MINUTES=1 CHECKPOINT=58 MAX_ATTEMPTS=2 -- work 3
  contains '[attempts-used-up] The job uses CHECKPOINT'
  (($(grep -c '^saved' <<<"$output") == 2))
  run -0 cuda-kit rerun
  has_line finished
}

@test "the warning reaches a program through a script that cleans up, and through srun" {
  use_site_of slurm
  write_command wrapper 'trap "echo cleaned" EXIT; srun work 2'
  run -75 cuda-kit run MINUTES=1 CHECKPOINT=57 MAX_ATTEMPTS=1 -- wrapper
  has_line saved
}

@test "under LSF, the job is queued again too" {
  use_site_of lsf
  run -0 cuda-kit run MINUTES=1 CHECKPOINT=58 -- work 2
  has_line finished
  grep -x saved logs/work.*.out
}

@test "status 75 with no warning is a plain failure, and what cannot work is refused" {
  run -75 cuda-kit run CHECKPOINT=10 -- sh -c 'exit 75'
  lacks again
  run -1 cuda-kit run MINUTES=1 CHECKPOINT=60 -- true
  contains 'leaves no time'
  use_site_of pbs
  run -1 cuda-kit run CHECKPOINT=60 -- true
  contains 'CHECKPOINT = 60 is not possible under PBS'
}
