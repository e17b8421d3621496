# Cancels the job that was submitted or opened.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# cancel_job ID: ID may name one task. Sets ${job[cancel_news]} to what became of the job.
# Ask the scheduler how the job stands first. It fails if the job may still run.
cancel_job() {
  local id=$1
  if job_has_ended; then
    job[cancel_news]="job $id had already ended${job[state]:+, as ${job[state]}},"
    job[cancel_news]+=' so there was nothing to cancel'
  elif scheduler_cancel "$(id_for_scheduler "$id")"; then
    # The tasks that had already ended keep their own verdicts.
    judge_ended_tasks 2>/dev/null
    if [[ $id == *_* ]]; then
      record "TASK_${id#*_}_CANCELLED" "$(timestamp)"
    else
      record_cancellation
    fi
    job[cancel_news]="cancelled job $id"
    if [[ ${job[phase]} == pending ]] && ! is_array_job; then
      job[cancel_news]+=', which was still waiting'
    fi
  else
    job[cancel_news]="could not cancel job $id, so it may still run."
    job[cancel_news]+=" Later, type:  $(suggest_for_job cancel "$id")"
    return 1
  fi
}

# A verdict no longer counts once a CANCELLED line follows it. So the next command judges the job
# again, and finds how each task has ended.
record_cancellation() {
  record VERDICT cancelled
  record CANCELLED "$(timestamp)"
}

# For Ctrl-C.
cancel_and_exit() {
  trap '' INT TERM HUP
  # A trap that interrupts `IFS= read` is left with that IFS.
  local IFS=$' \t\n'
  set_timeouts 3
  poll_tasks "${job[id]}"
  set_timeouts 20
  cancel_job "${job[id]}" || true
  show_rest_of_output || true
  warn "${job[cancel_news]}"
  exit 130
}

# leave_job STATUS: the job goes on, as when a login node is shut down or a connection drops.
leave_job() {
  local status=$1
  trap '' INT TERM HUP
  # The terminal may be gone.
  set +e
  end_output_line
  warn "no longer watching job ${job[id]}, which has not been cancelled"
  say_how_to_come_back >&2
  exit "$status"
}

say_how_to_come_back() {
  echo "To see its status:  $(suggest_for_job status "${job[id]}")"
  echo "To follow its log:  $(suggest_for_job log "${job[id]}")"
  echo "To cancel it:       $(suggest_for_job cancel "${job[id]}")"
}
