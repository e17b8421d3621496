# Submits one job, and knows its tasks and their logs. ${job[id]} and ${job[name]} are set from then on.

declare -A job=()

require_account() {
  local variable
  [[ ${setting[ACCOUNT_REQUIRED]} == yes && -z ${setting[ACCOUNT]} ]] || return 0
  variable=$(scheduler_says account-variable)
  if [[ -n $variable && -n ${!variable-} ]] || scheduler_allocation >/dev/null; then return; fi
  die_of account-wrong "site ${setting[SITE]} needs an account to charge (${origin[ACCOUNT_REQUIRED]})" \
    "Set it for good:  echo 'ACCOUNT = your-project' >> local.conf"
}

require_submitter() {
  local command
  read -r command _ < <(scheduler_says commands) || return 0
  have "$command" ||
    die "site ${setting[SITE]} submits with $command, which this machine does not have" \
      'Run it on that cluster, or here:  make run SITE=local'
}

# The checks that cost nothing, for a command to make before it builds.
prepare_job() {
  load_template
  require_verdict_in_log
  require_account
  require_submitter
  require_log_dir
}

require_log_dir() {
  { mkdir -p "$log_dir" && [[ -w $log_dir ]]; } 2>/dev/null ||
    setting_fault output-path-unwritable LOG_DIR 'is not a folder that you can write to'
}

# A queued job finds its binary only when it starts, so it is not the one that it was submitted with.
warn_of_waiting_jobs() {
  local id name script file
  [[ -n $(rebuilt_files) ]] && scheduler_is_here || return 0
  while IFS=$'\t' read -r id name script; do
    for file in $(rebuilt_files | grep -vE '/\.(runtime|objects)/'); do
      [[ $name == @("${file##*/}"|verify) ]] || { [[ -f $script ]] && grep -qswF "$file" "$script"; } || continue
      warn "$file has been rebuilt while job $id ($name) is queued. If that job runs it, it will run the new code."
      break
    done
  done < <(limit_questions 3 && scheduler_waiting_jobs | uniq)
}

# Clocks differ between machines, so an old log with this job's id is known by being just as it was before.
describe_files() { printf '%s\0' "$@" | xargs -0 stat -c '%i %s %y %n' 2>/dev/null || true; }
is_this_jobs_log() { [[ -f $1 ]] && ! grep -qxFe "$(describe_files "$1")" "$scratch/old-logs"; }

# submit_job NAME [COMMAND [GOAL...]]: see render. From then on Ctrl-C cancels the job.
# It fails if the scheduler refuses, whose words are then in $scratch/errors.
submit_job() {
  local interrupted='' allocation key step=() status=0
  render "$@" >"$scratch/job.sh"
  if allocation=$(scheduler_allocation); then
    [[ -z ${setting[ARRAY]} ]] || setting_error ARRAY "cannot run inside allocation $allocation" 'Leave it first:  exit'
    say "running in allocation $allocation; nothing is queued"
    for key in QUEUE ACCOUNT DIRECTIVE; do ! is_typed "$key" || warn "so $key (the command line) has no effect"; done
    # An MPI launcher reaches the nodes by itself.
    program_needs "$1" mpi || mapfile -t step < <(scheduler_step)
    use_scheduler local
  fi
  describe_files "$log_dir/$1".*.out >"$scratch/old-logs"
  # Until the id is known there is nothing to cancel, so only take note.
  trap 'interrupted=yes' INT TERM
  scheduler_submit "$1" "$scratch/job.sh" "${step[@]}" >"$scratch/id" 2>"$scratch/errors" || status=$?
  cat "$scratch/errors" >&2
  ((status == 0)) || { warn 'the scheduler refused the job' && return 1; }
  job[name]=$1 job[id]=$(<"$scratch/id")
  trap cancel_job INT TERM
  expect_tasks "${job[id]}" "${setting[ARRAY]}"
  if [[ -n $interrupted ]]; then cancel_job; fi
  say "job ${job[id]} submitted, with its log in $(shown "$(job_logs | sed -n 1p)") (Ctrl-C cancels it)"
}

job_logs() {
  local task
  for task in $(known_tasks | cut -d ' ' -f 1 | sort -V); do printf '%s\n' "$log_dir/${job[name]}.$task.out"; done
}

# logs_have PATTERN: true if a line in one of the job's logs matches.
logs_have() { job_logs | xargs -d '\n' grep -qsaE -e "$1"; }

show_logs() {
  local log logs
  mapfile -t logs < <(job_logs)
  for log in "${logs[@]}"; do
    is_this_jobs_log "$log" || continue
    if ((${#logs[@]} > 1)); then say "$(shown "$log")"; fi
    job_output "$log"
  done
}

cancel_job() {
  trap '' INT TERM
  # A trap that interrupts `IFS= read` is left with that IFS.
  local outcome=cancelled IFS=$' \t\n'
  scheduler_cancel "${job[id]}" || outcome='could not cancel'
  show_logs
  warn "$outcome job ${job[id]}"
  exit 130
}

# Prints the whole job's status: 0, 77 if it could not run here, or another number if any task failed.
job_status() {
  local task phase state log status whole=0
  while read -r task phase state _; do
    log=$log_dir/${job[name]}.$task.out status=''
    if is_this_jobs_log "$log"; then status=$(log_status "$log"); fi
    if [[ -z $status ]]; then
      warn "job $task ended (${state:-the scheduler no longer knows it}) with no verdict in $(shown "$log")"
    elif [[ $status == 0 && $phase == failed ]]; then
      warn "job $task ended as $state"
      status=1
    fi
    if [[ $status != 0 && $whole == @(0|77) ]]; then whole=${status:-1}; fi
  done < <(known_tasks | sort -V)
  echo "$whole"
}
