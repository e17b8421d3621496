# Shows what a job's record says: its tasks, what it used, and what ran.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# summarise PART [AWK_OPTION...]: see summary.awk.
summarise() {
  whole_record | record_awk -v "part=$1" -v "id=${job[id]}" "${@:2}" \
    -f "${kit}tools/job/usage-words.awk" -f "${kit}tools/job/summary.awk"
}

# format_tasks STEM [AWK_OPTION...]: see task-table.awk.
format_tasks() {
  { tasks_in_order | sed 's/^[^_]*_/NUMBER /' && whole_record; } |
    stem=$1 record_awk -v "offset=$(array_offset)" "${@:2}" -f "${kit}tools/job/task-table.awk"
}

# For an array, prints a row for each task, and the totals.
print_task_table() {
  local stem=''
  if ! is_array_job; then return; fi
  if ! is_own_script; then stem=$(short_path "$log_dir/${job[name]}.${job[id]}_"); fi
  echo
  format_tasks "$stem"
  echo
  if ! is_sweep; then return; fi
  say "the tasks' logs are ${stem}N.out"
  if [[ -e $(sweep_csv) ]]; then say "the table is in $(short_path "$(sweep_csv)")"; fi
}

sweep_csv() { printf '%s\n' "$log_dir/${job[name]}.${job[id]}.sweep.csv"; }

write_sweep_csv() {
  (format_tasks "${job[name]}.${job[id]}_" -v csv=yes | replace_file "$(sweep_csv)") || true
}

# The scheduler's figures are all that a user's own script has, and they cover every node.
record_scheduler_usage() {
  local seconds minutes used asked
  read -r seconds minutes used asked < <(list_job_logs | scheduler_usage "${job[id]}") || return 0
  if [[ $seconds != - ]]; then record_once SECONDS_USED "$seconds"; fi
  if [[ $minutes != - ]]; then record_once MINUTES_ASKED "$minutes"; fi
  if [[ $used != - ]]; then record_once MEMORY_USED "$(as_size "$used")"; fi
  if [[ $asked != - ]]; then record_once MEMORY_ASKED "$(as_size "$asked")"; fi
}

# Prints one opened job: how it stands, what ran, what it used, and its tasks.
print_job_status() {
  local state unfinished=1 log title="job ${job[id]}${job[name]:+ (${job[name]})}"
  judge_opened_job
  if is_known_to_have_ended; then
    unfinished=0
    if [[ ${job[phase]} != unreachable ]]; then record_scheduler_usage; fi
    state=$(summarise verdict)
    say "$title: $state"
  elif [[ ${job[phase]} == unreachable ]]; then
    say "$title: its status is not known: $(why_unreachable)"
  else
    say "$(state_line)"
  fi
  if has_record; then
    summarise whole -v "unfinished=$unfinished"
    printf '  %-11s %s\n' record "$(short_path "${job[record]}")"
  else
    say "$(why_no_record)"
  fi
  log=$(first_job_log)
  if [[ -n $log ]] && ! is_array_job; then printf '  %-11s %s\n' log "$(short_path "$log")"; fi
  print_task_table
  if [[ ${job[verdict]-} == failed ]]; then
    echo "To see why it failed:  $(suggest_for_job explain "${job[id]}")"
  fi
}
