#!/usr/bin/env bats
# make site under the stand-in for PBS, and beside the other schedulers that have a qsub.
# fixtures/pbs/queues.txt and vnodes.txt were recorded from OpenPBS 23.06, and trimmed.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/pbs
load ../helpers/sites

setup() {
  kit_without_modules
  new_pbs_stand_in
  without_slurm
}

teardown() { end_pbs; }

# recorded_cluster [QUEUE_EDIT [NODE_EDIT]]: each is a script for sed.
recorded_cluster() {
  sed "${1-}" "$ROOT/tests/fixtures/pbs/queues.txt" >"$PBS_STAND_IN/qstat -Qf"
  sed "${2-}" "$ROOT/tests/fixtures/pbs/vnodes.txt" >"$PBS_STAND_IN/pbsnodes -av"
}

# trial OPTIONS WORDS: tries a script with that directive. If the reply has the words, prints the status and the kind.
# shellcheck disable=SC2329 # It replaces the quick search, which changes nothing in one line.
trial() {
  local reply status=0
  scratch=$(mktemp -d -p "$scratch")
  printf '%s\n' '#!/bin/bash' "#PBS $1" hostname '#PBS -l ignored=1' >trial.sh
  use_scheduler pbs
  reply=$(scheduler_trial trial.sh) || status=$?
  [[ $reply == *"$2"* ]] || echo "the reply is: $reply"
  if ((status == 1)); then echo "1 $(likeliest_kind "$reply")"; else echo "$status"; fi
}

@test "make run drafts a PBS site, and runs" {
  printf '%s\n' 'node1 ncpus=32 mem=64gb' 'node2 ncpus=32 mem=64gb ngpus=4 gpu_type=a100' >"$PBS_STAND_IN/hosts"
  run_probe_job
  contains 'unchecked: PBS has no trial run' 'probe exited with status 0'
  site_has head 'DETECT = cluster head' 'SCHEDULER = pbs' 'QUEUE = gpu' 'GPU_REQUEST = -l ngpus=@GPUS@' 'MEMORY_REQUEST = -l mem=@MEMORY@B' \
    'CUDA_ARCHS = 80'
  [[ $(wc -l <"$PBS_STAND_IN/submitted") == 1 ]]
}

@test "it goes by the route, meets the least limits at its end, and keeps typed settings" {
  recorded_cluster
  run -0 make site 'ACCOUNT_REQUEST=-P @ACCOUNT@' POLL_MINUTES=10
  has_line '  QUEUE = main   (alternatives: gpu_lab, gpu_test, old)'
  site_has head 'DIRECTIVE = -l ncpus=4' 'MINUTES = 30' 'CUDA_ARCHS = 80' 'ACCOUNT_REQUEST = -P @ACCOUNT@' 'POLL_MINUTES = 10'
  [[ ! -s $PBS_STAND_IN/submitted ]]
}

@test "it uses the site's names for GPUs, and names a model where another would not do" {
  printf '%s\n' 'ngpu long hn' 'gputype string h' >"$PBS_STAND_IN/resources"
  printf '%s\n' 'node1 ncpus=8 mem=1gb ngpu=2 gputype=K80' 'node2 ncpus=8 mem=1gb ngpu=2 gputype=H100' >"$PBS_STAND_IN/hosts"
  run -0 make site
  site_has head 'GPU_REQUEST = -l select=ngpu=@GPUS@:gputype=H100' 'CUDA_ARCHS = 90'
  site_leaves_out head MEMORY_REQUEST
}

@test "where the queues that are up are closed to the user, it asks" {
  recorded_cluster '/^Queue: main/,/^$/d'
  run -2 make site
  contains 'QUEUE = ?' 'not on the access list of queue gpu_lab'
}

@test "with pbsnodes forbidden, a GPU queue is known by its name" {
  write_command pbsnodes 'echo "pbsnodes: Unauthorized Request" >&2; exit 1'
  run -0 make site
  site_has head 'QUEUE = gpu'
  site_leaves_out head CUDA_ARCHS
}

@test "the trial finds what the server's queues and limits forbid, and no more" {
  recorded_cluster
  check_table trial <<'ROWS'
-q nope|no queue nope|=1 queue-name-wrong
-q gpu|only from a routing queue|=1 queue-name-wrong
-q main -l select=1:ncpus=4:ngpus=1 -l walltime=3:00:00|resources_max.walltime = 02:00:00|=1 time-request-over-limit
-q old -l select=1:ncpus=1+1:ngpus=4|resource: ngpus (the largest node of queue old has 3)|=1 request-fits-no-node
# One host's vnodes add up, an offline node counts, the first -l stands, and a hook may choose the queue.
-q main -l select=1:ncpus=16:ngpus=2,walltime=1:00:00 -l walltime=9:00:00|no trial run|=2
-q old -l "select=1:NGPUS=1" -N "a -q b"|no trial run|=2
-l select=1:ngpus=1|no trial run|=2
-l color=red|no trial run|=2
-q gpu@elsewhere|no trial run|=2
ROWS
}

# is_not_supported NAME: neither detection nor a PBS site goes on.
is_not_supported() {
  write_command qsub "touch '$WORK/qsub-ran'"
  run -2 make site
  contains "qsub here is $1's, and the kit does not support $1 [scheduler-unsupported]"
  [[ ! -e jobs/sites/head.conf ]]
  run -2 make run
  contains "qsub here is $1's" 'SITE=local'
  write_pbs_site
  run -2 make run SITE=head
  contains "site head is for PBS, but qsub here is $1's"
  [[ ! -e $WORK/qsub-ran ]]
}

@test "Torque is named, and not taken for PBS or for a laptop" {
  write_command qstat 'printf "Version: 6.1.3\nCommit: 0\n" >&2'
  is_not_supported Torque
}

@test "so is Grid Engine" {
  write_command qstat 'printf "SGE 8.1.9\nusage: qstat [options]\n" >&2; exit 1'
  write_command qconf 'exit 1'
  write_command qhost 'exit 1'
  is_not_supported 'Grid Engine'
}

@test "Slurm's wrapper is no PBS, and a qsub that says nothing is no laptop's" {
  write_command qsub "touch '$WORK/qsub-ran'; exit"$'\nuse Slurm'
  run -2 make site
  contains 'there is no scheduler here to ask'
  write_pbs_site
  run -2 make run SITE=head
  contains "qsub here is Slurm's"
  write_command qsub "touch '$WORK/qsub-ran'"
  write_command qstat 'exit 1'
  run -2 make run
  contains 'does not say which scheduler it belongs to'
  [[ ! -e $WORK/qsub-ran ]]
}

@test "a server that is away, and a missing pbs.conf, are each named" {
  touch "$PBS_STAND_IN/away"
  run -2 make site
  contains 'pbs is installed here but does not answer' '[controller-unreachable]'
  # shellcheck disable=SC2016
  write_command qstat '[[ $1 != --version ]] || exec echo pbs_version = 23.06.06
    echo "pbsconf error: pbs conf variables not found: PBS_HOME PBS_EXEC PBS_SERVER" >&2; exit 255'
  run -2 make site
  contains '[scheduler-misconfigured]' 'pbs conf variables not found'
}
