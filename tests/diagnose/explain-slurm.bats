#!/usr/bin/env bats
# make explain, on jobs that a real Slurm refuses, holds back or ends.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/doctor
load ../helpers/faults

setup_file() {
  doctor_kit
  mkdir -p logs
  echo 'SCHEDULER = slurm' >jobs/sites/plain.conf
  export CUDA_KIT_SITE=plain
  new_cluster plain <<'CONF'
EnforcePartLimits=NO
NodeName=node1 Gres=gpu:1
NodeName=node2
PartitionName=gpu Nodes=node1 Default=YES MaxTime=60
PartitionName=spare Nodes=node2
CONF
}

teardown_file() { end_cluster; }

setup() { cd "$KIT" || return; }

teardown() { cancel_jobs; }

# refused KIND LINE...: sbatch refuses a script of these lines, and KIND is the likeliest cause.
refused() {
  printf '%s\n' "${@:2}" true >job.sh
  reports "$1" sbatch job.sh
}

# submit UNTIL OPTION...: submits, and waits until the job's "STATE REASON" matches that glob.
submit() {
  id=$(sbatch --parsable --output=logs/mine.%j.out "${@:2}")
  wait_until "$id" "$1"
}

wait_until() {
  local deadline=$((SECONDS + 30)) now
  # shellcheck disable=SC2053 # It is a glob.
  until now=$(squeue -h --states=all -j "$1" -o '%T %r' | sort -u) && [[ $now == $2 ]]; do
    ((SECONDS < deadline)) || fail "job $1 is $now" || return
    sleep 0.5
  done
}

# logged KIND: that kind is the cause of what the last job wrote in its log.
logged() { reports "$1" cat "logs/mine.$id.out"; }

# bats test_tags=old-shell
@test "refused requests" {
  refused queue-name-wrong '#!/bin/sh' '#SBATCH -p nowhere'
  refused gpu-request-syntax '#!/bin/sh' '#SBATCH --gres=gpus:1'
  refused request-fits-no-node '#!/bin/sh' '#SBATCH -p spare --gres=gpu:1'
  refused time-request-over-limit '#!/bin/sh' '#SBATCH --time=soon'
  refused reservation-invalid '#!/bin/sh' '#SBATCH --reservation=none'
}

@test "refused scripts" {
  refused dos-line-ends $'#!/bin/sh\r'
  refused shebang-missing ' #!/bin/sh'
  refused stray-text-in-directive '#!/bin/sh' '#SBATCH -N 1 one node'
  refused non-ascii-in-directive '#!/bin/sh' $'#SBATCH \xe2\x80\x93N 1'
  refused non-ascii-in-directive '#!/bin/sh' $'#SBATCH -N 1 \xc2\xa0'
  refused mixed-directives '#!/bin/sh' '#BSUB -R "rusage[mem=4GB]"'
  refused directive-misspelt '#!/bin/sh' '#SBATCH --partiton=gpu'
  # shellcheck disable=SC2016 # sbatch is to see the variable.
  refused variable-in-directive '#!/bin/sh' '#SBATCH --ntasks=$TASKS'
}

@test "the newest job waits for ever: too long a time, then a hold" {
  submit '*PartitionTimeLimit' --time=600 --wrap=true
  run -0 make explain
  finds time-request-over-limit
  contains "job $id is PENDING"
  submit '*JobHeldUser' --hold --wrap=true
  run -0 make explain
  finds job-held
  contains 'scontrol release'
  lacks bresume
}

@test "a running job has no fault, one behind it waits its turn, and a cancelled one says so" {
  submit 'RUNNING*' --gres=gpu:1 --wrap='sleep 100'
  local first=$id
  submit 'PENDING Resources' --gres=gpu:1 --wrap=true
  run -0 make explain
  finds waiting-its-turn
  run -0 make explain "JOB=$first"
  has_line 'No fault found: the job is still running.'
  scancel "$first"
  wait_until "$first" 'CANCELLED*'
  run -0 make explain "JOB=$first"
  finds job-cancelled
}

@test "a maintenance, then a drained node" {
  scontrol create reservation reservationname=repair starttime=now+30minutes duration=60 users=root flags=maint nodes=node2
  submit '*maintenance*' -p spare --time=50 --wrap=true
  run -0 make explain
  finds maintenance-window
  scancel "$id"
  scontrol delete reservationname=repair
  scontrol update nodename=node2 state=drain reason=repair
  submit 'PENDING @(ReqNode|Nodes)*' -p spare --wrap=true
  run -0 make explain
  # Slurm may give one reason for drained and for busy nodes.
  [[ $(grep -m 1 '^[[-]' <<<"$output") == *'are out of service: down, drained or closed.' ]]
  lacks ticket
}

@test "a job's own error file is read too, even when its script carried on" {
  submit 'COMPLETED*' --error=logs/mine.%j.err --wrap='cp Makefile /dev/full; echo done'
  run -0 make explain
  finds disk-full
  contains "reading logs/mine.$id.out and logs/mine.$id.err"
}

@test "of an array, the task that failed is read, by the names that Slurm gives or by the kit's" {
  # shellcheck disable=SC2016 # The job expands it.
  local tasks='[ $SLURM_ARRAY_TASK_ID != 2 ] && echo "cuda-kit: mine exited with status 0" || cp Makefile /dev/full'
  submit '*COMPLETED*FAILED*' --array=1-2 --output=logs/mine.%A_%a.out --wrap="$tasks"
  run -0 make explain "JOB=$id"
  finds disk-full
  contains "mine.${id}_2.out"
  # shellcheck disable=SC2016
  run sbatch --wait --parsable --array=1-3 --output=logs/theirs-%a.txt --wrap='[ $SLURM_ARRAY_TASK_ID != 2 ] || cp Makefile /dev/full'
  run -0 make explain "JOB=$output"
  finds disk-full
  contains theirs-2.txt
}

@test "an srun that asks for too much, runs what may not be run, or inherits another job's memory" {
  submit 'FAILED*' --wrap='srun --ntasks=4 true'
  logged step-larger-than-job
  submit 'FAILED*' --wrap='srun ./VERSION'
  logged not-executable
  submit 'FAILED*' --wrap='SLURM_MEM_PER_CPU=1 SLURM_MEM_PER_NODE=1 srun true'
  run -0 make explain
  finds inherited-slurm-variables
  lacks LSF
}

@test "a missing program, and a job that depended on it" {
  submit 'FAILED*' --wrap=./build/nothing
  logged binary-missing
  submit '*NeverSatisfied' "--dependency=afterok:$id" --wrap=true
  run -0 make explain
  finds dependency-never-satisfied
}

@test "a log that cannot be written" {
  submit 'FAILED*' --output=Makefile/mine.out --wrap=true
  run -0 make explain
  finds output-path-unwritable
}

@test "a good job has no fault, and a later failed build is the newest" {
  submit 'COMPLETED*' --wrap='echo fine'
  run -0 make explain
  has_line 'No fault found: the job succeeded.'
  mkdir -p build
  echo 'src/a.cu(4): error: expected a ";"' >build/last-failure.out
  touch -d '2 seconds' build/last-failure.out
  run -0 make explain
  rm build/last-failure.out
  finds compile-error
}

@test "a job that Slurm has forgotten is explained from its log" {
  echo 'slurmstepd: error: Detected 1 oom_kill event in StepId=9999.batch.' >logs/mine.9999.out
  run -0 make explain JOB=9999
  finds host-oom
}
