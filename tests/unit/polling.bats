#!/usr/bin/env bats
# How often the kit asks the scheduler about a job that waits.
# shellcheck disable=SC2329 # check_table and the kit call the functions.

load ../helpers/kit

# questions SECONDS [SETTING...]: prints the second of each question, in a wait that takes no real time.
questions() {
  local last_second=$1
  read_command_line "${@:2}"
  apply_layers
  use_scheduler pbs
  sleep() { ((${watch[now]} < last_second * 10)) || exit 0; }
  look_at_logs() { :; }
  report_state() { :; }
  poll_job() {
    printf '%s ' $((${watch[now]} / 10))
    job[phase]=pending watch[last_answer]=${watch[now]}
  }
  wait_for_job :
}

@test "the pauses grow to a minute, or after the first few questions to POLL_MINUTES" {
  check_table questions <<'TABLE'
200|=1 4 13 40 100 160\x20
700|POLL_MINUTES=10|=1 4 13 613\x20
TABLE
}

# state_lines SHOWN_LOG STATE...: prints what is said as a running job goes through these states.
state_lines() {
  last_shown_log=$1
  watch=([last_phase]='' [shown]='' [reason]='')
  job+=([id]=7 [phase]=running [reason]='')
  for state in "${@:2}"; do
    job[state]=$state
    report_state :
  done | xargs
}

@test "the news that a job has started does not cut into its output" {
  check_table state_lines <<'TABLE'
|RUNNING|=cuda-kit: job 7: RUNNING
a.out|RUNNING|SUSPENDED|=cuda-kit: job 7: SUSPENDED
a.out|SUSPENDED|=cuda-kit: job 7: SUSPENDED
TABLE
}
