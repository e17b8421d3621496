#!/usr/bin/env bats
# A user's own command or job script, and what is shown while a job waits, runs and ends; on the real Slurm.
# bats file_tags=slow
# shellcheck disable=SC2016

load ../helpers/kit

setup() {
  new_kit add_cuda
  shared_sandbox_cluster
  # One test puts the site's modules back.
  mv modules/cuda-kit/sandbox "$WORK/pins"
  export CUDA_KIT_SITE=sandbox
  enter_own_folder
}

teardown() { cancel_jobs; }

write_script() { printf '%s\n' '#!/bin/bash' '#SBATCH --gres=gpu:1' "${@:2}" >"$1"; }

@test "a command runs in the user's virtual environment, with no compiler and none of the site's modules" {
  require python3
  mv "$WORK/pins" "$KIT/modules/cuda-kit/sandbox"
  python3 -m venv --without-pip env
  printf '%s\n' 'import os, sys' 'print(sys.prefix, os.environ["OMP_NUM_THREADS"], os.environ.get("LOADEDMODULES"), sys.argv[1:])' >train.py
  for compiler in g++ gcc nvcc make; do write_command "$compiler" 'exit 1'; done
  source env/bin/activate
  SBATCH_EXPORT=NONE run -0 cuda-kit run CPUS=3 MEMORY=1G -- python train.py --name 'a b'
  has_line "$PWD/env 3 None ['--name', 'a b']"
  contains 'of the 15 min asked for' '1G asked for'
  run -0 cat logs/python.*.sh
  has_line '#SBATCH --cpus-per-task=3' '#SBATCH --mem=1G' '  python train.py --name "a b" "$@"'
  id=$(sbatch --parsable logs/python.*.sh)
  within 30 grep -qs 'exited with status 0' "logs/python.$id.out"
}

@test "a failed command gives its status, and CMD is a line for a shell" {
  run -77 cuda-kit run -- sh -c 'exit 77'
  lacks skipped sanitize
  cd "$KIT"
  run -0 make run 'CMD=for n in 1 2; do echo "n$n $SLURM_JOB_NAME"; done # two'
  has_line 'n2 for'
}

@test "output appears while the job runs, from C and from Python, and only once" {
  require python3
  write_source gate.c 'puts("early"); while (access("go", F_OK)) usleep(99999); printf("late");'
  printf '%s\n' 'import os, time' 'print("early")' 'while not os.path.exists("go"): time.sleep(.1)' 'print("late")' >gate.py
  for words in gate.c '-- python3 gate.py'; do
    # shellcheck disable=SC2086
    start_command cuda-kit run $words
    has_said early
    touch go
    finish_run
    [[ $status == 0 && $(grep -cxE 'early|late' <<<"$output") == 2 ]]
    rm go
  done
}

@test "a waiting job says why and until when, and Ctrl-C says what became of it" {
  start_command cuda-kit run DIRECTIVE=--begin=2099-01-02T03:04 -- true
  has_said 'PENDING (BeginTime): its start time has not come yet; expected to start at Fri 2099-01-02 03:04'
  interrupt_run
  contains "cancelled job $job, which was still waiting"
  write_command scancel 'exit 1'
  start_command cuda-kit run DIRECTIVE=--hold -- true
  has_said 'the scheduler gives no start time'
  interrupt_run
  contains "could not cancel job $job, so it may still run" "cuda-kit cancel $job"
  rm "$BIN/scancel"
}

@test "a script is submitted unchanged, with its arguments, and its own log and error file are followed" {
  write_script 'my job.sh' '#SBATCH -o result.txt' '#SBATCH -e %x-%j.err' 'echo "<$1> $SLURM_JOB_NAME"; echo aside >&2' \
    'until [ -e go ]; do sleep .1; done' 'scontrol write batch_script $SLURM_JOB_ID seen'
  echo stale >result.txt
  start_command cuda-kit run 'my job.sh' -- 'a b'
  has_said '<a b> my job.sh'
  touch go
  finish_run
  ((status == 0))
  has_line aside
  contains "job $job succeeded: the scheduler says COMPLETED. Its log is result.txt"
  lacks stale
  cmp seen 'my job.sh'
  cmp seen "logs/my_job.$job.sh"
}

