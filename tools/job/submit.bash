# Submits the job. While a command waits for its job, Ctrl-C cancels that, and no other signal does.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# When a scheduler signals all of a job's processes, the script's shells must outlive the program.
# This line is for the template's subshell. supervisor_call sets the traps of the outer shell.
OUTLIVE_SIGNALS='trap : USR1 USR2 TERM # These signals are for the program, not for this shell.'

# submit_job NAME COMMAND: renders the template around the command, and submits that.
# Ask was_submitted afterwards. If the scheduler refused, its words are in $scratch/submit-errors.
submit_job() {
  local name=$1 command=$2 setup=''
  job[name]=$name job[made_by]=${invocation[command]}
  if [[ -n ${setting[ARRAY]} ]]; then job[numbers]=$(array_tasks); fi
  if starts_its_own_tasks "$name"; then job[mpi]=yes; fi
  if is_own_command; then record MODULES "${LOADEDMODULES-}"; fi
  record MPI "${job[mpi]}"
  record JOB_FOLDER "${job[folder]}"
  record_resources_asked
  # shellcheck disable=SC2046 # The sources' paths have no spaces.
  note_named_files $(sources_of_built_programs)
  if [[ -n ${job[setup]} ]]; then setup=${job[setup]}$'\n'; fi
  if is_sweep; then
    record_sweep
    setup+=$(sweep_setup_lines)$'\n'
  fi
  render "$name" "$command" "$setup$OUTLIVE_SIGNALS" >"$scratch/script.sh"
  submit_rendered "$scratch/script.sh"
}

