# Questions to PBS about a job. ../contract.bash says what each scheduler_ function does.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# pbs_ids TASK: the ids that it may have. A log's name has 12_3 where PBS writes 12[3], and a whole array is 12[].
pbs_ids() {
  if [[ $1 == *_* ]]; then
    echo "${1/_/[}]"
  elif [[ $(pbs_submitted) == "$1"?([.[]*) ]]; then
    pbs_submitted
  elif [[ $1 == *[* ]]; then
    echo "$1"
  else
    printf '%s\n' "$1" "$1[]"
  fi
}

# pbs_records TASK: qstat's account of it; none if it is unknown. Fails if the server does not answer.
pbs_records() {
  local ids reply
  mapfile -t ids < <(pbs_ids "$1")
  reply=$(run_with_timeout qstat -ft "${ids[@]}" 2>&1) || true
  if [[ $reply != *'Job Id: '* ]]; then
    [[ $reply == *@(Unknown Job Id|Job has finished)* ]] || return 1
    # NCAR's qstat answers from a cache, which knows neither a new job nor a newly ended one.
    reply=$(run_with_timeout env QSCACHE_BYPASS=true qstat -xft "${ids[@]}" 2>&1) || true
    [[ $reply == *@(Job Id: |Unknown Job Id|job history)* ]] || return 1
  fi
  [[ $reply != *'Job Id: '* ]] || printf '%s\n' "$reply"
}

# pbs_read QUESTION <RECORDS: see records.awk.
pbs_read() { awk -v "question=$1" -f "${kit}tools/schedulers/pbs/records.awk"; }

# pbs_judge QUESTION TASK: as pbs_read. PBS lets a job wait for ever for more than one node has or one user may have, and does not say so.
pbs_judge() {
  local records never=''
  records=$(pbs_records "$2") || return
  if [[ $records == *'comment = '@(Not Running|Can Never Run)': '@(Insufficient|Queue|Server)* ]]; then
    pbs_read request <<<"$records" >"$scratch/pbs-request"
    never=$(queued=yes scheduler_trial "$scratch/pbs-request" | grep '^Can Never Run') || true
  fi
  never=${never%%$'\n'*} pbs_read "$1" <<<"$records"
}

scheduler_tasks() { pbs_judge tasks "$1"; }

scheduler_usage() { (set_timeouts 5 && pbs_records "$1" | pbs_read usage) || true; }

# Only the server can say whether the id is an array's, which qdel must be told.
scheduler_cancel() {
  local id
  id=$(pbs_ids "$1")
  if [[ $id == *$'\n'* ]]; then id=$(pbs_records "$1" | sed -n 's/^Job Id: //p'); fi
  [[ -n $id ]] && run_with_timeout qdel "${id%%$'\n'*}"
}

scheduler_waiting_jobs() {
  local ids
  mapfile -t ids < <(run_with_timeout qselect -u "$(id -un)" -s QHW 2>/dev/null)
  ((${#ids[@]} == 0)) || run_with_timeout qstat -f "${ids[@]}" 2>/dev/null | pbs_read names || true
}

# A server's history may hold thousands of ended jobs, so only the newest are looked at.
scheduler_own_jobs() {
  local user list ended='' ids reply
  user=$(id -un)
  list=$(run_with_timeout qselect -u "$user" 2>/dev/null) || return
  if [[ -n ${1-} ]]; then
    ended=$(run_with_timeout qselect -x -u "$user" 2>/dev/null | sort -n | tail -n 20) || true
  fi
  mapfile -t ids < <(printf '%s\n' "$list" "$ended" | sort -u | grep -E "$PBS_ID")
  if ((${#ids[@]} == 0)); then return; fi
  # qstat fails if a job has just ended. But an answer that is cut short must not count.
  reply=$(run_with_timeout qstat "-${ended:+x}ft" "${ids[@]}" 2>&1) || (($? != 124)) || return
  [[ $reply == *@(Job Id: |Unknown Job Id|Job has finished)* ]] && pbs_read own <<<"$reply"
}

scheduler_array_limit() {
  run_with_timeout qstat -Bf 2>/dev/null |
    awk '$1 == "max_array_size" { print $3, "PBS\047s max_array_size" }' || true
}

scheduler_report() {
  local status logs=("$log_dir"/*."$1"?(_*).out)
  if pbs_judge report "$1" | grep .; then return 0; fi
  if [[ ! -e $scratch/pbs-errors ]]; then
    # A routing queue drops a job that no destination takes, and keeps no record of it.
    if [[ $(pbs_submitted) == "$1"[.[]* && ${#logs[@]} == 0 ]] && status=$(pbs_foreseen); then printf '%s\n' 'failed Dropped' "$status"; fi
    return 0
  fi
  # Of an array, qsub has the status of the last task alone.
  [[ $(pbs_submitted) != *[* ]] || return 0
  for _ in {1..50}; do [[ -s $scratch/pbs-status ]] || sleep 0.2; done
  status=$(cat "$scratch/pbs-status" 2>/dev/null) || return 0
  if [[ $status == 0 ]]; then
    echo 'succeeded Finished'
  elif grep -q '^qsub: ' "$scratch/pbs-errors"; then
    echo 'failed Terminated' && cat "$scratch/pbs-errors"
  else
    printf '%s\n' 'failed Failed' "Exit_status = $status"
  fi
}

# A job of the kit's has a log of its own, beside PBS's.
scheduler_logs() {
  local task log errors own records
  records=$(pbs_records "$1") || return 0
  pbs_read logs <<<"$records" | sort -s -k 1,1 | while IFS=$'\t' read -r _ task log errors; do
    own=("${log%/*}"/*."$task".out)
    if [[ $log == *.OU && -f ${own[0]-} ]]; then errors=$log log=${own[0]}; fi
    printf '%s\t%s\n' "$log" "$errors"
  done
  # A job that it has forgotten may have left its logs under their default names.
  [[ -z $records ]] || return 0
  for log in {"$project_dir",~}/*.o"${1/_/.}"?(.+([0-9])); do printf '%s\t%s\n' "$log" "${log%.o*}.e${log##*.o}"; done
}

scheduler_error_log() {
  local file files=() folder
  folder=$(dirname -- "$1")
  if [[ $1 =~ \.([0-9]+)(_([0-9]+))?\.out$ ]]; then
    files=("$folder/${BASH_REMATCH[1]}${BASH_REMATCH[3]:+[${BASH_REMATCH[3]}]}".*.OU)
  elif [[ $1 =~ ^(.*)\.o([0-9]+(\.[0-9]+)?)$ ]]; then
    files=("${BASH_REMATCH[1]}.e${BASH_REMATCH[2]}")
  elif [[ $1 == *.OU ]]; then
    files=("${1%OU}ER")
  fi
  for file in "${files[@]}"; do if [[ -s $file && -r $file ]]; then printf '%s\n' "$file" && return; fi; done
}
