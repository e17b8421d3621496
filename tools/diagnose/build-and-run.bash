# The steps of a build and of a job, each followed by an explanation if it fails.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What the last failed build or submission printed, for make explain.
last_failure_file() { echo "${outputs}build/last-failure.out"; }

# keep_failure FILE: prints the path under which it is kept.
keep_failure() {
  local file=$1
  if (write_output "$(last_failure_file)" <"$file") 2>/dev/null; then file=$(last_failure_file); fi
  printf '%s\n' "$file"
}

# Call it after build_programs or build_for_job. If the build has failed, it explains why.
report_build() {
  local file
  warn_of_rebuilt_binaries
  if build_succeeded; then
    remove_output "$(last_failure_file)"
    return
  fi
  if compgen -G "${outputs}jobs/*.sh" >/dev/null; then
    warn 'until a build succeeds, a job script may run the old program from an earlier build'
  fi
  build_result errors >"$scratch/build-errors"
  file=$(keep_failure "$scratch/build-errors")
  # The kit's own refusal has already said it all.
  if ! has_refused; then (explain_log "$file") >&2 || true; fi
}

# report_own_build STATUS ERRORS_FILE: for the user's own build command.
report_own_build() {
  local status=$1 errors=$2 file kind
  if ((status == 0)); then
    remove_output "$(last_failure_file)"
    return
  fi
  file=$(keep_failure "$errors")
  warn "the build command failed, with status $status"
  kind=$(name_fault <"$file")
  if [[ -n $kind ]]; then describe_fault "$kind" "$(suspect_lines <"$file")" >&2; fi
}

# Call it after a build. If the build has failed, it explains why and exits.
require_good_build() {
  report_build
  build_succeeded || exit 1
}

# prepare_for_job NAME...: as build_for_job, but the first name may be the user's EXECUTABLE.
prepare_for_job() {
  if is_executable "$1"; then
    job[kind]=executable
    note_modules_of_executable
    record_executable "${option[EXECUTABLE]}"
    shift
  fi
  if (($# == 0)); then return; fi
  build_for_job "$@"
  require_good_build
}

# Call it after a submission. If the scheduler has refused the job, it explains why and exits.
require_submitted() {
  if was_submitted; then return; fi
  # The catalogue knows this line, whatever the site's own words are.
  echo 'cuda-kit: the submission failed' >>"$scratch/submit-errors"
  (explain_log "$(keep_failure "$scratch/submit-errors")") >&2 || true
  exit 1
}

explain_submitted_job() { (explain_job "${job[id]}") >&2 || true; }

# explain_endless_wait REASON: does nothing if the job may still start.
explain_endless_wait() {
  local reason=$1 refusal
  if ! never_clears "$reason"; then return; fi
  explain_submitted_job
  refusal=$(scheduler_says refuses-late)
  if [[ -n ${job[opened]-} ]] || is_detached; then
    warn "job ${job[id]} will not start as it is" \
      "To cancel it:  $(suggest_for_job cancel "${job[id]}")"
    return
  fi
  if [[ -n $refusal && $reason == "$refusal"* ]] && scheduler_cancel "${job[id]}"; then
    record_cancellation
    die "job ${job[id]} could never run, so it has been cancelled"
  fi
  warn "job ${job[id]} will not start as it is; Ctrl-C cancels it"
}

# Shows the submitted job's output as it comes, and then how the job ended.
watch_job() {
  require_submitted
  wait_for_job explain_endless_wait follow
  show_rest_of_output
  judge_job
  print_task_table
  record_scheduler_usage
  summarise usage
}

# run_job NAME COMMAND: submits the job. Exits unless it has passed, or is left in the queue.
run_job() {
  submit_job "$@"
  follow_or_leave_job
}

# run_own_script FILE [LOG...]: the same for a user's own script. See submit_own_script.
run_own_script() {
  submit_own_script "$@"
  follow_or_leave_job
}

follow_or_leave_job() {
  if ! is_detached; then
    follow_job
    return
  fi
  require_submitted
  if [[ -z ${job[numbers]} && $(chosen_scheduler) != local ]]; then
    poll_tasks "${job[id]}"
    record_tasks_once
  fi
  say_how_to_come_back
}

# Watches the submitted job. Exits unless it has passed.
follow_job() {
  watch_job
  if is_own_script; then report_own_script; else report_verdict; fi
}

report_verdict() {
  case ${job[verdict]} in
    passed) return 0 ;;
    skipped) warn "${job[name]} was skipped: it cannot run here" ;;
    *) if needs_explanation; then explain_submitted_job; fi ;;
  esac
  if is_array_job && [[ ${job[verdict]} != skipped ]]; then
    warn "to run only the failed tasks again:  $(suggest_for_job rerun "${job[id]}")"
  fi
  exit "${job[status]}"
}

# A finding of the CPU runtime's checker explains itself.
needs_explanation() { ! logs_have '^CPU runtime: .+:[1-9][0-9]*: .* \[[a-z-]+\]$'; }

report_own_script() {
  local log state=${job[state]:+: the scheduler says ${job[state]}}
  log=$(first_job_log)
  if [[ -f $log ]]; then
    log="Its log is $(short_path "$log")"
  else
    log="No log was found${log:+ at $(short_path "$log")}"
  fi
  case ${job[verdict]} in
    passed)
      say "job ${job[id]} succeeded$state. $log"
      warn_of_failed_step
      ;;
    unknown) die "job ${job[id]} has ended, but only its output can show how it went. $log" ;;
    *)
      warn "job ${job[id]} did not succeed$state. $log"
      explain_submitted_job
      exit "${job[status]}"
      ;;
  esac
}

# A script goes on after a command has failed, and its status is that of its last command.
warn_of_failed_step() {
  local explanation
  explanation=$(explain_job "${job[id]}" 2>&1) || true
  if [[ $explanation == *"$SCRIPT_GOES_ON"* ]]; then
    warn 'but a command in the job may have failed:' "${explanation#*$'\n'}"
  fi
}
