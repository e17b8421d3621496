#!/usr/bin/env bats
# Jobs and sessions under PBS: on the stand-in, or with CUDA_KIT_TEST_PBS set on a real one.
# bats file_tags=slow
# shellcheck disable=SC2016 # The jobs expand them.

load ../helpers/kit
load ../helpers/pbs

setup() {
  new_kit add_cuda
  new_pbs_site
  echo 'SITE = head' >local.conf
}

teardown() { end_pbs; }

# own_script LINE...
own_script() { printf '%s\n' '#!/bin/bash' '#PBS -N own' "$@" >own.sh; }

# reason_for REQUEST: submits it by hand. Leaves the kit's row for the job in `output`, once PBS has given a reason.
reason_for() {
  local id
  id=$(qsub -q gpu -l "$1" <<<true)
  # shellcheck disable=SC2329
  has_comment() { [[ $(qstat -f "$id") == *'comment = '* ]]; }
  within 30 has_comment
  run -0 in_kit 'load_settings; scheduler_tasks "$1"' "${id%%.*}"
}

@test "make && qsub: the log has the job's id, and the verdict" {
  run -0 bash -c 'make && qsub jobs/add_cuda.sh'
  as_shown_in docs/reference/pbs.md
  output=${lines[-1]}
  within 30 grep -qsx 'cuda-kit: add_cuda exited with status 0' "logs/add_cuda.${output%%.*}.out"
  within 30 pbs_is_idle
  run -0 tools/cuda-kit explain "$output"
  has_line 'No fault found: the job succeeded.'
}

@test "with no history, and PBS's own logs lost, each task of the kit's job still has its verdict" {
  set_pbs_history off
  # Once the second has failed, PBS shows the first with the array's status.
  STAND_IN_LOG_LOST=yes CUDA_KIT_TEST_MINUTE=1 run -3 tools/from-make run ARRAY=3 \
    'CMD=sleep $((PBS_ARRAY_INDEX == 3 ? 3 : PBS_ARRAY_INDEX - 1)); exit $((PBS_ARRAY_INDEX == 2 ? 3 : 0))'
  contains '2 passed, 1 failed'
}

@test "with no history, a user's own script has its status and its logs" {
  set_pbs_history off
  own_script 'echo out; echo err >&2'
  run -0 tools/cuda-kit run own.sh
  has_line out err
}

@test "with no history, how the tasks of a user's own array ended is called unknown" {
  own_script '#PBS -J 1-2%1' 'echo task $PBS_ARRAY_INDEX; exit $((2 - PBS_ARRAY_INDEX))'
  set_pbs_history on
  run -1 tools/cuda-kit run own.sh
  contains 'task 1' 'task 2' '1 passed, 1 failed'
  set_pbs_history off
  run -1 tools/cuda-kit run own.sh
  contains 'task 1' 'task 2' 'only its output can show'
  lacks 'succeed'
}

@test "a job at its time limit fails and is explained, with history and without" {
  for history in on off; do
    set_pbs_history "$history"
    run -1 tools/from-make run 'CMD=trap "exit 0" TERM; sleep 100 & wait' 'DIRECTIVE=-l walltime=1'
    contains '[time-limit-reached]'
  done
  run -0 tools/cuda-kit explain "$(find logs -name 'trap.*.out' | sed -n 1p)"
  contains '[time-limit-reached]'
  own_script '#PBS -l walltime=1' 'sleep 100'
  run ! tools/cuda-kit run own.sh
  contains '[time-limit-reached]'
}

@test "the verdict needs no log of PBS's, and does not wait for one" {
  new_pbs_stand_in
  set_pbs_history off
  STAND_IN_LOG_DELAY=100 run -0 timeout 30 tools/from-make run 'CMD=echo it ran'
  has_line 'it ran'
  own_script 'exit 0'
  STAND_IN_LOG_LOST=yes run -0 tools/cuda-kit run own.sh
  contains succeeded 'No log was found'
}

