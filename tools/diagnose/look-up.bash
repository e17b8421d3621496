# Finds what there is to explain: a log, a job, or the newest of either.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What look_up_job has found of one job:
#   phase, state  as scheduler_tasks gives them
#   report        the scheduler's account of the job
#   log           the log to read, and
#   error_log     its error file, if that is another file
declare -A found_job=()

# explain_log FILE [ERROR_LOG ID PHASE STATE REPORT]: the log may come from any cluster.
explain_log() {
  local log=$1 error_log=${2-} name file
  [[ ! -d $log ]] || die "$log is a folder, not a log" "Name a file in it:  $(suggest explain LOG=file)"
  if [[ ! -f $log || ! -r $log ]]; then
    die "$log: there is no such file, or you may not read it" "For the newest log:  $(suggest explain)"
  fi
  (
    if file=$(record_of_log "$log"); then adopt_invocation "$file"; fi
    for name in "${schedulers[@]}"; do
      [[ -n $error_log ]] || error_log=$(use_scheduler "$name" && scheduler_error_log "$log")
    done
    # Its scheduler is the one whose report stands in it, if any does.
    for name in "${schedulers[@]}"; do
      use_scheduler "$name"
      if has_report "$log"; then break; fi
    done
    print_explanation "$log" "$error_log" "${@:3}"
  )
}

# look_up_job ID: fills found_job, for the job that has been opened or submitted.
look_up_job() {
  local id=$1 named='' report='' asked
  asked=$(id_for_scheduler "$id")
  found_job=([phase]="${job[phase]}" [state]="${job[state]}" [log]='' [error_log]='')
  if [[ ${job[phase]} != unreachable ]]; then
    report=$(scheduler_report "$asked") || true
    if [[ $asked == "$id" ]]; then named=$(scheduler_logs "$id") || true; fi
  fi
  if [[ -z $named ]] && is_own_script; then
    update_job_logs
    named=$(list_job_logs | sed -n 1,2p | paste -s)
  fi
  # With no scheduler, FINISHED says only that nothing stopped the job.
  if [[ ${job[state]} != ?(FINISHED) ]]; then
    report="${job[phase]} ${job[state]} ${job[reason]%|*}"$'\n'$report
  fi
  found_job[report]=$report
  if [[ ${job[phase]} == pending ]]; then return; fi

  choose_log "$id" "$named"
  # The archive outlasts the scheduler's memory, and a log may be long deleted by then.
  if [[ ${job[phase]} == gone && $report == @(succeeded|failed)\ * ]]; then
    read -r 'found_job[phase]' 'found_job[state]' _ <<<"$report"
  elif [[ -z ${found_job[log]} && -n $named ]]; then
    report+=$'\n'"the job ended as ${job[state]} and left no log at ${named%%$'\t'*}"
  fi
  # To the catalogue, "failed" would be a word of the program's.
  found_job[report]=$(sed -E 's/^(succeeded|failed|gone) /ended /' <<<"$report")
}

# choose_log ID NAMED: NAMED holds the rows of scheduler_logs.
choose_log() {
  local id=$1 named=$2 row log logs=() error_log
  local -A error_log_of=()
  while IFS= read -r row; do
    log=${row%$'\t'*}
    [[ -f $log ]] || log=${row##*$'\t'}
    [[ -f $log ]] || continue
    logs+=("$log")
    error_log_of[$log]=${row##*$'\t'}
  done <<<"$named"
  if ((${#logs[@]} == 0)); then
    logs=("$log_dir"/*."$id".out "$log_dir"/*."$id"_*.out ./*-"$id".out)
  fi
  if ((${#logs[@]} == 0)); then return; fi
  # Of an array's logs, take the first that failed.
  for log in "${logs[@]}"; do
    if ((${#logs[@]} == 1)) || [[ $(log_status "$log") != 0 ]]; then break; fi
  done
  found_job[log]=$log
  error_log=${error_log_of[$log]-}
  if [[ -f $error_log && -r $error_log && ! $error_log -ef $log ]]; then found_job[error_log]=$error_log; fi
}

# explain_job ID [LOG]: ID is that of the job that has been opened or submitted, or of a task of it.
explain_job() {
  local id=$1
  if [[ -z ${job[opened]-} ]]; then poll_tasks "${job[id]}"; fi
  if has_record; then say_if_in_other_folder; fi
  if [[ $id == *_* ]] && is_array_job; then
    choose_task "$id"
  elif (($# == 1)) && is_array_job; then
    judge_opened_job
    if [[ -n $(tasks_to_explain) ]]; then
      explain_failed_tasks
      return
    fi
  fi
  look_up_job "$id"
  explain_found_job "$@"
}

say_if_in_other_folder() {
  local folder
  folder=$(last_record_value "${job[record]}" FOLDER)
  if [[ -n $folder && ! $folder -ef . ]]; then
    say "job ${job[id]} ran in $folder, so type any command below in that folder"
  fi
}

explain_found_job() {
  local id=$1 log=${2-${found_job[log]}}
  local facts=("$id" "${found_job[phase]}" "${found_job[state]}" "${found_job[report]}")
  adopt_invocation "${job[record]}"
  if [[ -n $log ]]; then
    explain_log "$log" "${found_job[error_log]}" "${facts[@]}"
  elif [[ -n ${job[elsewhere]-} ]]; then
    die "job $id has no log yet, and $(why_unreachable)"
  elif [[ ${found_job[phase]} == unreachable ]]; then
    describe_fault controller-unreachable
  elif grep -qs 'STARTED = ' "${job[record]}" && [[ ${job[phase]} == @(gone|succeeded) ]]; then
    say_log_is_gone "$id"
  elif [[ -n ${found_job[report]} ]]; then
    print_explanation '' '' "${facts[@]}"
  elif grep -qs '^CANCELLED = ' "${job[record]}"; then
    say "job $id was cancelled before it wrote a log"
  elif has_record; then
    say "job $id has no log, and the scheduler has forgotten it. It probably never started."
  else
    die "the scheduler does not know job $id, or has forgotten it, and $(short_path "$log_dir") has no log of it" \
      "Check the id, or name its log:  $(suggest explain LOG=file)"
  fi
}

say_log_is_gone() {
  local id=$1
  say "job $id has run, but its log is not in $(short_path "$log_dir"), so it cannot be explained"
  echo "To see the job's record:  $(suggest_for_job status "${job[id]}")"
}

# is_failure_newer SECONDS RECORD: compares the last failed build or submission with that job.
is_failure_newer() {
  local seconds=$1 record=$2 kept failed_at
  kept=$(last_failure_file)
  failed_at=$(stat -c %Y "$kept" 2>/dev/null) || return 1
  if ((failed_at != seconds)); then
    ((failed_at > seconds))
  else
    # The script that is kept beside a record has the very moment of the submission.
    [[ -n $record && $kept -nt ${record%.record}.sh ]]
  fi
}

explain_newest() {
  local seconds=0 id='' record='' kept
  kept=$(last_failure_file)
  read -r seconds id record < <(newest_job) || seconds=0
  if is_failure_newer "$seconds" "$record"; then
    if [[ -n $id ]]; then
      say "to explain the newest job instead:  $(suggest_for_job explain "$id")"
    fi
    explain_log "$kept"
  elif [[ -n $id ]]; then
    if [[ -e $kept ]]; then
      say "to explain an earlier failed build or submission:  $(suggest explain "LOG=$kept")"
    fi
    open_job "$id" "$record"
    explain_job "$id"
  else
    say 'nothing to explain: this folder has no job and no failed build'
    echo "To start a job:  $(suggest run)"
  fi
}
