#!/usr/bin/env bats
# How the kit reads what LSF writes: logs, and the replies of bjobs.

load ../helpers/kit

LOGS=$ROOT/tests/fixtures/lsf-output
RULE=------------------------------------------------------------

setup() { plain_environment; }

# adapter FUNCTION ARGUMENT...
adapter() { in_kit 'apply_layers && use_scheduler lsf && "$@"' "$@"; }

job_state() { adapter eval 'expect_tasks 7 && poll_tasks 7'; }

# report_after LOG: the same run as LSF writes it when the output goes straight to the log.
report_after() {
  sed '1,/^The output/d' "$1" | sed 1d
  printf '\n%s\n' "$RULE"
  sed '/^The output/,$d' "$1"
  printf '%s\n\n' 'The output (if any) is above this job summary.'
}

@test "real logs give LSF's own verdict and only the job's output, with the report before or after" {
  while read -r name verdict first_line; do
    report_after "$LOGS/$name.out" >"$WORK/after.out"
    for log in "$LOGS/$name.out" "$WORK/after.out"; do
      run -0 adapter log_status "$log"
      [ "$output" = "$verdict" ]
      run -0 adapter job_output "$log"
      [ "${lines[0]-}" = "$first_line" ]
      lacks '#BSUB' Sender "$RULE" 'if any'
    done
  done <<'LOGS'
done 0 array sum is correct
exited 3 to stdout
exited-but-quotes-success 1
LOGS
}

@test "of an appended log, only the last run counts" {
  { cat "$LOGS/done.out" && echo 'cuda-kit: ok exited with status 0'; } >"$WORK/good"
  cp "$LOGS/exited.out" "$WORK/bad"
  for layout in cat report_after; do
    { $layout "$WORK/good" && $layout "$WORK/bad"; } >"$WORK/log"
    run -0 adapter log_status "$WORK/log"
    [ "$output" = 3 ]
    run -0 adapter job_output "$WORK/log"
    [ "$output" = $'to stdout\ncudaMalloc failed' ]
    { $layout "$WORK/bad" && $layout "$WORK/good"; } >"$WORK/log"
    run -0 adapter log_status "$WORK/log"
    [ "$output" = 0 ]
  done
}

@test "a verdict in the quoted script is none, even when the log stops there" {
  sed 's/^false .*/cuda-kit: marker exited with status 0\nSuccessfully completed./' "$LOGS/exited-but-quotes-success.out" >"$WORK/log"
  run -0 adapter log_status "$WORK/log"
  [ "$output" = 1 ]
  sed -i '/^Successfully/q' "$WORK/log"
  run -0 adapter log_status "$WORK/log"
  [ -z "$output" ]
}

@test "a job that a signal ended has failed, for make run and make explain alike, whatever its last line says" {
  sed 's/^Successfully completed/Exited with signal termination: 15/' "$LOGS/done.out" >"$WORK/log"
  for line in '' 'cuda-kit: ok exited with status 0'; do
    echo "$line" >>"$WORK/log"
    run -0 adapter log_status "$WORK/log"
    [ "$output" = 1 ]
    run -0 "$ROOT/tools/from-make" explain "LOG=$WORK/log"
    lacks succeeded 'No fault'
  done
}

@test "output with no report, binary or not, is left as it is" {
  printf '%s\nExited\n\0\377 no last newline' "$RULE" >"$WORK/log"
  adapter job_output "$WORK/log" | cmp - "$WORK/log"
}

@test "every state has its phase, and an array has that of its least finished task" {
  # shellcheck disable=SC2016
  write_command bjobs 'echo "JOBID USER STAT QUEUE"; for state in ${STATES//,/ }; do echo "7       me $state gpu"; done'
  while read -r states expected; do
    STATES=$states run -0 job_state
    [ "$output" = "$expected" ] || fail "$states gave $output"
  done <<'STATES'
PEND pending PEND
PSUSP pending PSUSP
RUN running RUN
USUSP running USUSP
SSUSP running SSUSP
UNKWN unreachable UNKWN
DONE succeeded DONE
EXIT failed EXIT
ZOMBI failed ZOMBI
DONE,EXIT,DONE failed EXIT
EXIT,PEND pending PEND
DONE,RUN,PEND running RUN
STATES
}

@test "only 'is not found' means that the job has gone" {
  write_command bjobs 'echo "Job <7> is not found" >&2; exit 255'
  run -0 job_state
  [ "$output" = gone ]
  write_command bjobs 'echo "LSF is down. Please wait ..." >&2; exit 255'
  run -0 job_state
  [ "$output" = unreachable ]
}

@test "a job's log and its error file are read from bjobs -l" {
  write_command bjobs 'printf "%s\n" "Job <7[2]>, User <me>, Status <EXIT>" \
    "Mon Jan  5 10:00:00: Submitted from host <login>, CWD </w>, Output File <o.%J>, Error File (overwrite) </e/%J.%I>;" \
    "Mon Jan  5 10:00:01: Started on <node1>;"'
  run -0 adapter scheduler_logs 7
  [[ $output == $'/w/o.7\t/e/7.2' ]]
}

@test "a relative log lies in the Specified CWD, however bjobs indents its lines" {
  for indent in 21 26; do
    write_command bjobs "printf '%s\n%${indent}s%s\n%s\n' 'Job <7>, User <me>, Status <EXIT>
Mon Jan  5 10:00:00: Submitted from host <login>, CWD </w>, Specified CWD <\$HOME/ru' '' 'n>, Output File <o.%J>;' \\
      'Mon Jan  5 10:00:01: Started on <node1>;'"
    run -0 adapter scheduler_logs 7
    [[ $output == "$HOME/run/o.7"$'\t' ]]
  done
}