@test "a user's own script is followed until the log that it names has come, however late" {
  new_pbs_stand_in
  own_script '#PBS -j oe -o named.log' 'echo late'
  STAND_IN_LOG_DELAY=2 run -0 tools/cuda-kit run own.sh
  has_line late
}

@test "a request that can never run is explained and cancelled" {
  CUDA_KIT_TEST_MINUTE=1 run -1 timeout 60 tools/from-make run GPUS=5 CMD=true
  contains 'Can Never Run' '[request-fits-no-node]' 'has been cancelled'
  within 10 pbs_is_idle
  for request in select=1:ngpus=99 select=99:ngpus=1,place=scatter; do
    reason_for "$request"
    contains ' pending Queued Can Never Run'
  done
}

@test "a job that waits behind a route, or for more than one user may have, is cancelled too" {
  new_pbs_stand_in
  printf '%s\n' 'Queue: gpu' '    queue_type = Execution' '    from_route_only = True' '    max_run_res.ngpus = [u:PBS_GENERIC=1]' \
    '    enabled = True' >"$PBS_STAND_IN/qstat -Qf"
  reason_for select=1:ngpus=5
  contains 'Can Never Run' 'the largest node of queue gpu has 4'
  echo 'Not Running: Queue gpu per-user limit reached on resource ngpus' >"$PBS_STAND_IN/pending"
  CUDA_KIT_TEST_MINUTE=1 run -1 timeout 30 tools/from-make run GPUS=2 CMD=true
  contains '[qos-limit]' 'has been cancelled'
  # A second entry may be for this user.
  sed -i 's/^    enabled/    max_run_res.ngpus = [g:lab=4]\n&/' "$PBS_STAND_IN/qstat -Qf"
  reason_for select=1:ngpus=2
  contains ' pending Queued Not Running: Queue gpu per-user limit reached'
}

@test "the limit that refuses a job is named, and so is one that would hold up a session" {
  run -1 tools/from-make run MINUTES=300 CMD=true
  contains '[time-request-over-limit]' 'resources_max.walltime = 02:00:00'
  write_command qsub :
  run -0 script -qec 'make shell GPUS=5' /dev/null </dev/null
  contains 'the largest node of queue gpu has 4'
}

@test "a job that a route drops is explained" {
  write_command qsub 'echo 999999.$TEST_PBS_SERVER'
  run -1 tools/from-make run MINUTES=300 CMD=true
  contains '[time-request-over-limit]'
}

@test "a script that has qsub wait is followed, and one that hides its id is not submitted" {
  own_script '#PBS -W block=true' 'echo ran; exit 4'
  run -4 tools/cuda-kit run own.sh
  has_line ran
  own_script '#PBS -z' :
  run -1 tools/cuda-kit run own.sh
  contains 'own.sh:3' 'print no job id'
  lacks refused
}

@test "with no history, a log that the script names is explained" {
  set_pbs_history off
  own_script '#PBS -j oe -o my.log' "echo \"ModuleNotFoundError: No module named 'torch'\"; exit 1"
  run -1 tools/cuda-kit run own.sh
  contains 'reading my.log'
}

@test "verify fails a job that was given fewer nodes than it asked for" {
  run -1 tools/from-make verify NODES=2 'GPU_REQUEST=-l ngpus=@TOTAL_GPUS@'
  contains 'the site chooses the number of nodes' 'it asked for 2 nodes, and was given 1'
}

@test "a job for whole nodes, which may only be offline, is not called hopeless" {
  new_pbs_stand_in
  echo 'Can Never Run: Insufficient amount of resource: gpu_type (v100 != a100)' >"$PBS_STAND_IN/pending"
  reason_for select=1:ngpus=1,place=excl
  contains ' pending Queued Not Running: Insufficient'
}

@test "with no history, a job outlives the command that followed it" {
  set_pbs_history off
  own_script '#PBS -h' :
  write_command qsub "echo \$\$ >$WORK/waiter; exec $(command -v qsub) \"\$@\""
  start_command tools/cuda-kit run own.sh
  kill -HUP -- "-$runner"
  finish_run
  within 10 has_ended "$(<"$WORK/waiter")"
  run -0 qstat -f "$job"
  contains 'job_state = H'
}

