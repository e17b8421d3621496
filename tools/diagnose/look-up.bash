# Finds what there is to explain: a log, a job, or the newest of either.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What look_up_job has found of one job:
#   phase, state  as scheduler_tasks gives them
#   report        the scheduler's account of the job
#   log           the log to read, and
#   error_log     its error file, if that is another file
#   logs          the names of all its logs, without their folders, each followed by a space
declare -A found_job=()

# explain_log FILE [ERROR_LOG ID PHASE STATE REPORT]: the log may come from any cluster.
explain_log() {
  local log=$1 error_log=${2-} name record
  [[ ! -d $log ]] || die "$log is a folder, not a log" "Name a file in it:  $(suggest explain LOG=file)"
  if [[ ! -f $log || ! -r $log ]]; then
    die "$log: there is no such file, or you may not read it" "For the newest log:  $(suggest explain)"
  fi
  (
    if record=$(record_of_log "$log"); then adopt_invocation "$record"; fi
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

# look_up_job ID: fills found_job.
look_up_job() {
  local id=$1 named='' report=''
  if [[ $id != "${job[id]-}" ]]; then expect_tasks "$id"; fi
  poll_tasks "$id"
  found_job=([phase]="${job[phase]}" [state]="${job[state]}" [log]='' [error_log]='' [logs]='')
  if [[ ${job[phase]} != unreachable ]]; then
    report=$(scheduler_report "$id") || true
    named=$(scheduler_logs "$id") || true
  fi
  if [[ -z $named && $id == "${job[id]-}" ]] && is_own_script; then
    named=$(list_job_logs | sed -n 1,2p | paste -s)
  fi
  if [[ -n ${job[state]} ]]; then report="${job[phase]} ${job[state]} ${job[reason]%|*}"$'\n'$report; fi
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
  local id=$1 named=$2 task=${1/\[/_} row log logs=() error_log
  local -A error_log_of=()
  while IFS= read -r row; do
    log=${row%$'\t'*}
    [[ -f $log ]] || log=${row##*$'\t'}
    [[ -f $log ]] || continue
    logs+=("$log")
    error_log_of[$log]=${row##*$'\t'}
  done <<<"$named"
  if ((${#logs[@]} == 0)); then
    logs=("$log_dir"/*."${task%\]}".out "$log_dir"/*."$id"_*.out ./*-"$id".out)
  fi
  if ((${#logs[@]} == 0)); then return; fi
  # Of an array's logs, take the first that failed.
  for log in "${logs[@]}"; do
    if ((${#logs[@]} == 1)) || [[ $(log_status "$log") != 0 ]]; then break; fi
  done
  found_job[log]=$log
  found_job[logs]=$(printf '%s ' "${logs[@]##*/}")
  error_log=${error_log_of[$log]-}
  if [[ -f $error_log && -r $error_log && ! $error_log -ef $log ]]; then found_job[error_log]=$error_log; fi
}

# explain_job ID [LOG]
explain_job() {
  look_up_job "$1"
  explain_found_job "$@"
}

explain_found_job() {
  local id=$1 log=${2-${found_job[log]}} record
  local facts=("$id" "${found_job[phase]}" "${found_job[state]}" "${found_job[report]}")
  for record in "$log_dir"/*."${id%%[_[]*}".record; do adopt_invocation "$record"; done
  if [[ -n $log ]]; then
    explain_log "$log" "${found_job[error_log]}" "${facts[@]}"
  elif [[ ${found_job[phase]} == unreachable ]]; then
    describe_fault controller-unreachable
  elif [[ -n ${found_job[report]} ]]; then
    print_explanation '' '' "${facts[@]}"
  else
    die "the scheduler does not know job $id, or has forgotten it, and $(short_path "$log_dir") has no log of it" \
      "Check the id, or name its log:  $(suggest explain LOG=file)"
  fi
}

# is_found_job_newest FILE: FILE is the newest log, or the last failure. Only logs have times, so a
# job that has no log counts as the newest unless a build or a submission has failed.
is_found_job_newest() {
  local newest=$1
  if [[ -n ${found_job[log]} ]]; then
    [[ ! $newest -nt ${found_job[log]} || " ${found_job[logs]}" == *" ${newest##*/} "* ]]
  else
    [[ $newest != "$(last_failure_file)" || ${found_job[phase]} == pending ]]
  fi
}

explain_newest() {
  local file newest='' id failure
  failure=$(last_failure_file)
  for file in "$log_dir"/*[0-9]*.out "$failure"; do
    if [[ $file -nt $newest ]]; then newest=$file; fi
  done
  id=$(scheduler_newest_job)
  if [[ -n $id ]]; then
    look_up_job "$id"
    if is_found_job_newest "$newest"; then
      if [[ -z ${found_job[log]} && $newest == "$failure" ]]; then
        say "there is also:  $(suggest explain "LOG=$newest")"
      fi
      explain_found_job "$id"
      return
    fi
    say "there is also:  $(suggest explain "JOB=$id")"
  elif [[ $newest =~ \.([0-9]+)(_[0-9]+)?\.out$ ]]; then
    explain_job "${BASH_REMATCH[1]}"
    return
  fi
  if [[ -n $newest ]]; then
    explain_log "$newest"
  else
    say "nothing to explain: you have no job, and $(short_path "$log_dir") has no log. To start one:  $(suggest run)"
  fi
}
