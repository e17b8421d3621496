#!/usr/bin/env bats
# submit, status, log, cancel and rerun: a job that is left alone, and looked at later.
# shellcheck disable=SC2016,SC2154,SC2329 # submit sets $job, and within calls the functions.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/jobs

setup() {
  new_kit add_cuda
  enter_own_folder
  PROJECT=$PWD
}

teardown() { end_all_jobs; }

# leave_and_come_back SCHEDULER
leave_and_come_back() {
  use_site_of "$1"
  submit PROG=gate 'CMD=until [ -e go ]; do sleep 0.1; done; echo through; exit 3'
  local gate=$job
  submit PROG=nap -- sleep 100
  within 20 has_started
  cd /
  run -0 cuda-kit status
  [[ $output =~ $job\ +nap\ +running\ .*"$PROJECT" ]]
  run -0 cuda-kit cancel "$job"
  contains "cancelled job $job"
  touch "$PROJECT/go"
  run -0 cuda-kit log "$gate"
  has_line through
  run -0 cuda-kit status "$gate"
  contains '(gate): failed (status 3)' "folder      $PROJECT"
  is_cancelled() { [[ $(cuda-kit status) =~ $job\ +nap\ +cancelled ]]; }
  within 20 is_cancelled
  run -3 cuda-kit rerun "$gate"
  has_line through
}

@test "with no scheduler, a job is left, listed, followed, cancelled and run again from elsewhere" {
  leave_and_come_back local
}

@test "the same under Slurm" { leave_and_come_back slurm; }
@test "the same under LSF" { leave_and_come_back lsf; }
@test "the same under PBS" { leave_and_come_back pbs; }

@test "status ID says what ran, though nobody watched and the scheduler has forgotten the job" {
  require git
  use_site_of slurm
  write_source mine.c 'puts("ran");'
  git init -q && git add mine.c && git -c user.name=t -c user.email=t@t commit -qm mine
  write_command nvidia-smi 'echo "Fake H100"'
  submit mine.c HOST_FLAGS=-DTILE=8
  within 20 no_job_is_left
  write_command squeue '[[ $* != *--jobs* ]] || { echo "Invalid job id specified"; exit 1; }'
  run -0 cuda-kit status "$job"
  contains '(mine): passed' 'cuda-kit submit mine.c HOST_FLAGS=-DTILE=8' 'gcc -O2 -DTILE=8' \
    "$(git rev-parse HEAD)" gcc/12:cuda/13.0 'node        node' 'Fake H100'
  [[ -z $(git status --porcelain) ]]
}

@test "a job that was killed outright has failed, even if its program printed a verdict line" {
  submit PROG=outer 'CMD=echo "cuda-kit: inner exited with status 0"; echo $$ >pid; sleep 100'
  within 20 test -s pid
  kill -KILL -- "-${job#*-}" "-$(cut -d ' ' -f 5 "/proc/$(<pid)/stat")"
  run -0 cuda-kit status
  [[ $output =~ outer\ +failed ]]
}

@test "Ctrl-C stops log and leaves the job; rerun refuses a job that has not ended" {
  submit PROG=nap 'CMD=echo napping; sleep 100'
  set -m
  cuda-kit log >"$BATS_TEST_TMPDIR/run.out" 2>&1 3>&- &
  runner=$!
  set +m
  has_said napping
  interrupt_run
  contains 'has not been cancelled'
  run -1 cuda-kit rerun
  contains 'has not ended'
  run -1 cuda-kit cancel
  contains 'say which job'
}

@test "status asks Slurm once, and outlives many submissions at once, lost folders and damage" {
  use_site_of slurm
  for n in 1 2 3 4 5 6; do
    mkdir "p$n" && (cd "p$n" && cuda-kit submit "PROG=name$n" -- true >id 2>/dev/null 3>&-) &
    submitters+=($!)
  done
  wait "${submitters[@]}"
  are_over() { [[ -z $(squeue -h -j "$(cat p?/id | paste -sd ,)") ]]; }
  within 20 are_over
  rm -r p1
  head -c 300 /dev/urandom >p2/logs/name2."$(<p2/id)".record
  printf 'half a li' >>~/.local/state/cuda-kit/jobs
  submit PROG=held DIRECTIVE=--hold -- true
  # Other tests' jobs on this cluster count as this user's too.
  write_command squeue "echo >>'$WORK/questions'; $(type -P squeue) \"\$@\" | grep -F '$WORK'"
  echo 'a broken line' >local.conf
  run -0 cuda-kit status
  [[ $output =~ name1\ +record\ deleted && $output =~ name2\ +damaged && $output =~ held\ +pending ]]
  (($(grep -c ' passed ' <<<"$output") == 4 && $(wc -l <"$WORK/questions") == 1))
  scancel "$job"
}

