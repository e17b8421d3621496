#!/usr/bin/env bats
# make explain, on jobs that PBS refuses, holds back or ends. With CUDA_KIT_TEST_PBS=yes, on a real one.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit
load ../helpers/doctor
load ../helpers/faults
load ../helpers/pbs

setup() {
  doctor_kit
  new_pbs_site
  export CUDA_KIT_SITE=head
}

teardown() { end_pbs; }

# refused KIND DIRECTIVE: qsub refuses a script with it, for that cause.
refused() {
  printf '%s\n' '#!/bin/bash' "#PBS $2" true >job.sh
  reports "$1" qsub job.sh
}

# submit SCRIPT [OPTION...]: sets `id`.
submit() { id=$(qsub -j oe "${@:2}" <<<$'#!/bin/bash\n'"$1") && id=${id%%.*}; }

shows() { [[ $(qstat -xf "$1") == *"$2"* ]]; }

# explains ID TEXT KIND...: once its record has that text, the job is given these kinds.
explains() {
  within 40 shows "$1" "$2"
  run -0 tools/from-make explain "JOB=$1"
  finds "${@:3}"
}

# footer STATUS [ID]: as Gadi appends it.
footer() {
  printf '%s\n' '' '==========' '   Resource Usage on 2025-03-13 11:13:31:' "   Job Id:             ${2-7.gadi-pbs}" \
    "   Exit Status:        $1" '   Walltime Requested: 01:00:00  Walltime Used: 00:00:21' '=========='
}

# bats test_tags=old-shell
@test "refused requests" {
  refused queue-name-wrong '-q nowhere'
  refused pbs-unknown-resource '-l select=1:gpus=1'
  refused pbs-select-syntax '-l select=1 -l mem=1gb'
  refused time-request-over-limit '-l walltime=1-00:00:00'
  refused directive-misspelt '-J 5-1'
  refused stray-text-in-directive '-N job # its name'
}

@test "a refusal that names no limit is given no kind, and the advice is PBS's alone" {
  run ! qsub -q gpu -l walltime=09:00:00 -- /bin/true
  explain_text <<<"$output"
  finds
  contains 'The time request is' 'qstat -Qf'
  [[ $output != *@(Slurm|LSF|sacctmgr)* ]]
}

@test "jobs that wait" {
  submit true -l select=1:ncpus=900
  explains "$id" 'Can Never Run' request-fits-no-node
  submit true -h
  explains "$id" 'job_state = H' job-held
  qdel "$id"
  explains "$id" 'job_state = F' job-cancelled
}

@test "jobs that end" {
  submit 'sleep 60' -l walltime=1 && slow=$id
  submit 'set -u; echo "$1"' && bare=$id
  submit './solver' && lost=$id
  submit 'echo done'
  explains "$id" 'job_state = F'
  contains 'No fault found'
  explains "$bare" 'job_state = F' pbs-no-arguments
  explains "$lost" 'job_state = F'
  contains 'cd "$PBS_O_WORKDIR"'
  explains "$slow" 'job_state = F' time-limit-reached
}

@test "a site's footer gives the status of a log, if the job was PBS's" {
  explain_text < <(echo 'Cgroup mem limit exceeded:' && footer 0)
  contains 'No fault found: the job succeeded'
  explain_text < <(echo 'step 7' && footer '-17 (Job execution failed due to hook rejection)')
  contains 'The cause is not known.' 'Exit Status:        -17'
  explain_text < <(echo 'step 7' && footer '-29 (Job failed due to exceeding walltime)')
  finds time-limit-reached
  explain_text < <(echo 'step 7' && footer 0 7)
  contains 'does not say how the job ended'
}

@test "a log that PBS could not deliver is no command's fault" {
  run -0 in_kit print_explanation '' '' 7 succeeded Finished $'job_state = F\nStageout_status = 0'
  finds output-path-unwritable
  [[ $output != *'A script goes on'* ]]
}