@test "a script's log may be in /dev/shm, and /dev/null is not a log" {
  folder=$(mktemp -d -p /dev/shm)
  write_script job.sh "#SBATCH -o $folder/result.txt" '#SBATCH -e /dev/null' 'echo answer'
  run cuda-kit run job.sh
  rm -r "$folder"
  ((status == 0))
  has_line answer
  contains "Its log is $folder/result.txt"
  lacks /dev/null
}

@test "a script's verdict is the scheduler's, and a failure is explained" {
  write_script job.sh 'echo "cuda-kit: job exited with status 0"' 'echo "CUDA error: out of memory"' 'exit 5'
  run -5 cuda-kit run job.sh
  contains 'the scheduler says FAILED' '[device-oom]'
}

@test "a script's log may have any of Slurm's patterns in its name, and a verdict line in it does not count" {
  write_script job.sh '#SBATCH -o %N-%6j-%J.txt' 'echo "cuda-kit: job exited with status 1"'
  run -0 cuda-kit run job.sh
  has_line 'cuda-kit: job exited with status 1'
}

@test "a script that is an array fails with any of its tasks" {
  write_script job.sh '#SBATCH --array=0-2' 'echo "task $SLURM_ARRAY_TASK_ID"; exit $((SLURM_ARRAY_TASK_ID == 1))'
  run -1 cuda-kit run job.sh
  has_line 'task 0' 'task 2' '2 passed, 1 failed'
}

@test "a script that doctor faults is not submitted" {
  write_script job.sh '#SBATCH --partition=nowhere' true
  run -1 cuda-kit run job.sh
  contains 'job.sh:3' '[queue-name-wrong]' 'not submitted' 'sbatch job.sh'
  [[ -z $(own_jobs --states=all) ]]
}

@test "with no scheduler a script runs here, and the memory that it used is told" {
  require /usr/bin/time
  write_script job.sh 'dd if=/dev/zero of=/dev/null bs=200M count=1' 'exit 4'
  run -4 cuda-kit run job.sh SITE=local
  contains 'Its directives are ignored'
  [[ $output =~ at\ least\ 2[0-9][0-9]M\ of\ memory ]]
}

@test "a sweep gives each task its number, keeps to its limit, and ends with a table" {
  write_script seed.sh 'echo "$1 $2 $3 $(squeue -h -r -t running -j "$SLURM_ARRAY_JOB_ID" | wc -l)"; exit $(($2 == 3))'
  run -1 cuda-kit run ARRAY=0-3%2 ARGS="--seed @TASK@ 'x @TASK@\$y'" -- bash seed.sh
  [[ $(grep -cE '^--seed ([0-3]) x \1\$y [12]$' <<<"$output") == 4 ]]
  [[ $output =~ $'\n'0\ +passed && $output =~ $'\n'3\ +FAILED\ +1\ +FAILED\ +logs/bash.[0-9]+_3.out ]]
  has_line '3 passed, 1 failed'
  lacks sanitize
}

@test "advice names again what was run, and can be typed" {
  write_source bad.c no
  run -1 cuda-kit run bad.c
  lacks $'cuda-kit build\n'
  mkdir in && write_source in/big.c 'puts("CUDA error: out of memory"); return 1;'
  run -0 cuda-kit jobs in/big.c
  contains 'To build:  cuda-kit build SOURCE=in/big.c '
  run -0 cuda-kit build in/big.c
  contains 'cuda-kit run SOURCE=in/big.c'
  printf '%s\n' '#!/bin/bash' 'echo "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=1.batch"' 'exit 1' >'a b.sh'
  run -1 cuda-kit run 'a b.sh'
  contains 'in "a b.sh", raise the amount in  #SBATCH --mem=...'
  run -1 cuda-kit run -- bash 'a b.sh' make all
  contains 'make all'
  eval "run -1 $(grep -o 'cuda-kit run MEMORY=.*' <<<"$output")"
  contains oom-kill '16G asked for'
  run -1 cuda-kit run -- './a b.sh'
  contains 'chmod +x'
}

@test "clean warns of a queued job whose program it removes" {
  write_source x.c ''
  cuda-kit build x.c
  id=$(sbatch --parsable --hold .cuda-kit/jobs/x.sh)
  run -0 cuda-kit clean
  contains "job $id (x) is queued"
}

@test "a command's options draw no complaint from the shell" {
  run -0 "$KIT/tools/cuda-kit" run SITE=local -- ls -l --all
  lacks 'invalid option' usage
}