# submit_rendered SCRIPT: submits a script from the template, to run under the supervisor.
submit_rendered() {
  local script=$1 allocation launcher=() limit
  if allocation=$(scheduler_allocation); then
    explain_allocation "$allocation"
    if [[ -z ${job[mpi]} ]]; then mapfile -t launcher < <(scheduler_step); fi
    # The script is written for the site's scheduler, but from here on the local adapter runs and
    # watches it. So ask chosen_scheduler, and not the SCHEDULER setting, who has this job.
    use_scheduler local
  fi
  if [[ -n ${job[numbers]} ]]; then
    limit=$(array_limit)
    job[at_once]=${limit#%}
  fi
  before_first_command "$(supervisor_call)" "$script" >"$scratch/supervised.sh"
  note_old_files "$log_dir/${job[name]}".*.out
  submit_and_record "$script" \
    scheduler_submit "${job[name]}" "$scratch/supervised.sh" "${launcher[@]}"
}

# True for a job that submit has made, and for its rerun. Ctrl-C does not cancel such a job.
is_detached() { [[ ${job[made_by]} == submit ]]; }

was_submitted() { [[ -n ${job[id]-} ]]; }

sources_of_built_programs() {
  local name
  for name in $(built_programs); do source_path "$name"; done
}

explain_allocation() {
  local allocation=$1 key
  for key in SWEEP ARRAY CHECKPOINT; do
    if [[ -z ${setting[$key]} ]]; then continue; fi
    setting_error "$key" "cannot run inside allocation $allocation" \
      'Leave the allocation first:  exit'
  done
  say "running in allocation $allocation; nothing is queued"
  for key in QUEUE ACCOUNT DIRECTIVE MEMORY; do
    if is_typed "$key"; then warn "$key (the command line) has no effect inside an allocation"; fi
  done
}

# An MPI launcher reaches an allocation's nodes by itself. So does make verify on several nodes.
starts_its_own_tasks() { program_needs "$1" mpi || [[ $1 == verify && ${setting[NODES]} != 1 ]]; }

# Prints the commands with which the submitted script starts itself again, under the supervisor.
# The copy that is kept in the log folder lacks them, so that it stays an ordinary script.
# shellcheck disable=SC2016 # The job's shell expands these.
supervisor_call() {
  local supervisor=$kit_dir/tools/node/supervise words=() files=()
  if has_trait script-writes-log; then words+=(--open-log); fi
  if [[ -n ${setting[CHECKPOINT]} ]]; then words+=("$(checkpoint_option)"); fi
  words+=("--gpus=${setting[GPUS]}" "$project_dir")
  if [[ -n ${job[renumbered]} ]]; then renumbering_commands; fi
  if [[ -n ${job[files]} ]]; then mapfile -t files <<<"${job[files]}"; fi
  # A node that cannot see the kit still runs the job.
  printf 'if [ -z "${CUDA_KIT_SUPERVISED-}" ] && [ -f "$0" ] && [ -x %s ]; then ' \
    "$(as_typed "$supervisor")"
  printf 'exec %s "%s" %s -- "$0" "$@"; fi; ' "$(as_typed "$supervisor" "$log_dir/${job[name]}")" \
    "$(scheduler_says job-and-task)" "$(as_typed "${words[@]}" "${files[@]}")"
  # After TERM, the script waits for its program, and then ends with no verdict line.
  printf %s "unset CUDA_KIT_SUPERVISED; trap : USR1 USR2; trap 'exit 143' TERM; "
}

# Prints the commands that give a task its real number, before anything else reads that.
# shellcheck disable=SC2016 # The job's shell expands these.
renumbering_commands() {
  local variable
  variable=$(scheduler_says task-variable)
  printf '[ -n "${CUDA_KIT_SUPERVISED-}" ] || export %s="$(echo %s | cut -d " " -f "$%s")"; ' \
    "$variable" "${job[numbers]//$'\n'/ }" "$variable"
}

# The signal that came while the scheduler was being called, if any.
deferred_signal=''

# submit_and_record SCRIPT COMMAND...: the command submits the job and prints its id.
# SCRIPT is kept beside the log.
submit_and_record() {
  local script=$1 kept=$log_dir/.${job[name]}.$$.sh status=0 signal
  hide_logs_from_git "${job[name]}"
  # Copy it first, so that the copy is of what was submitted, whatever happens to the file.
  replace_file "$kept" <"$script"
  note_old_files "$log_dir/${job[name]}".*.record
  # Until the job has its id and its record, only take note of a signal.
  for signal in INT TERM HUP; do
    # shellcheck disable=SC2064 # The signal's name is to be filled in now.
    trap "deferred_signal=$signal" "$signal"
  done
  "${@:2}" >"$scratch/id" 2>"$scratch/submit-errors" || status=$?
  if ((status == 0)); then register_job "$(<"$scratch/id")" "$kept"; else rm -f "$kept"; fi
  cat "$scratch/submit-errors" >&2
  if ((status != 0)); then
    trap - INT TERM HUP
    report_failed_submission
    return
  fi
  if is_detached; then trap 'leave_job 130' INT; else trap cancel_and_exit INT; fi
  trap 'leave_job 143' TERM
  trap 'leave_job 129' HUP
  if [[ -n $deferred_signal ]]; then kill -s "$deferred_signal" $$; fi
  say_submitted
}

report_failed_submission() {
  local no_answer
  no_answer=$(scheduler_says no-answer)
  if [[ -z $no_answer ]] || ! grep -qiE -e "$no_answer" "$scratch/submit-errors"; then
    warn 'the scheduler refused the job'
    return
  fi
  # Such a job must still find its binaries.
  job[may_be_queued]=yes
  warn 'the scheduler did not answer in time, so the job may or may not have been queued' \
    "Look for the job in the queue before you submit again:  $(scheduler_says watch)"
}

# register_job ID KEPT_SCRIPT
register_job() {
  local id=$1 kept=$2
  job[id]=$id
  publish_record
  label_job_folder
  mv --backup=numbered "$kept" "$log_dir/${job[name]}.$id.sh"
  expect_tasks "$id" "${job[numbers]}"
  update_job_logs
}

say_submitted() {
  local log stem ctrl_c=' (Ctrl-C cancels it)'
  log=$(first_job_log)
  stem=$(short_path "$log_dir/${job[name]}.${job[id]}")
  if is_detached; then ctrl_c=''; fi
  say "job ${job[id]} submitted${log:+, with its log in $(short_path "$log")}$ctrl_c"
  if [[ -n ${job[numbers]-} ]]; then
    say "number of tasks: $(wc -w <<<"${job[numbers]}"). Each task has its own log."
  fi
  say "its script is kept as $stem.sh, and its record as $stem.record"
}
