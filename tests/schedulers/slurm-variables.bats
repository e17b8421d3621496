#!/usr/bin/env bats
# SBATCH_ variables: a typed setting wins, and otherwise the variable stands.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup() {
  new_kit add_cuda
  shared_sandbox_cluster
  write_program asked 'return system("squeue -h -j $SLURM_JOB_ID -o \"<%a> <%l> <%b> <%m> <%j>\"");'
  echo 'PROG = asked' >local.conf
  export SBATCH_ACCOUNT=exported SBATCH_TIMELIMIT=7 SBATCH_GRES=gpu:3 SBATCH_MEM_PER_NODE=300 SBATCH_JOB_NAME=named
}

teardown() { cancel_jobs; }

@test "each variable stands above local.conf and the site file, for a job and for a session; but none hides the verdict" {
  printf '%s\n' 'ACCOUNT = kept' 'MINUTES = 9' >>local.conf
  SBATCH_OUTPUT=/dev/null SBATCH_WAIT=1 run -0 make run
  contains '<exported> <7:00> <' 'gpu:3> <300M> <named>' 'SBATCH_OUTPUT is ignored'
  run -0 make shell CMD=build/cpu/asked
  contains '<exported> <7:00> <' 'gpu:3> <300M>'
}

@test "a typed setting or directive beats its variable, and no other" {
  SBATCH_PARTITION=nowhere run -0 make run ACCOUNT=typed QUEUE=gpu GPUS=2
  contains '<typed> <7:00> <' 'gpu:2> <300M>'
  run -0 make run ACCOUNT= 'DIRECTIVE=-t5 --mem-per-cpu=100' PROG=asked
  contains '<(null)> <5:00> <' 'gpu:3> <100M> <asked>'
  run -0 make shell CMD=build/cpu/asked ACCOUNT=typed MINUTES=4
  contains '<typed> <4:00>'
  printf '%s\n' '#!/bin/bash' '#SBATCH --partition=gpu' true >trial.sh
  # This is how doctor tries a request.
  SBATCH_PARTITION=nowhere run -0 in_kit 'read_command_line QUEUE=gpu; load_settings; scheduler_trial trial.sh'
}

@test "the command that make offers for its script lets the typed setting win too" {
  run -0 make build/cpu/asked ACCOUNT=typed
  [[ $output =~ Next:\ \ (.*)\ \ \ or: ]]
  SBATCH_WAIT=1 bash -c "${BASH_REMATCH[1]}"
  grep '<typed> <7:00>' logs/asked.*.out
}

@test "SQUEUE_ variables do not hide a job that waits" {
  job=$(sbatch --parsable --hold --wrap=true)
  SQUEUE_PARTITION=elsewhere SQUEUE_NAMES=another run -0 in_kit 'load_settings; scheduler_tasks "$1"' "$job"
  contains "$job pending PENDING"
}

@test "a refusal names the variables that stand above the script" {
  for typed in 'run CMD=true' 'doctor BUILD_IN_JOB=yes'; do
    SBATCH_PARTITION=nowhere run -2 make "${typed% *}" "${typed#* }"
    [[ $output =~ environment\ override.*SBATCH_PARTITION && $output == *'[queue-name-wrong]'* ]]
  done
}

@test "each variable in the table is tied to an option that sbatch has" {
  while read -r _ _ first _; do
    grep -qE "^(takes-value|flag).* $first( |\$)" tools/schedulers/slurm/syntax || fail "no option $first"
  done < <(grep '^S' tools/schedulers/slurm/variables)
}
