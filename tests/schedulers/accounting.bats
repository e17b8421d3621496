#!/usr/bin/env bats
# make site, doctor and explain on a Slurm with a real accounting database, whose rules a trial passes over.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/accounting
load ../helpers/doctor
load ../helpers/faults
load ../helpers/sites

setup_file() {
  require slurmdbd mariadbd
  plain_environment
  new_cluster centre <<'CONF'
NodeName=node1 Gres=gpu:a100:4
PartitionName=gpu Nodes=node1 Default=YES MaxTime=600
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=1
PartitionName=lab Nodes=node1 AllowAccounts=chemistry
CONF
  add_accounting centre
  manage add account physics,chemistry
  manage add account organic parent=chemistry
  manage add qos premium
  manage add qos short MaxWall=10
  manage add qos single MaxSubmitJobsPerUser=1
  manage add user "$USER" account=physics,chemistry,organic qos=normal,premium,short,single
  manage modify user "$USER" set defaultaccount=physics
  within 20 scontrol create PartitionName=gpu-debug Nodes=node1 QOS=short
  scontrol create PartitionName=paid Nodes=node1 AllowQos=premium
  within 20 sbatch --test-only --account=chemistry --qos=single --wrap=true
}

teardown_file() { end_cluster; }

setup() {
  new_kit add_cuda
  write_nvcc "$BIN" 12.4
}

teardown() { cancel_jobs && stop_cluster "$WORK/annex"; }

# A site that leaves the compilers unchecked.
write_site() {
  printf '%s\n' 'DETECT = cluster centre' 'SCHEDULER = slurm' 'GPU_REQUEST = --gres=gpu:1' 'BUILD_IN_JOB = yes' >jobs/sites/centre.conf
}

# doctor STATUS SETTING...
doctor() {
  write_site
  run "-$1" tools/from-make doctor "${@:2}"
}

# obstacle QUEUE ACCOUNT MINUTES [SETTING]: prints what doctor is told, as ROLE:LEVEL:KIND.
obstacle() {
  read_command_line "${@:4}"
  apply_layers
  use_scheduler slurm
  scheduler_obstacles "${@:1:3}" | cut -f 1-3 --output-delimiter=:
}

# drafts SETTING...: make site drafts a site whose job does start.
drafts() {
  run -0 make site "$@"
  make jobs DEVICE=cpu
  sed -n '/^#/p' jobs/add_cuda.sh | cat - <(echo true) | timeout 30 sbatch --wait --output=/dev/null
}

@test "a time over the limit of the queue's QOS or the job's is an error" {
  doctor 1 QUEUE=gpu-debug
  found time:error:time-request-over-limit
  contains '15 minutes is over the limit of 10 in the QOS short'
  check_table obstacle <<'TABLE'
||15|DIRECTIVE=--qos=short|=time:error:time-request-over-limit
gpu-debug||10|=
TABLE
  pends_for 'QOSMaxWall*' --partition=gpu-debug --time=15 --wrap=true
}

@test "a default account that the queue does not admit is an error, and the right one is named" {
  doctor 1 QUEUE=lab
  found account:error:account-wrong
  contains 'does not admit the account physics' 'admits these accounts of yours: chemistry'
  check_table obstacle <<<'lab|Chemistry|15|='
  pends_for '@(*account*|PartitionConfig)' --partition=lab --wrap=true
  run -0 make explain
  contains '[account-wrong]'
}

@test "an account below one that the queue lists is judged as this Slurm judges it" {
  if [[ $(sbatch --version) == *' 2'[0-2].* ]]; then
    check_table obstacle <<<'lab|organic|15|=account:error:account-wrong'
    pends_for '*account*' --partition=lab --account=organic --wrap=true
  else
    check_table obstacle <<<'lab|organic|15|='
    scontrol create PartitionName=everyone Nodes=node1 AllowAccounts=root
    check_table obstacle <<<'everyone||15|='
    scontrol delete PartitionName=everyone
    timeout 30 sbatch --wait --output=/dev/null --partition=lab --account=organic --wrap=true
  fi
}

@test "a default QOS that the queue does not admit is an error, and the right one is named" {
  doctor 1 QUEUE=paid
  found queue:error:qos-invalid
  contains 'does not admit the QOS normal' 'admits these QOS names of yours: premium'
  doctor 0 QUEUE=paid DIRECTIVE=--qos=premium
  SBATCH_QOS=premium check_table obstacle <<<'paid||15|='
  pends_for '*QOS*' --partition=paid --wrap=true
  write_command sacctmgr 'exit 1'
  check_table obstacle <<<'paid||15|=qos:warning:qos-invalid'
}

