# Reads a job's log, and prints the cause of its failure.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# An explanation says this whenever a job has passed in spite of an error. run looks for it.
SCRIPT_GOES_ON='script goes on after a command has failed'
EARLIER_HEADING='Earlier in the log, and perhaps the first cause:'
SHORT_LOG_BYTES=1500

# What is known of the job that is being explained. Any of these may be empty.
#   log, error_log      its files
#   id, phase, state    as scheduler_tasks gives them
#   report              the scheduler's account of it
#   first_line          where its last attempt starts in the log
#   status              the exit status that the log gives
#   suspects, ending    the lines that the catalogue may know, and the last lines
#   findings            what fault-rank.awk prints
#   outcome             failed, unknown, well, or in words how it did not fail
failure=()

quote_lines() { printable | sed '/^ *$/d; s/^ */  > /'; }

# lines_marked MARK: prints the text of those findings.
lines_marked() {
  if has_mark "$1"; then sed -n "s/ *\$//; s/^$1 [^ ]* //p" <<<"${failure[findings]}"; fi
}

# The first finding is always `ending`, so any other mark follows a line end.
has_mark() { [[ ${failure[findings]} == *$'\n'"$1 "* ]]; }

# print_section HEADING LINES [SHOWN]: prints each line once, but for those already shown.
# With no line, it prints no heading either.
print_section() {
  local heading=$1 lines=$2 shown=${3-}
  if [[ -z $lines ]]; then return; fi
  lines=$(quote_lines <<<"$lines" | grep -vxF -e "$(quote_lines <<<"$shown")" | awk '!seen[$0]++') ||
    return 0
  printf '%s\n' "$heading" "$lines"
}

last_attempt() {
  if ((${failure[first_line]} == 1)); then
    job_output "${failure[log]}"
  else
    job_output "${failure[log]}" | tail -n "+${failure[first_line]}"
  fi
}

log_text() {
  last_attempt
  echo
  job_report "${failure[log]}"
  if [[ -n ${failure[error_log]} ]]; then cat <"${failure[error_log]}"; fi
}

last_lines_of_logs() {
  if has_report "${failure[log]}"; then job_report "${failure[log]}" | last_lines; fi
  last_attempt | last_lines
  if [[ -n ${failure[error_log]} ]]; then last_lines <"${failure[error_log]}"; fi
}

read_failed_log() {
  failure[first_line]=$(last_attempt_start "${failure[log]}")
  failure[status]=$(log_status "${failure[log]}")
  # To filter a short log would take longer than to hold the rules against all of it.
  if (($(log_text 2>/dev/null | head -c "$SHORT_LOG_BYTES" | wc -c) < SHORT_LOG_BYTES)); then
    failure[suspects]=$(log_text | short_lines | clean_lines)
  else
    failure[suspects]=$(log_text | suspect_lines)
  fi
  failure[ending]=$(last_lines_of_logs)
}

all_lines() {
  printf '%s\n' "${failure[suspects]}" "${failure[ending]}"
  if [[ -n ${failure[report]} ]]; then printf '%s\n' "${failure[report]}"; fi
}

# The script that is kept beside the log tells.
is_users_command() { grep -qsF "$OWN_ENVIRONMENT_COMMENT" "${failure[log]%%?(_+([0-9])).out}.sh"; }

installed_scheduler() {
  local name
  for name in "${schedulers[@]}"; do
    use_scheduler "$name"
    if scheduler_is_here; then
      echo "$name"
      return
    fi
  done
}

