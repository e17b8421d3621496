# Keeps what the scheduler has said about a job's tasks. A job that is not an array is one task.
#
# ${job[tasks]} has a row  TASK PHASE STATE REASON  for each task, as scheduler_tasks prints it.
# The first row is the task that is furthest from a good end. It stands for the whole job, whose
# fields are ${job[phase]}, ${job[state]} and ${job[reason]}.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# expect_tasks ID [NUMBERS]: NUMBERS are an array's task numbers, one on each line.
expect_tasks() {
  local id=$1 numbers=${2-}
  if [[ -n $numbers ]]; then
    job[tasks]=$(awk -v "id=$id" '{ print id "_" $0, "expected" }' <<<"$numbers")
  else
    job[tasks]="$id expected"
  fi
  job[phase]=expected job[state]='' job[reason]=''
}

# poll_tasks ID: asks the scheduler. If that does not answer, the job's phase is `unreachable`.
poll_tasks() {
  local id=$1 rows phase=unreachable state='' reason=''
  if rows=$(scheduler_tasks "$id"); then
    job[tasks]=$(awk -f "${kit}tools/job/tasks.awk" <<<"${job[tasks]}"$'\nnew:\n'"$rows")
    read -r _ phase state reason <<<"${job[tasks]}"
  fi
  job[phase]=$phase job[state]=$state job[reason]=$reason
}

job_has_ended() { [[ ${job[phase]} == @(succeeded|failed|gone) ]]; }

is_array_job() { [[ ${job[tasks]%% *} == *_* ]]; }

# Prints the tasks' rows in the order of their numbers.
tasks_in_order() {
  if is_array_job; then sort -V <<<"${job[tasks]}"; else printf '%s\n' "${job[tasks]}"; fi
}
