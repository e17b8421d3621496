# Works out how a job and its tasks have ended, and adds that to its record.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# By a task's number, or by `job`: what the record says, as known-tasks.awk prints it.
declare -A already_known=()

# task_outcome TASK PHASE STATE ENDING: prints  STATUS STATE.  STATUS is - if it is not known.
# ENDING is what the job itself has noted of its end: see known-tasks.awk.
task_outcome() {
  local task=$1 phase=$2 state=$3 ending=$4 log=$log_dir/${job[name]}.$1.out status=''
  if is_this_jobs_log "$log"; then status=$(log_status "$log"); fi
  # The log may have been deleted since.
  if [[ ! -e $log && -n ${job[opened]-} && $ending == +([0-9]) ]]; then status=$ending; fi
  if [[ -z $status ]]; then
    log=$(short_path "$log")
    warn "job $task ended (${state:-the scheduler no longer knows it}) with no verdict in $log"
  elif [[ $status != 0 ]]; then
    : # The program has failed, and nothing can overrule that.
  elif [[ $phase == failed ]]; then
    warn "job $task ended as $state"
    status=-
  elif [[ $phase == gone && $ending != [-0] ]]; then
    # The verdict line was not the job's own: its program may have run the kit.
    warn "job $task did not reach its end"
    status=-
  elif [[ ${job[made_by]} == sanitize ]] && grep -qsa '^sanitize: the program failed' "$log"; then
    warn "${job[name]} failed in some runs and not in the last, which points to a race" \
      "Look for it:  $(suggest_again sanitize "DEVICE=cpu PROG=${job[name]}")"
    status=-
  fi
  echo "${status:--} $state"
}

# verdict_for STATUS STATE ENDING: prints passed, skipped, cancelled, failed or unknown.
verdict_for() {
  local status=$1 state=$2 ending=$3
  if [[ $status == 0 ]]; then
    echo passed
  elif [[ $status == 77 && ${job[kind]} == program ]]; then
    echo skipped
  elif [[ $state == CANCELLED* ]] || was_cut_short_by_user "$status"; then
    echo cancelled
  elif [[ $status$state$ending == -- ]] && { is_own_script || [[ -n ${job[opened]-} ]]; }; then
    echo unknown
  else
    echo failed
  fi
}

# was_cut_short_by_user STATUS: a status above 128 is that of a signal.
was_cut_short_by_user() {
  local status=$1
  [[ -n ${job[cancelled]} ]] && { [[ $status == - ]] || ((status > 128)); }
}

recall_tasks() {
  local number rest
  already_known=()
  while read -r number rest; do
    already_known[$number]=$rest
  done < <(whole_record | record_awk -f "${kit}tools/job/known-tasks.awk")
  job[cancelled]=$(record_values "${job[record]}" CANCELLED)
}

# True while a log that is written at the job's end may still be on its way.
log_is_late() {
  local task=$1 ending=$2
  [[ -n ${job[opened]-} && $ending == +([0-9]) ]] && has_trait late-log &&
    ! has_report "$log_dir/${job[name]}.$task.out" 2>/dev/null
}

# judge_task TASK PHASE STATE: adds the row  TASK VERDICT STATUS  to ${job[outcomes]}.
judge_task() {
  local task=$1 phase=$2 state=$3 number=job prefix='' known status ending verdict add=record
  local find_outcome=task_outcome
  if [[ $task == *_* ]]; then number=${task#*_} prefix=TASK_${task#*_}_; fi
  read -r known status ending <<<"${already_known[$number]-- - -}"
  if [[ $known != @(-|unknown) ]]; then
    job[outcomes]+="$task $known $status"$'\n'
    return
  fi
  if is_own_script; then find_outcome=own_script_outcome; fi
  if log_is_late "$task" "$ending" && [[ $phase != failed ]]; then
    status=$ending add=record_for_now
  else
    read -r status state <<<"$("$find_outcome" "$task" "$phase" "$state" "$ending")"
  fi
  verdict=$(verdict_for "$status" "$state" "$ending")
  job[outcomes]+="$task $verdict $status"$'\n'
  if [[ $verdict == "$known" ]]; then return; fi
  job[has_news]=yes
  "$add" "${prefix}STATE" "$state"
  "$add" "${prefix}STATUS" "${status#-}"
  if is_sweep; then
    "$add" "${prefix}LAST_LINE" "$(last_output_line "$log_dir/${job[name]}.$task.out")"
  fi
  "$add" "${prefix}VERDICT" "$verdict"
}

# For a job that has not ended: judges the tasks that have. Each other task shows its phase.
judge_ended_tasks() {
  local task phase state
  job[outcomes]='' job[has_news]=''
  if ! is_array_job; then return; fi
  recall_tasks
  while read -r task phase state _; do
    if [[ $phase == @(succeeded|failed|gone) ]]; then
      judge_task "$task" "$phase" "$state"
    elif [[ $phase != expected || ${already_known[${task#*_}]-} != [a-z]* ]]; then
      record_for_now "TASK_${task#*_}_STATE" "$state"
      record_for_now "TASK_${task#*_}_VERDICT" "${phase/expected/unknown}"
    fi
  done < <(tasks_in_order)
}

# The worst verdict among a job's tasks is the job's.
declare -A SEVERITY=([passed]=0 [skipped]=1 [unknown]=2 [cancelled]=3 [failed]=4)

# Sets ${job[verdict]} and ${job[status]} to those of the first of the worst tasks.
judge_job() {
  local task phase state verdict status
  job[outcomes]='' job[has_news]='' job[verdict]=passed job[status]=0
  recall_tasks
  while read -r task phase state _; do
    judge_task "$task" "$phase" "$state"
  done < <(tasks_in_order)
  while read -r task verdict status; do
    if ((${SEVERITY[$verdict]} <= ${SEVERITY[${job[verdict]}]})); then continue; fi
    job[verdict]=$verdict
    job[status]=${status/#[-0]/1}
  done <<<"${job[outcomes]%$'\n'}"
  if is_array_job && [[ -n ${job[has_news]} || ${already_known[job]} == -* ]]; then
    record_array_verdict
  fi
  if [[ -n ${job[has_news]} ]] && is_own_script; then record LOG "$(list_job_logs)"; fi
  if is_sweep && [[ -n ${job[has_news]} || ! -e $(sweep_csv) ]]; then write_sweep_csv; fi
}

record_array_verdict() {
  local add=record
  # A task whose log is late will be judged again.
  if [[ -n ${job[unsaved]} ]]; then add=record_for_now; fi
  "$add" STATE "${job[state]}"
  "$add" VERDICT "${job[verdict]}"
}

# Prints the tasks that have not passed and were not skipped, one on each line.
failed_tasks() { awk '$2 != "passed" && $2 != "skipped" && NF { print $1 }' <<<"${job[outcomes]}"; }

# True if the job has ended. Where the scheduler cannot be asked, its record or its logs may tell.
is_known_to_have_ended() {
  if [[ ${job[phase]} != unreachable ]]; then
    job_has_ended
  else
    recall_tasks
    [[ ${already_known[job]} != @(-|unknown)\ * ]] || { ! is_own_script && verdicts_are_last; }
  fi
}

# Judges as much of an opened job as has ended, with no word of warning.
judge_opened_job() {
  update_job_logs
  if is_known_to_have_ended; then judge_job; else judge_ended_tasks; fi
} 2>/dev/null