# With no record, only the log tells which scheduler's advice fits, and whether the kit's does.
guess_job_from_log() {
  local scheduler subject lines=${failure[suspects]}$'\n'${failure[ending]}
  if [[ -z ${setting[SCHEDULER]-} ]]; then
    scheduler=$(sole_scheduler_in "$lines")
    set_setting SCHEDULER "${scheduler:-$(installed_scheduler)}" 'the log'
  fi
  subject=$(invocation_subject)
  if [[ $subject != ?(by-hand) || ${invocation[command]} != @(explain|status|log|'') ]]; then return; fi
  if [[ $lines == *'cuda-kit: '*' exited with status '* ]] && ! is_users_command; then return; fi
  # In a folder of the user's own, the kit has no program to suggest.
  if [[ $subject == by-hand || -n $outputs || $lines =~ Traceback\ \(|[a-z]Error:\ |site-packages ]]; then
    invocation[subject]=script
  else
    invocation[subject]=unknown
  fi
}

known_outcome() {
  local phase=${failure[phase]} status=${failure[status]}
  if [[ $phase == running ]]; then
    echo 'the job is still running'
  elif [[ $status == 77 && $phase != pending ]] && ! is_users_command; then
    echo 'the program was skipped, since it cannot run here (status 77)'
  elif [[ $phase == @(pending|failed) || ${status:-0} != 0 ]]; then
    echo failed
  elif [[ $status == 0 || $phase == succeeded ]]; then
    echo 'the job succeeded'
  else
    echo unknown
  fi
}

print_heading() {
  local about=${failure[id]:+job ${failure[id]}${failure[state]:+ is ${failure[state]}}}
  if [[ -n ${failure[log]} ]]; then about+="${about:+; }reading $(short_path "${failure[log]}")"; fi
  if [[ -n ${failure[error_log]} ]]; then about+=" and $(short_path "${failure[error_log]}")"; fi
  printable <<<"cuda-kit: $about"
}

# print_explanation LOG [ERROR_LOG ID PHASE STATE REPORT]: any may be empty.
print_explanation() {
  local outcome
  failure=([log]="$1" [error_log]="${2-}" [id]="${3-}" [phase]="${4-}" [state]="${5-}")
  failure+=([report]="${6-}" [status]='' [suspects]='' [ending]='')
  if [[ -n ${failure[log]} ]]; then read_failed_log; fi
  guess_job_from_log
  print_heading
  failure[findings]=$(all_lines | rank_faults "$(known_outcome)")
  read -r _ outcome <<<"${failure[findings]}"
  failure[outcome]=$outcome

  if has_mark certain; then
    print_cause
  elif [[ $outcome == 'the job succeeded' ]] && has_mark stray; then
    print_section "The status of the job is 0. But a $SCRIPT_GOES_ON, and this looks like an error:" \
      "$(lines_marked stray)"
    echo 'To make the job stop there, put the line  set -e  before the commands of its script.'
  elif [[ $outcome != @(failed|unknown|well) ]]; then
    echo "No fault found: $outcome."
  else
    print_without_cause
  fi
}

# Prints the first certain kind, and the lines of any others.
print_cause() {
  local kind line cuda description shown
  read -r _ kind line < <(grep -a '^certain ' <<<"${failure[findings]}")
  # What the scheduler reports, such as that it has lost the log, is no command's failure.
  if [[ ${failure[outcome]} != @(failed|unknown) && ${failure[report]} != *"$line"* ]]; then
    echo "A $SCRIPT_GOES_ON. This job continued after the following error:"
  fi
  cuda=$(lines_marked cuda)
  description=$(describe_fault "$kind" "$line${cuda:+ $cuda}" "$(all_lines)")
  shown=$line$'\n'$(lines_marked support)
  print_section "${description%%$'\n'*}" "$shown"
  name_cuda_error "$shown"
  echo "${description#*$'\n'}"
  print_section "$EARLIER_HEADING" "$(lines_marked earlier)" "$shown"
  print_section 'Later in the log, perhaps as a result:' \
    "$(lines_marked certain | sed -n 1,4p && lines_marked later)" "$shown"
}

# name_cuda_error SHOWN: says what a CUDA error is, unless the lines that are shown have its text.
name_cuda_error() {
  local cuda
  cuda=$(lines_marked cuda)
  if [[ -n $cuda && $1 != *"${cuda#*: }"* ]]; then echo "  That is $cuda."; fi
}