@test "with a long list, status shows the latest jobs, and an old one that still runs" {
  submit PROG=old -- sleep 100
  cuda-kit run -- true
  record=$(echo logs/true.*.record)
  awk -v "folder=$PWD" -v "host=$(uname -n)" '{ text = text $0 "\n" }
    END {
      for (n = 1; n <= 300; n++) {
        path = folder "/logs/job" n ".9-" n ".record"
        printf "%s", text >path
        close(path)
        print 9, "9-" n, "local", host, "job" n, folder, path
      }
    }' 'OFS=\t' "$record" >>~/.local/state/cuda-kit/jobs
  touch -d tomorrow logs/job7.*
  run -0 cuda-kit status
  [[ $output =~ old\ +running && $output =~ job7\ +passed && $output =~ job300\ +passed ]]
  contains '281 older jobs'
}

@test "a list that cannot be written stops no job, and its folder still finds the job" {
  export XDG_STATE_HOME=/dev/null
  submit -- echo found
  grep 'only from this folder' "$WORK/submit.err"
  run -0 cuda-kit log "$job"
  has_line found
  run -1 cuda-kit status 12345
  contains 'job 12345 is not known'
}

@test "a job of another cluster that shares the home is neither judged nor cancelled" {
  use_site_of slurm
  submit DIRECTIVE=--hold -- true
  scancel "$job"
  sed 's/^CLUSTER = .*/CLUSTER = other/' "logs/true.$job.record" >logs/true.99999999.record
  run -0 cuda-kit status 99999999
  contains 'submitted on other'
  run -1 cuda-kit cancel 99999999
  run -1 grep VERDICT logs/true.99999999.record
}

@test "explain takes this folder's newest job, also one submitted by hand, and not the newest log" {
  use_site_of slurm
  submit PROG=first 'CMD=while sleep 0.2; do echo still here; done'
  within 20 has_started
  run -0 cuda-kit explain
  contains "job $job is RUNNING" 'still running'
  by_hand=$(sbatch --parsable --wait -o theirs.txt --wrap 'cp /etc/passwd /dev/full') || true
  (cd "$WORK" && sbatch -o /dev/null --wrap true)
  run -0 cuda-kit explain
  contains "job $by_hand is FAILED" '[disk-full]'
  run -0 cuda-kit log
  contains 'No space left'
  echo 'not C' >bad.c
  run -1 cuda-kit build bad.c
  touch -d '1 second' .cuda-kit/build/last-failure.out
  run -0 cuda-kit explain
  contains 'reading .cuda-kit/build/last-failure.out'
  cuda-kit cancel "$job"
}

@test "the list calls a cancelled job cancelled, also if the kit did not submit it" {
  use_site_of slurm
  by_hand=$(sbatch --parsable --hold --wrap true)
  scancel "$by_hand"
  run -0 cuda-kit status
  grep -E "^$by_hand +wrap +cancelled " <<<"$output"
}

@test "a job that Slurm has forgotten was cancelled, or ran out of time, if its log says so" {
  use_site_of slurm
  mkdir logs
  for job in '99999991 ***' '99999992 DUE TO TIME LIMIT ***'; do
    printf '%s\n' 'SCHEDULER = slurm' 'STARTED = 2027-01-01T00:00:00+0000' >"logs/a.${job%% *}.record"
    echo "slurmstepd: error: *** JOB 9 ON node1 CANCELLED AT 2027-01-01T00:01:00 ${job#* }" >"logs/a.${job%% *}.out"
  done
  [[ $(cuda-kit status 99999991) == *'(a): cancelled'* ]]
  [[ $(cuda-kit status 99999992) == *'(a): failed (TIMEOUT)'* ]]
}
