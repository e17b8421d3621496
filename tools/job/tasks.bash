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
  local id=$1 rows
  if [[ -z ${job[elsewhere]-} ]] && rows=$(scheduler_tasks "$(id_for_scheduler "$id")"); then
    take_tasks "$rows"
  else
    job[phase]=unreachable job[state]='' job[reason]=''
  fi
}

# take_tasks ROWS: the rows are the scheduler's news.
take_tasks() {
  local rows=$1 phase state reason numbers=''
  if [[ -n ${job[renumbered]} ]]; then numbers=${job[numbers]}; fi
  job[tasks]=$(record=${job[record]} numbers=$numbers only=${job[only]-} \
    awk -f "${kit}tools/job/tasks.awk" <<<"${job[tasks]}"$'\nnew:\n'"$rows")
  read -r _ phase state reason <<<"${job[tasks]}"
  job[phase]=$phase job[state]=$state job[reason]=$reason
}

# id_for_scheduler ID: ID may name a task, which the scheduler may know by another number.
id_for_scheduler() {
  local id=$1
  if [[ -n ${job[renumbered]} && $id == *_* ]]; then
    id=${id%_*}_$(grep -nx "${id#*_}" <<<"${job[numbers]}" | cut -d : -f 1)
  fi
  echo "$id"
}

# choose_task ID_N: from now on, the job stands for this one of its tasks.
choose_task() {
  local task=$1 row
  row=$(grep "^$task " <<<"${job[tasks]}") || die "job ${task%_*} has no task ${task#*_}"
  job[only]=$task job[tasks]=$row
  if [[ ${job[phase]} != unreachable ]]; then take_tasks "$row"; fi
  if is_own_script; then set_job_logs; fi
  update_job_logs
}

# A directive of the user's may have made the job an array. The scheduler forgets its tasks one by
# one, so the record notes them all as soon as they are known.
record_tasks_once() {
  if [[ -n ${job[numbers]}${job[only]-} ]] || ! is_array_job; then return; fi
  job[numbers]=$(task_numbers "$(tasks_in_order)")
  record TASKS "${job[numbers]//$'\n'/ }"
}

# task_numbers ROWS: each row starts with ID_N. Prints each N.
task_numbers() { awk '{ sub(/.*_/, "", $1); print $1 }' <<<"$1"; }

job_has_ended() { [[ ${job[phase]} == @(succeeded|failed|gone) ]]; }

is_array_job() { [[ ${job[tasks]%% *} == *_* ]]; }

# Prints the tasks' rows in the order of their numbers.
tasks_in_order() {
  if is_array_job; then sort -V <<<"${job[tasks]}"; else printf '%s\n' "${job[tasks]}"; fi
}
