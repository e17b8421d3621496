# A user's own job script, which is submitted unchanged. It prints no verdict line, so its verdict
# is the scheduler's.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The logs that the script's directives name.
logs_in_directives=()

# submit_own_script FILE [LOG...]: the logs are those that its directives name.
submit_own_script() {
  local script=$1 arguments=("${last_words[@]}") advice
  logs_in_directives=("${@:2}")
  if ((${#arguments[@]} == 0)) && is_typed ARGS; then
    mapfile -t arguments < <(text_query words "${setting[ARGS]}")
  fi
  advice=$(scheduler_says no-arguments)
  if [[ -n $advice ]] && ((${#arguments[@]} > 0)); then
    die "$(scheduler_says title) cannot give a script arguments" "$advice"
  fi
  # No setting reaches this job, so the record must not list any.
  reset_job_settings
  job[name]=${setting[PROG]}
  record MODULES "${LOADEDMODULES-}"
  record_commit "$script"
  note_old_files "${logs_in_directives[@]}"
  submit_and_record "$script" scheduler_submit_unchanged "${job[name]}" "$script" "${arguments[@]}"
}

reset_job_settings() {
  local key
  for key in "${setting_names[@]}"; do
    if [[ $key != @(SITE|SCHEDULER|PROG|LOG_DIR|POLL_MINUTES) ]]; then reset_settings "$key"; fi
  done
}

# own_script_logs [KNOWN_LOG...]: prints those, and any more that the scheduler names.
own_script_logs() {
  {
    printf '%s\n' "$@"
    if (($# == 0)) && [[ ${job[phase]} == gone ]]; then logs_of_forgotten_job; fi
    if [[ ${job[phase]} != expected ]]; then scheduler_logs "${job[id]}" | tr '\t' '\n'; fi
  } | awk 'NF && !/^\/dev\// && !seen[$0]++'
}

# For a job that the scheduler forgot before it could be asked.
logs_of_forgotten_job() {
  local log
  for log in "${logs_in_directives[@]}"; do
    # In a folder, the logs are named after the job's id.
    if [[ -d $log ]]; then
      printf '%s\n' "${log%/}/${job[id]}"[.[]*
    elif is_this_jobs_log "$log"; then
      printf '%s\n' "$log"
    fi
  done
}

# own_script_outcome TASK PHASE STATE: as task_outcome.
own_script_outcome() {
  local task=$1 phase=$2 state=$3 status=- report='' log
  if [[ $phase != succeeded ]]; then report=$(scheduler_report "$task"); fi
  # The scheduler's archive may still know a job that its queue has forgotten.
  if [[ $phase == gone && $report == @(succeeded|failed)\ * ]]; then
    read -r phase state _ <<<"$report"
  fi
  # So may a report in the log.
  log=$(list_job_logs | sed -n 1p)
  if [[ $phase == gone && -f $log ]] && ! is_array_job; then
    read -r status _ < <(scheduler_log_parts "$log") || status=-
  fi
  if [[ $phase == succeeded ]]; then
    status=0
  elif [[ $report =~ $(scheduler_says exit-status)\ ?([1-9][0-9]*) ]]; then
    if ((BASH_REMATCH[1] < 256)); then status=${BASH_REMATCH[1]}; fi
  fi
  if [[ $phase == gone && $status == - ]]; then
    warn "the scheduler has forgotten job $task, so it is not known how that ended"
  fi
  echo "$task $status $state"
}
