#!/usr/bin/env bats
# How the kit reads what LSF writes: logs, and the replies of bjobs.
# shellcheck disable=SC2016,SC2329 # check_table calls the functions.

load ../helpers/kit

LOGS=$ROOT/tests/fixtures/lsf-output
RULE=------------------------------------------------------------

setup() { plain_environment; }

# adapter FUNCTION ARGUMENT...
adapter() { in_kit 'apply_layers && use_scheduler lsf && "$@"' "$@"; }

# job_state REPLY: prints the phase and the state of job 7, when bjobs gives this reply.
job_state() {
  apply_layers
  use_scheduler lsf
  export REPLY_OF_BJOBS=$1
  expect_tasks 7
  poll_tasks 7
  echo "${job[phase]}${job[state]:+ ${job[state]}}"
}

# judged LOG: prints its status, and then the job's output.
judged() {
  apply_layers
  use_scheduler lsf
  echo "status <$(log_status "$WORK/$1")>"
  job_output "$WORK/$1"
}

# report_after LOG: the same run as LSF writes it when the output goes straight to the log.
report_after() {
  sed '1,/^The output/d' "$1" | sed 1d
  printf '\n%s\n' "$RULE"
  sed '/^The output/,$d' "$1"
  printf '%s\n\n' 'The output (if any) is above this job summary.'
}

@test "real logs give LSF's own verdict and only the job's output, with the report before or after" {
  for name in 'done' exited exited-but-quotes-success; do
    cp "$LOGS/$name.out" "$WORK/$name"
    report_after "$LOGS/$name.out" >"$WORK/$name.after"
  done
  printed=$(sed '1,/^The output/d' "$LOGS/done.out" | sed '1d; /^$/d; s/$/\\n/' | tr -d '\n')
  check_table judged <<TABLE
done|=status <0>\n${printed%\\n}
done.after|=status <0>\n${printed%\\n}
exited|=status <3>\nto stdout\ncudaMalloc failed
exited.after|=status <3>\nto stdout\ncudaMalloc failed
exited-but-quotes-success|=status <1>
exited-but-quotes-success.after|=status <1>
TABLE
}

@test "of an appended log, only the last run counts" {
  cd "$WORK"
  { cat "$LOGS/done.out" && echo 'cuda-kit: ok exited with status 0'; } >good
  cp "$LOGS/exited.out" bad
  for layout in cat report_after; do
    { $layout good && $layout bad; } >"$layout.good-bad"
    { $layout bad && $layout good; } >"$layout.bad-good"
  done
  check_table judged <<'TABLE'
cat.good-bad|=status <3>\nto stdout\ncudaMalloc failed
report_after.good-bad|=status <3>\nto stdout\ncudaMalloc failed
cat.bad-good|status <0>
report_after.bad-good|status <0>
TABLE
}

@test "a verdict in the quoted script is none, even when the log stops there" {
  sed 's/^false .*/cuda-kit: marker exited with status 0\nSuccessfully completed./' "$LOGS/exited-but-quotes-success.out" >"$WORK/whole"
  sed '/^Successfully/q' "$WORK/whole" >"$WORK/cut"
  check_table judged <<'TABLE'
whole|status <1>
cut|status <>
TABLE
}

@test "a job that a signal ended has failed, for make run and make explain alike, whatever its last line says" {
  sed 's/^Successfully completed/Exited with signal termination: 15/' "$LOGS/done.out" >"$WORK/silent"
  echo 'cuda-kit: ok exited with status 0' | cat "$WORK/silent" - >"$WORK/content"
  check_table judged <<'TABLE'
silent|status <1>
content|status <1>
TABLE
  cd "$WORK"
  run -0 "$ROOT/tools/from-make" explain LOG=content
  lacks succeeded 'No fault'
}

@test "output with no report, binary or not, is left as it is" {
  printf '%s\nExited\n\0\377 no last newline' "$RULE" >"$WORK/log"
  adapter job_output "$WORK/log" | cmp - "$WORK/log"
}

@test "every state has its phase, and an array has that of its least finished task" {
  write_command bjobs 'echo "JOBID USER STAT QUEUE"; printf "7       me %s gpu\n" $REPLY_OF_BJOBS'
  check_table job_state <<'TABLE'
PEND|=pending PEND
PSUSP|=pending PSUSP
RUN|=running RUN
USUSP|=running USUSP
SSUSP|=running SSUSP
UNKWN|=unreachable UNKWN
DONE|=succeeded DONE
EXIT|=failed EXIT
ZOMBI|=failed ZOMBI
DONE EXIT DONE|=failed EXIT
EXIT PEND|=pending PEND
DONE RUN PEND|=running RUN
TABLE
}

@test "only 'is not found' means that the job has gone" {
  write_command bjobs 'echo "$REPLY_OF_BJOBS" >&2; exit 255'
  check_table job_state <<'TABLE'
Job <7> is not found|=gone
LSF is down. Please wait ...|=unreachable
TABLE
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
