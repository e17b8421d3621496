#!/usr/bin/env bats
# make run, on the real Slurm.
# bats file_tags=slow
# shellcheck disable=SC2016

load ../helpers/kit

setup_file() {
  new_kit add_cuda
  write_program show 'for (int i = 2; i < argc; i++) printf("<%s>\n", argv[i]); exit(atoi(argv[1]));'
  write_program nap 'puts("cuda-kit: nap exited with status 0"); fflush(stdout); sleep(100);'
  shared_sandbox_cluster
  # The same cluster, with no modules to load.
  sed /DETECT/d jobs/sites/sandbox.conf >jobs/sites/bare.conf
}

setup() {
  cd "$KIT" || return
  export CUDA_KIT_SITE=bare
  LOG=$BATS_TEST_TMPDIR/run.log
}

teardown() { cancel_jobs && rm -f "$BIN"/sacct; }

@test "make && sbatch jobs/add_cuda.sh gives the right answer" {
  unset CUDA_KIT_SITE
  run -0 make
  contains 'site sandbox (detected by cluster cuda-kit-sandbox)' 'sbatch jobs/add_cuda.sh'
  id=$(cd / && sbatch --parsable "$KIT/jobs/add_cuda.sh")
  within 30 grep -qsx 'cuda-kit: add_cuda exited with status 0' "logs/add_cuda.$id.out"
  grep -x 'array sum is correct' "logs/add_cuda.$id.out"
}

@test "make run shows the job and its output, and needs no sacct" {
  write_command sacct 'echo used sacct; exit 1'
  run -0 make run PROG=show 'ARGS=0 word'
  has_line '<word>'
  [[ $output =~ job\ [0-9]+\ submitted ]]
  lacks sacct
}

@test "a program that cannot run here is skipped, which is no success" {
  run -2 make run PROG=show ARGS=77
  contains 'show was skipped'
}

@test "a refusal shows the scheduler's own words, and explains itself" {
  run -2 make run PROG=show QUEUE=nowhere
  contains 'invalid partition specified: nowhere' '[queue-name-wrong]'
}

@test "a log that the kit could not find is refused before the queue" {
  run -2 make run DIRECTIVE=--output=mine.out
  contains LOG_DIR
  sed s/@LOG@/mine.out/ jobs/templates/slurm.sh.in >mine.in
  run -2 make run TEMPLATE=mine.in
  contains @LOG@
  run -2 make run LOG_DIR=Makefile/logs
  contains 'is not a folder that you can write to'
  lacks submitted
}

@test "a job that compiles its own program leaves the job scripts alone" {
  unset CUDA_KIT_SITE
  write_program late 'puts("built in the job");'
  make BUILD_IN_JOB=yes MINUTES=3
  before=$(cat jobs/*.sh)
  run -0 make shell CMD='bash jobs/late.sh'
  has_line 'built in the job'
  [[ $(cat jobs/*.sh) == "$before" ]]
}

@test "a killed job fails, even if its program has printed a good verdict" {
  start_run PROG=nap
  within 30 grep -qs status "logs/nap.$job.out"
  scancel "$job"
  finish_run
  ((status != 0))
  contains CANCELLED
}

@test "a job that will never start shows its reason and explains itself" {
  start_run CMD=true MINUTES=999
  has_said 'PENDING (PartitionTimeLimit)'
  has_said 'will not start'
  interrupt_run
  contains '[time-request-over-limit]'
}

@test "text reaches Slurm unchanged, and Ctrl-C leaves no job behind" {
  text='a b'\''c"d$(touch ran)`touch ran`&;%j#'
  start_run PROG=nap "ACCOUNT=x\\y$text" "LOG_DIR=$text"
  run -0 scontrol show job "$job"
  contains "Account=x\\y$text"
  within 30 grep -qs status "$text/nap.$job.out"
  interrupt_run
  contains "cancelled job $job"
  within 10 no_job_is_left
  [[ ! -e ran ]]
}

@test "four runs at once each get their own log and the right verdict" {
  for n in {1..4}; do
    (make run PROG=show "ARGS=$((n % 2)) run$n" && echo 'make: 0' || echo 'make: 1') >"$LOG.$n" 2>&1 3>&- &
    runners+=($!)
  done
  wait "${runners[@]}"
  for n in {1..4}; do
    run -0 grep -E '^(<|make: [01])' "$LOG.$n"
    [[ $output == "<run$n>"$'\n'"make: $((n % 2))" ]]
    (($(grep -lx "<run$n>" logs/show.*.out | wc -l) == 1))
  done
}

@test "two sites that both match are an error" {
  unset CUDA_KIT_SITE
  TACC_SYSTEM=vista run -2 make jobs
  contains 'more than one site' jobs/sites/vista.conf jobs/sites/sandbox.conf
}
