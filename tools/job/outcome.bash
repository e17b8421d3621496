# Works out how the job ended, adds that to its record, and says what the job used.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# task_outcome TASK PHASE STATE: prints  TASK STATUS STATE.  STATUS is - if it is not known.
task_outcome() {
  local task=$1 phase=$2 state=$3 log=$log_dir/${job[name]}.$1.out status=''
  if is_this_jobs_log "$log"; then status=$(log_status "$log"); fi
  if [[ -z $status ]]; then
    log=$(short_path "$log")
    warn "job $task ended (${state:-the scheduler no longer knows it}) with no verdict in $log"
  elif [[ $status == 0 && $phase == failed ]]; then
    warn "job $task ended as $state"
    status=-
  fi
  echo "$task ${status:--} $state"
}

# verdict_for STATUS STATE: prints passed, skipped, failed or unknown.
verdict_for() {
  local status=$1 state=$2
  if [[ $status == 0 ]]; then
    echo passed
  elif [[ $status == 77 && ${job[kind]} == program ]]; then
    echo skipped
  elif [[ $status == - && -z $state ]] && is_own_script; then
    echo unknown
  else
    echo failed
  fi
}

# Sets ${job[outcomes]} to a row  TASK VERDICT STATUS STATE  for each task. Sets ${job[status]}
# and ${job[verdict]} to those of the first task that failed, or else of any that did not pass.
judge_job() {
  local task phase state status verdict find_outcome=task_outcome
  if is_own_script; then find_outcome=own_script_outcome; fi
  job[outcomes]='' job[status]=0 job[verdict]=passed
  while read -r task phase state _; do
    read -r task status state <<<"$("$find_outcome" "$task" "$phase" "$state")"
    verdict=$(verdict_for "$status" "$state")
    job[outcomes]+="$task $verdict $status $state"$'\n'
    if [[ $verdict != passed && ${job[verdict]} != failed ]]; then
      job[verdict]=$verdict
      job[status]=${status/-/1}
    fi
    if is_array_job; then record "TASK_${task#*_}_VERDICT" "$verdict"; fi
  done < <(tasks_in_order)
  if is_own_script; then record LOG "$(list_job_logs)"; fi
  record STATE "${job[state]}"
  record VERDICT "${job[verdict]}"
}

# table_row TASK VERDICT STATUS STATE LOG
table_row() {
  local row
  printf -v row '%-6s %-8s %-7s %-14s %s' "$@"
  printf '%s\n' "${row%%+( )}"
}

# For an array, prints a row for each task, and the totals.
print_task_table() {
  local task verdict status state offset stem='' totals
  local -A count=([passed]=0 [failed]=0)
  if ! is_array_job; then return; fi
  if ! is_own_script; then stem=$(short_path "$log_dir/${job[name]}"); fi
  offset=$(array_offset)
  echo
  table_row task verdict status state "${stem:+log}"
  while read -r task verdict status state; do
    count[$verdict]=$((${count[$verdict]-0} + 1))
    table_row $((${task#*_} - offset)) "${verdict/failed/FAILED}" "$status" "${state:--}" \
      "${stem:+$stem.$task.out}"
  done <<<"${job[outcomes]%$'\n'}"
  totals="${count[passed]} passed, ${count[failed]} failed"
  for verdict in skipped unknown; do totals+=${count[$verdict]:+, ${count[$verdict]} $verdict}; done
  printf '%s\n\n' "$totals"
}

# time_in_words SECONDS MINUTES_ASKED: a - stands for a figure that is not known.
time_in_words() {
  local seconds=$1 minutes=$2 text="$1 s"
  if [[ $seconds == - ]]; then return; fi
  if ((seconds >= 120)); then text="$(((seconds + 59) / 60)) min"; fi
  if [[ $minutes != - ]]; then text+=" of the $minutes min asked for"; fi
  echo "$text"
}

# memory_in_words MB_USED MB_ASKED: a scheduler samples memory, so its figure is a lower bound.
memory_in_words() {
  local used=$1 asked=''
  if [[ $2 != - ]]; then asked="$(as_size "$2") asked for"; fi
  if [[ $used == - ]]; then
    echo "the scheduler has no figure for its memory${asked:+ ($asked)}"
  else
    echo "at least $(as_size "$used") of memory${asked:+, of the $asked}"
  fi
}

report_usage() {
  local seconds minutes used asked subject="job ${job[id]}" time
  read -r seconds minutes used asked < <(list_job_logs | scheduler_usage "${job[id]}") || return 0
  if [[ $seconds != - ]]; then record SECONDS_USED "$seconds"; fi
  if [[ $used != - ]]; then record MEMORY_USED "$(as_size "$used")"; fi
  if ! is_own_script; then
    if [[ $minutes == - ]]; then minutes=${setting[MINUTES]:--}; fi
    if [[ $asked == - ]]; then asked=$(memory_asked); fi
  fi
  if is_array_job; then subject="the largest task of $subject"; fi
  time=$(time_in_words "$seconds" "$minutes")
  if [[ -n $time || $used != - ]]; then
    say "$subject used ${time:+$time; }$(memory_in_words "$used" "$asked")"
  fi
}
