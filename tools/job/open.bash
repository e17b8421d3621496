# Opens a job that an earlier command submitted. `job` and the settings are then as that command
# had them, so the code that watches and judges a job works on it too.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# A number, perhaps a task's, and perhaps the server's name, which some schedulers add.
JOB_ID='^([0-9]+(-[0-9]+)?)(_([0-9]+)|\[([0-9]*)\])?(\.[A-Za-z][A-Za-z0-9.*-]*)?$'

# Prints JOB as ID, or as ID_N if it names one task of an array.
typed_job() {
  local number
  if [[ ! ${option[JOB]} =~ $JOB_ID ]]; then
    die "the command line: JOB = $(printable <<<"${option[JOB]}") is not a job's id" \
      "Give the number that was printed when you submitted the job." \
      "To list your jobs:  $(suggest status)"
  fi
  number=${BASH_REMATCH[4]}${BASH_REMATCH[5]}
  echo "${BASH_REMATCH[1]}${number:+_$number}"
}

# A mistake in this folder's settings must not hide a job.
load_settings_if_possible() {
  local scheduler
  if attempt load_settings; then
    load_settings
    return
  fi
  forget_refusal
  reset_settings
  log_dir=$project_dir/logs
  read -r scheduler _ < <(schedulers_here) || scheduler=local
  set_setting SCHEDULER "$scheduler"
  use_scheduler "$scheduler"
}

# Opens the job that JOB names, or else this folder's newest. Leaves what was named, which may be
# one task, in ${job[asked]}.
open_named_job() {
  local asked id record
  load_settings_if_possible
  if [[ -n ${option[JOB]+typed} ]]; then
    asked=$(typed_job) || exit
    id=${asked%_*}
    record=$(find_record "$id")
  else
    read -r _ id record < <(newest_job) ||
      die 'this folder has no job' "To list your jobs in all folders:  $(suggest status)"
    asked=$id
  fi
  open_job "$id" "$record"
  job[asked]=$asked
}

# open_job ID [RECORD]: it also asks the scheduler how the job stands.
open_job() {
  local id=$1 record=${2-}
  if [[ -n $record ]]; then
    open_record "$record"
    scheduler_reach "${job[cluster]}" || job[elsewhere]=yes
    poll_tasks "$id"
  else
    open_job_without_record "$id"
  fi
}