@test "a draft keeps within the limit of the queue's QOS" {
  drafts
  site_has centre 'QUEUE = gpu-debug' 'MINUTES = 10'
}

@test "a draft finds the account or the QOS that a queue admits" {
  drafts QUEUE=paid GPU_REQUEST=--gres=gpu:1
  site_has centre 'DIRECTIVE = --qos=premium'
  rm -f jobs/sites/centre.conf modules/cuda-kit/centre
  drafts QUEUE=lab GPU_REQUEST=--gres=gpu:1
  grep -x 'ACCOUNT = chemistry' local.conf
}

@test "a limit on queued jobs does not steer a draft" {
  sbatch --hold --qos=single --wrap=true
  run -0 make site DIRECTIVE=--qos=single
  contains 'refuses a trial while your other jobs are queued'
  site_has centre 'QUEUE = gpu-debug'
  [[ ! -e local.conf ]]
}

@test "jobs that only sacct remembers are explained by how they ended" {
  write_site
  # shellcheck disable=SC2016
  crashed=$(sbatch --parsable --output=/dev/null --wrap='kill -SEGV $$')
  good=$(sbatch --parsable --output=/dev/null --wrap=true)
  is_recorded() { [[ $(sacct -nX -j "$crashed,$good" -o state | xargs) == 'FAILED COMPLETED' ]]; }
  within 30 is_recorded
  # As when the controller has forgotten them, which takes minutes.
  write_command squeue 'echo "slurm_load_jobs error: Invalid job id specified" >&2; exit 1'
  write_command scontrol "[[ \$2 != job ]] && exec $(command -v scontrol) \"\$@\""
  run -0 make explain "JOB=$crashed"
  finds segmentation-fault
  run -0 make explain "JOB=$good"
  has_line 'No fault found: the job succeeded.'
}

@test "of a list of QOS, which Slurm takes from 24.11 on, one that will do is enough" {
  check_table obstacle <<'TABLE'
paid||15|DIRECTIVE=--qos=normal,premium|=
gpu||15|DIRECTIVE=--qos=short,normal|=
paid||15|DIRECTIVE=--qos=normal,short|=qos:error:qos-invalid
TABLE
}

@test "a job that goes to another cluster is followed, explained and cancelled there" {
  add_second_cluster annex
  echo 'SCHEDULER = slurm' >jobs/sites/centre.conf
  printf '%s\n' 'SITE = centre' 'DEVICE = cpu' >local.conf
  run -2 make run DIRECTIVE=--clusters=annex 'CMD=sleep 2; printenv SLURMD_NODENAME; exit 3'
  has_line far
  contains 'is FAILED'
  SBATCH_CLUSTERS=annex start_run 'CMD=sleep 99'
  has_said RUNNING
  SBATCH_CLUSTERS=annex run -0 make explain
  contains "job $job is RUNNING"
  interrupt_run
  SLURM_CONF=$WORK/annex/slurm.conf within 10 queue_is_empty
}

@test "the workshop page's account and reservation let a class in, during the class alone" {
  sed -n '/^sacctmgr add account/,/^```/p' "$ROOT/docs/teaching/class.md" |
    sed "\$d; s/^sacctmgr/& -i/; s/guest01,guest02/$USER/; s/StartTime=[^ ]*/StartTime=now+1hour/" >staff.sh
  bash <(grep ^sacctmgr staff.sh)
  within 20 bash -c "$(grep -v ^sacctmgr staff.sh)"
  { printf '%s\n' 'DETECT = cluster centre' 'SCHEDULER = slurm' 'DEVICE = cpu' && grep -A 2 '^ACCOUNT = ' "$ROOT/docs/teaching/class.md"; } >jobs/sites/centre.conf
  CUDA_KIT_TEST_MINUTE=2 start_run 'CMD=echo in class'
  has_said '(Reservation)'
  scontrol update ReservationName=class StartTime=now
  finish_run
  has_line 'in class'
  within 20 scontrol delete ReservationName=class
  run -2 make run CMD=true
  contains 'reservation is invalid'
  manage delete user "$USER" account=training
}

@test "a job ends by telling the time and memory that it used, beside what it asked for" {
  printf '%s\n' 'DETECT = cluster centre' 'SCHEDULER = slurm' 'GPU_REQUEST = --gres=gpu:1' >jobs/sites/centre.conf
  run -0 make run MEMORY=1G MINUTES=5 'CMD=dd if=/dev/zero bs=300M count=1 | sleep 3 || true'
  [[ $output =~ used\ [3-9]\ s\ of\ the\ 5\ min\ asked\ for\;\ at\ least\ 3[0-9][0-9]M\ of\ memory,\ of\ the\ 1G\ asked ]]
}
