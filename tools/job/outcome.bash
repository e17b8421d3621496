# Works out how a job and its tasks have ended, and adds that to its record.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What the record already says, by a task's number or by `job`: see known-tasks.awk.
declare -A recorded_verdict=() recorded_status=() recorded_exit=() was_cancelled=()

recall_tasks() {
  local number verdict status script_exit cancelled
  recorded_verdict=() recorded_status=() recorded_exit=() was_cancelled=()
  while IFS=, read -r number verdict status script_exit cancelled; do
    recorded_verdict[$number]=$verdict
    recorded_status[$number]=$status
    recorded_exit[$number]=$script_exit
    was_cancelled[$number]=$cancelled
  done < <(whole_record | record_awk -f "${kit}tools/job/known-tasks.awk")
}

# has_lasting_verdict NUMBER: a later look may learn more of a job whose end is `unknown`.
has_lasting_verdict() { [[ ${recorded_verdict[$1]-} != ?(unknown) ]]; }

# verdict_for NUMBER STATUS STATE: prints passed, skipped, cancelled, failed or unknown.
verdict_for() {
  local number=$1 status=$2 state=$3
  if [[ $status == 0 ]]; then
    echo passed
  elif [[ $status == 77 && ${job[kind]} == program ]]; then
    echo skipped
  elif [[ $state == CANCELLED* ]] || was_cut_short_by_user "$number" "$status"; then
    echo cancelled
  elif [[ $status == - && -z $state ]] && start_is_unknown "$number"; then
    echo unknown
  else
    echo failed
  fi
}

# was_cut_short_by_user NUMBER STATUS: a status above 128 is that of a signal.
was_cut_short_by_user() {
  local number=$1 status=$2
  [[ -n ${was_cancelled[job]-}${was_cancelled[$number]-} ]] || return 1
  if [[ $status == - ]]; then return 0; fi
  ((status > 128))
}

# start_is_unknown NUMBER: true if no start is recorded, and nobody watched the job.
start_is_unknown() {
  local number=$1
  if is_own_script; then return 0; fi
  [[ -n ${job[opened]-} && -z ${recorded_exit[$number]-} ]]
}

# log_is_late TASK SCRIPT_EXIT: true while a log that is written at the end may be on its way.
log_is_late() {
  local task=$1 script_exit=$2
  if ! has_trait late-log; then return 1; fi
  # A command that has watched the job has already waited for its log.
  if [[ -z ${job[opened]-} || $script_exit != +([0-9]) ]]; then return 1; fi
  ! has_report "$log_dir/${job[name]}.$task.out" 2>/dev/null
}

# judge_task TASK PHASE STATE: adds the row  TASK VERDICT STATUS  to ${job[outcomes]}.
judge_task() {
  local task=$1 phase=$2 state=$3 number=job status script_exit verdict save=record
  if [[ $task == *_* ]]; then number=${task#*_}; fi
  if has_lasting_verdict "$number"; then
    job[outcomes]+="$task ${recorded_verdict[$number]} ${recorded_status[$number]:--}"$'\n'
    return
  fi
  script_exit=${recorded_exit[$number]-}
  if is_own_script; then
    read -r status state <<<"$(own_script_outcome "$task" "$phase" "$state")"
  elif [[ $phase != failed ]] && log_is_late "$task" "$script_exit"; then
    # The next look judges it again, by its log.
    status=$script_exit save=record_in_memory
  else
    read -r status state <<<"$(task_outcome "$task" "$phase" "$state" "$script_exit")"
  fi
  verdict=$(verdict_for "$number" "$status" "$state")
  job[outcomes]+="$task $verdict $status"$'\n'
  if [[ $verdict != "${recorded_verdict[$number]-}" ]]; then
    save_outcome "$save" "$task" "$verdict" "$status" "$state"
  fi
}

# save_outcome SAVE TASK VERDICT STATUS STATE: SAVE is record or record_in_memory.
save_outcome() {
  local save=$1 task=$2 verdict=$3 status=$4 state=$5 prefix=''
  if [[ $task == *_* ]]; then prefix=TASK_${task#*_}_; fi
  job[has_news]=yes
  "$save" "${prefix}STATE" "$state"
  "$save" "${prefix}STATUS" "${status#-}"
  if is_sweep; then
    "$save" "${prefix}LAST_LINE" "$(last_output_line "$log_dir/${job[name]}.$task.out")"
  fi
  "$save" "${prefix}VERDICT" "$verdict"
}

# For an array that has not ended: judges the tasks that have. Each other task shows its phase.
judge_ended_tasks() {
  local task phase state
  job[outcomes]='' job[has_news]=''
  if ! is_array_job; then return; fi
  recall_tasks
  while read -r task phase state _; do
    if [[ $phase == @(succeeded|failed|gone) ]]; then
      judge_task "$task" "$phase" "$state"
    elif [[ $phase != expected ]]; then
      record_in_memory "TASK_${task#*_}_STATE" "$state"
      record_in_memory "TASK_${task#*_}_VERDICT" "$phase"
    elif ! has_lasting_verdict "${task#*_}"; then
      # The scheduler has not answered.
      record_in_memory "TASK_${task#*_}_VERDICT" unknown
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
    if [[ $status == - || $status == 0 ]]; then status=1; fi
    job[verdict]=$verdict job[status]=$status
  done <<<"${job[outcomes]%$'\n'}"
  if is_array_job && [[ -n ${job[has_news]} || -z ${recorded_verdict[job]} ]]; then
    record_array_verdict
  fi
  if [[ -n ${job[has_news]} ]] && is_own_script; then record LOG "$(list_job_logs)"; fi
  if is_sweep && [[ -n ${job[has_news]} || ! -e $(sweep_csv) ]]; then write_sweep_csv; fi
}

record_array_verdict() {
  local save=record
  # A task whose log is late will be judged again.
  if [[ -n ${job[unsaved]} ]]; then save=record_in_memory; fi
  "$save" STATE "${job[state]}"
  "$save" VERDICT "${job[verdict]}"
}

# Prints the tasks that have not passed and were not skipped, one on each line.
failed_tasks() { awk '$2 != "passed" && $2 != "skipped" && NF { print $1 }' <<<"${job[outcomes]}"; }

# True if the job has ended. Where the scheduler cannot be asked, its record or its logs may tell.
is_known_to_have_ended() {
  if [[ ${job[phase]} != unreachable ]]; then
    job_has_ended
    return
  fi
  recall_tasks
  if has_lasting_verdict job; then return 0; fi
  ! is_own_script && verdicts_are_last
}

# Judges as much of an opened job as has ended, with no word of warning.
judge_opened_job() {
  update_job_logs
  if is_known_to_have_ended; then judge_job; else judge_ended_tasks; fi
} 2>/dev/null