@test "a command has the submitter's environment, which neither qstat nor the kept script shows" {
  export ODD=$'a,b "c" \'d\' \\e $(f)\nsecret é'
  run -0 tools/from-make run 'CMD=printf "<%s>\n" "$ODD"'
  contains "<$ODD>"
  run -1 grep -r secret logs --include='*.sh'
  start_run DIRECTIVE=-h CMD=true
  run -0 qstat -f "$job"
  lacks secret
  interrupt_run
  contains 'which was still waiting'
}

@test "quotes, commas and colons in a folder or an account stay text" {
  run -0 tools/from-make run "LOG_DIR=a:b, \"c\" it's \$d" "ACCOUNT=a \"b\" it's" 'CMD=echo it ran'
  has_line 'it ran'
  has_own_log() { find "a:b, \"c\" it's \$d" -name '*.OU' | grep .; }
  within 20 has_own_log
}

@test "sanitize and profile run as jobs" {
  printf '%s\n' '__device__ int cell;' '__global__ void fill() { cell = 1; }' \
    'int main() { fill<<<1, 1>>>(); return cudaDeviceSynchronize(); }' >src/tiny.cu
  run -0 make sanitize PROG=tiny
  contains submitted 'tiny is clean'
  run -0 make profile PROG=tiny
  contains submitted traffic.csv
}

@test "verify reports each node, and an MPI program spans them" {
  require mpi
  printf '%s\n' '// needs: mpi' '#include <mpi.h>' 'int main(void) { int ranks; MPI_Init(0, 0);' \
    'MPI_Comm_size(MPI_COMM_WORLD, &ranks); MPI_Finalize(); return ranks != 2; }' >src/pair.c
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  pbs_is_real || export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp
  run -0 make verify NODES=2
  contains 'node1, node2' '2 passed, 0 failed'
  run -0 tools/from-make run NODES=2 'CMD=mpirun -n 2 sh -c "echo on \${STAND_IN_HOST:-\$(hostname)}"'
  has_line 'on node1' 'on node2'
  [[ -z $(find . -name '.pbs-rsh.*' -o -name '.each-node.*') ]]
}

@test "a session on a terminal starts in the project with your environment, and make run there queues nothing" {
  require script
  export MINE=kept
  mkfifo "$WORK/keys"
  {
    within 30 grep -qs ' ready' "$WORK/screen" && sleep 1
    echo 'echo "in $PWD, $MINE"; make run; exit'
    within 60 grep -qs ' completed' "$WORK/screen"
  } >"$WORK/keys" 3>&- &
  run -0 script -qfec 'make shell' "$WORK/screen" <"$WORK/keys"
  contains 'qsub -l select=1:mpiprocs=1:ngpus=1 -l walltime=00:15:00 -q gpu -I' "in $KIT, kept" 'nothing is queued' 'array sum is correct'
}

@test "with no terminal, a session's commands run as a job" {
  run -4 tools/from-make shell <<<'echo "in $PWD"; exit 4'
  contains 'the command runs as a job' "in $KIT"
}

@test "a qstat that answers from a stale cache does not end the wait for a script's status and logs" {
  set_pbs_history on
  write_command qstat "[[ -n \$QSCACHE_BYPASS || \$1 != -*t ]] || { echo 'qstat: Unknown Job Id'; exit 153; }; exec $(command -v qstat) \"\$@\""
  own_script 'sleep 2; echo out; echo err >&2; exit 5'
  run -5 tools/cuda-kit run own.sh
  has_line out err
}

@test "a server that is away is not taken for a job's end" {
  new_pbs_stand_in
  : >"$PBS_STAND_IN/away"
  run -0 in_kit 'load_settings; expect_tasks 7; poll_tasks 7; echo "${job[phase]}"'
  [[ $output == unreachable ]]
}