# find_record ID: prints the record's path, or nothing. Clusters that share a home repeat ids, so
# a job of the cluster here comes first.
find_record() {
  local id=$1 records record here='' elsewhere=''
  mapfile -t records < <(listed_records_with_id "$id")
  for record in "${records[@]}" "$log_dir"/*."$id".record; do
    if [[ ! -f $record ]]; then continue; fi
    if is_of_this_cluster "$record"; then here=$record; else elsewhere=$record; fi
  done
  # If the cluster here has a job with that id, the user means that one, though it has no record.
  if [[ -z $here && -n $elsewhere && -n $(scheduler_tasks "$id" 2>/dev/null) ]]; then return; fi
  printf '%s\n' "${here:-$elsewhere}"
}

is_of_this_cluster() (
  local record=$1 its_cluster
  use_scheduler "$(last_record_value "$record" SCHEDULER)" 2>/dev/null
  its_cluster=$(last_record_value "$record" CLUSTER)
  [[ -z $its_cluster || $its_cluster == "$(scheduler_job_cluster)" ]]
)

# open_record FILE: asks the scheduler nothing.
open_record() {
  local file=$1 name=${1##*/} line key value scheduler='' numbers='' logs=() log_patterns=()
  # The file's name is NAME.ID.record.
  name=${name%.record}
  job+=([record]="$file" [opened]=yes [id]="${name##*.}" [name]="${name%.*}" [cluster]='')
  log_dir=${file%/*}
  reset_settings
  [[ -r $file ]] || die "you do not have permission to read $file"
  while IFS= read -r line; do
    key=${line%% = *} value=${line#* = }
    case $key in
      SCHEDULER) scheduler=$value ;;
      CLUSTER) job[cluster]=$value ;;
      KIND) job[kind]=$value ;;
      TYPED_COMMAND) job[made_by]=$value ;;
      SITE) set_setting SITE "$value" "$file" ;;
      SETTING) adopt_setting "$value" "$file" ;;
      TASKS) numbers=${value//[^0-9 ]/} ;;
      RENUMBERED) job[renumbered]=yes ;;
      LOG) logs+=("$value") ;;
      LOG_PATTERN) log_patterns+=("$value") ;;
    esac
  done < <(grep -av '^TASK_[0-9]' "$file" | tr -d '\0\r')
  if [[ " ${schedulers[*]} " != *" ${scheduler:-none} "* ]]; then
    die "the record $file is damaged: it names no scheduler"
  fi
  use_scheduler "$scheduler"
  if [[ -z $numbers && -n ${setting[ARRAY]} ]]; then numbers=$(array_tasks); fi
  job[numbers]=${numbers// /$'\n'}
  expect_tasks "${job[id]}" "${job[numbers]}"
  set_job_logs "${logs[@]}"
  expect_own_logs "${log_patterns[@]}"
}

# adopt_setting KEY=value RECORD
adopt_setting() {
  local key=${1%%=*} value=${1#*=} record=$2
  if [[ $key != +([A-Z_]) || -z ${setting_kind[$key]-} ]]; then return; fi
  if adds_up "$key" && [[ -n ${setting[$key]} ]]; then value=${setting[$key]}$'\n'$value; fi
  set_setting "$key" "$value" "$record"
  # These go into arithmetic, and the record may be damaged.
  if [[ ${setting_kind[$key]} == @(count|number|minutes|size|tasks) ]]; then
    check_setting "$key"
  fi
}

# A job that was submitted by hand has no record. A script from jobs/ still leaves the kit's logs.
open_job_without_record() {
  local id=$1 log logs=("$log_dir"/*."$1"?(_+([0-9])).out) name numbers=()
  job+=([opened]=yes [id]="$id" [name]='' [kind]=script)
  invocation[subject]=by-hand
  reset_settings ARRAY
  for log in "${logs[@]}"; do
    if [[ $log =~ _([0-9]+)\.out$ ]]; then numbers+=("${BASH_REMATCH[1]}"); fi
  done
  expect_tasks "$id" "$(printf '%s\n' "${numbers[@]}")"
  poll_tasks "$id"
  expect_own_logs "$log_dir/%x.%j.out" "$log_dir/%x.%j_%a.out" "$project_dir/%x-%j"{,_%a}.out
  # Once the scheduler has forgotten the job, only such logs can tell how it ended.
  if [[ ${job[phase]} == gone ]] && ((${#logs[@]} > 0)) && has_any_verdict_line "${logs[@]}"; then
    name=${logs[0]##*/}
    job+=([kind]=program [name]="${name%."$id"*}")
  fi
}

has_record() { [[ ${job[record]} != "$scratch"/* ]]; }

# Prints why the job has no record.
why_no_record() {
  local record
  record=$(listed_records_with_id "${job[id]}" | tail -n 1)
  if [[ -n $record && ! -e $record ]]; then
    echo "its record is no longer at $record"
  else
    echo 'it has no record, since the kit did not submit it'
  fi
}

# Stops at a job that neither the scheduler, nor a record, nor a log knows.
require_known_job() {
  update_job_logs
  if has_record || [[ ${job[phase]} != @(gone|unreachable) ]] || job_has_logs; then return; fi
  if [[ -n $(listed_records_with_id "${job[id]}") ]]; then die "job ${job[id]}: $(why_no_record)"; fi
  if [[ ${job[phase]} == unreachable ]]; then
    die_of controller-unreachable "job ${job[id]} has no record, and the scheduler does not answer"
  fi
  die "job ${job[id]} is not known: it has no record, and the scheduler does not have it" \
    "To list your jobs:  $(suggest status)"
}

# Prints why the scheduler cannot be asked about the job.
why_unreachable() {
  if [[ -n ${job[elsewhere]-} ]]; then
    echo "it was submitted on ${job[cluster]:-another cluster}. Type this command on that cluster."
  else
    echo 'the scheduler does not answer'
  fi
}
