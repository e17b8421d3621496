# A user's own job script, which is submitted unchanged. It prints no verdict line, so its verdict
# is the scheduler's.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The logs that the script's directives name. They may have the scheduler's patterns, such as %j.
logs_in_directives=()

expect_own_logs() { logs_in_directives=("$@"); }

# submit_own_script FILE [LOG...]: the logs are those that its directives name.
submit_own_script() {
  local script=$1 logs=() log arguments='' advice default_log
  if ((${#last_words[@]} > 0)); then
    arguments=$(as_typed "${last_words[@]}")
  elif is_typed ARGS; then
    arguments=${setting[ARGS]}
  fi
  advice=$(scheduler_says no-arguments)
  if [[ -n $advice && -n $arguments ]]; then
    die "$(scheduler_says title) cannot give a script arguments" "$advice"
  fi
  default_log=$(scheduler_says default-log)
  if (($# == 1)) && [[ -n $default_log ]]; then
    set -- "$script" "$default_log" "${default_log/./_%a.}"
  fi
  for log in "${@:2}"; do
    if [[ $log == /* ]]; then logs+=("$log"); else logs+=("$project_dir/$log"); fi
  done
  # No setting reaches this job, so the record must not list any.
  reset_job_settings
  job[name]=${setting[PROG]} job[made_by]=${invocation[command]}
  submit_own_script_as "$script" "$script" "$arguments" "${logs[@]}"
}

# submit_own_script_as NAME FILE ARGUMENTS [LOG...]: FILE is the script that the user calls NAME, or
# a copy of it. ARGUMENTS are quoted as for a shell.
submit_own_script_as() {
  local name=$1 file=$2 arguments=$3 log words=("${last_words[@]}")
  expect_own_logs "${@:4}"
  if ((${#words[@]} == 0)) && [[ -n $arguments ]]; then
    mapfile -t words < <(text_query words "$arguments")
  fi
  record SCRIPT "$name"
  record SCRIPT_ARGUMENTS "$arguments"
  for log in "${logs_in_directives[@]}"; do record LOG_PATTERN "$log"; done
  record MODULES "${LOADEDMODULES-}"
  record_commit "$name"
  note_old_files "${logs_in_directives[@]}"
  submit_and_record "$file" scheduler_submit_unchanged "${job[name]}" "$file" "${words[@]}"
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
    if (($# == 0)) && [[ ${job[phase]} == @(gone|unreachable) ]]; then logs_of_forgotten_job; fi
    if [[ ${job[phase]} != @(expected|unreachable) ]]; then
      scheduler_logs "${job[only]-${job[id]}}" | tr '\t' '\n'
    fi
  } | awk 'NF && !seen[$0]++' | without_devices
}

# Passes on the paths on standard input, but not those of devices.
without_devices() {
  local path
  while IFS= read -r path; do
    if ! is_device_path "$path"; then printf '%s\n' "$path"; fi
  done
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
    elif [[ $log == *%* ]]; then
      logs_with_pattern "$log"
    fi
  done
}

# logs_with_pattern PATH: prints the job's files that fit a scheduler's pattern, such as out.%j
logs_with_pattern() {
  local pattern=${1//[][*?()\\]/?} only=${job[only]-} task='+([0-9])'
  if [[ -n $only ]]; then task=${only#*_}; fi
  pattern=${pattern//%*([0-9])[jJA]/*(0)${job[id]}}
  pattern=${pattern//%*([0-9])[aI]/*(0)$task}
  compgen -G "${pattern//%*([0-9])[A-Za-z]/*}" | sort -V || true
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
    warn "the scheduler has forgotten job $task, so it is not known how the job ended"
  fi
  echo "$status $state"
}
