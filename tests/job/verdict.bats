#!/usr/bin/env bats
# make run on the real Slurm: the verdict is the whole job's, and costs the controller little.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup_file() {
  plain_environment
  # Task 2 of a job with this comment cleans up slowly.
  write_command epilog '[[ $SLURM_JOB_COMMENT != slow ]] || [[ ${SLURM_ARRAY_TASK_ID-2} != 2 ]] || sleep 6
    while [[ $SLURM_JOB_COMMENT == until:* && ! -e ${SLURM_JOB_COMMENT#*:} ]] && ((SECONDS < 40)); do sleep 0.2; done'
  new_sandbox_cluster "Epilog=$BIN/epilog"
}

teardown_file() { end_cluster; }

setup() {
  new_kit add_cuda
  rm src/add_cuda.cu modules/cuda-kit/sandbox
  export CUDA_KIT_SITE=sandbox
  write_program task 'const char *task = getenv("SLURM_ARRAY_TASK_ID"); printf("task %s\n", task); return atoi(task) == atoi(argv[1]);'
  write_program quick 'puts("quick ran");'
}

teardown() { cancel_jobs; }

# squeue_says SED_SCRIPT: Slurm's own answer, with words that this version or this cluster would not give.
squeue_says() { write_command squeue "$(command -v squeue) \"\$@\" | sed -E '$1'"; }

count_calls() {
  local command
  for command in sbatch squeue scontrol sacct sinfo sacctmgr; do
    write_command "$command" "echo $command >>'$WORK/calls'; exec $(command -v "$command") \"\$@\""
  done
}

@test "an array that a directive asks for fails with any task, though a slow Epilog hides how it ended" {
  echo 'DIRECTIVE = --comment=slow' >local.conf
  run -1 tools/from-make run PROG=task DIRECTIVE=--array=1-4 ARGS=2
  has_line 'task 1' 'task 2' 'task 3' 'task 4' 'cuda-kit: task exited with status 1'
  SBATCH_ARRAY_INX=5,7 run -0 make run PROG=task ARGS=2
  has_line 'task 5' 'task 7'
  (($(grep -c 'task exited with status 0' <<<"$output") == 2))
}

@test "a failure after the verdict line is a failure, though a slow Epilog hides it" {
  sed 's/^exit $status/exit 9/' jobs/templates/slurm.sh.in >own.in
  run -1 tools/from-make run PROG=quick TEMPLATE=own.in DIRECTIVE=--comment=slow
  has_line 'cuda-kit: quick exited with status 0'
}

@test "a good job returns while the site still cleans up after it" {
  run -0 make run PROG=quick "DIRECTIVE=--comment=until:$WORK/done"
  cleaning=$(own_jobs --states=completing)
  touch "$WORK/done"
  [[ -n $cleaning ]]
}

@test "an array is known by the template's own directives, filled in" {
  sed '2i #SBATCH --array=2-@GPUS@' jobs/templates/slurm.sh.in >own.in
  run -0 make run PROG=task TEMPLATE=own.in GPUS=2 ARGS=0
  has_line 'task 2'
}

@test "neither a -a in a comment nor a node whose clock is behind turns a success into a failure" {
  sed '2i #NOTE: try du -a first\n#SBATCH --comment="no -a here" # nor -a here' jobs/templates/slurm.sh.in >own.in
  sed -i 's|^exit $status|touch -d "30 seconds ago" /proc/self/fd/1\n&|' own.in
  run -0 timeout 30 make run PROG=quick TEMPLATE=own.in
  has_line 'quick ran'
}

@test "make explain finds the failed task of an array that was asked for by hand, and takes no other file for a log" {
  rm src/quick.c
  make
  sbatch --array=1-3%1 jobs/task.sh 1
  within 40 queue_is_empty
  make >logs/build.out
  run -0 make explain
  contains 'task exited with status 1'
  lacks succeeded
}

@test "a scheduler that stays silent is given up on, and the job is left alone" {
  export CUDA_KIT_TEST_MINUTE=1
  write_command squeue 'exit 1'
  run -1 timeout 30 tools/from-make run CMD=true DIRECTIVE=--hold
  contains 'has not answered' 'may still run'
  rm "$BIN/squeue"
  [[ -n $(own_jobs --states=pending) ]]
}

@test "a task that Slurm has forgotten by the end still counts" {
  squeue_says '/_1\|(COMPL|FAILED)/d'
  run -1 tools/from-make run PROG=task ARRAY=2 ARGS=1
  run -0 tools/from-make run PROG=task ARRAY=2 ARGS=0
}

@test "a job that waits 25 s and then runs costs at most 10 calls, and its end is seen at once" {
  count_calls
  start_run PROG=quick DIRECTIVE=--begin=now+25
  sleep 20
  within 90 grep -qs 'exited with status' "logs/quick.$job.out"
  ended=$SECONDS
  finish_run
  ((status == 0 && SECONDS - ended < 5))
  cat "$WORK/calls"
  (($(wc -l <"$WORK/calls") <= 10))
}

@test "a job that is EXPEDITING, or REVOKED since another cluster runs it, has not failed" {
  write_program slow 'while (access("go", F_OK)) usleep(99999); puts("slow ran");'
  for state in EXPEDITING REVOKED; do
    rm -f "$BIN/squeue" go
    squeue_says "s/PENDING|RUNNING/$state/"
    start_run PROG=slow
    has_said ": $state"
    touch go
    finish_run
    ((status == 0))
    contains 'slow ran'
  done
}

@test "with no accounting database, InvalidAccount is no reason, as on Slurm 23.11" {
  squeue_says s/BeginTime/InvalidAccount/
  write_command scontrol "$(command -v scontrol) \"\$@\" | sed s/BeginTime/InvalidAccount/"
  id=$(sbatch --parsable --begin=now+1hour --wrap=true)
  run -0 make explain "JOB=$id"
  contains "job $id is PENDING"
  lacks InvalidAccount account-wrong
}

@test "a rebuild warns of the queued jobs that will get the new code, and of no others" {
  make
  sed 's/--job-name=quick/--job-name=renamed/' jobs/quick.sh >renamed.sh
  first=$(sbatch --parsable --hold jobs/quick.sh) second=$(sbatch --parsable --hold renamed.sh)
  sbatch --hold jobs/task.sh
  write_program quick 'puts("new");'
  run -0 make
  contains "build/cpu/quick has been rebuilt while job $first (quick) is queued" "while job $second (renamed)"
  lacks '(task)'
  run -0 make
  lacks rebuilt
}
