# Submits the job. From then on Ctrl-C cancels it, and any other signal leaves it alone.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# When a scheduler signals all of a job's processes, the script's shells must outlive the program.
# This line is for the template's subshell. supervisor_call sets the traps of the outer shell.
OUTLIVE_SIGNALS='trap : USR1 USR2 TERM # These signals are for the program, not for this shell.'

# submit_job NAME COMMAND: renders the template around the command, and submits that.
# Ask was_submitted afterwards. If the scheduler refused, its words are in $scratch/submit-errors.
submit_job() {
  local name=$1 command=$2 setup='' allocation launcher=()
  job[name]=$name
  if is_own_command; then record MODULES "${LOADEDMODULES-}"; fi
  # shellcheck disable=SC2046 # The sources' paths have no spaces.
  note_named_files $(sources_of_built_programs)
  if [[ -n ${job[setup]} ]]; then setup=${job[setup]}$'\n'; fi
  render "$name" "$command" "$setup$OUTLIVE_SIGNALS" >"$scratch/script.sh"
  if allocation=$(scheduler_allocation); then
    explain_allocation "$allocation"
    if ! starts_its_own_tasks "$name"; then mapfile -t launcher < <(scheduler_step); fi
    # The script is written for the site's scheduler, but from here on the local adapter runs and
    # watches it. So ask chosen_scheduler, and not the SCHEDULER setting, who has this job.
    use_scheduler local
  fi
  before_first_command "$(supervisor_call)" "$scratch/script.sh" >"$scratch/supervised.sh"
  note_old_files "$log_dir/$name".*.out
  submit_and_record "$scratch/script.sh" \
    scheduler_submit "$name" "$scratch/supervised.sh" "${launcher[@]}"
}

was_submitted() { [[ -n ${job[id]-} ]]; }

sources_of_built_programs() {
  local name
  for name in $(built_programs); do source_path "$name"; done
}

explain_allocation() {
  local allocation=$1 key
  if [[ -n ${setting[ARRAY]} ]]; then
    setting_error ARRAY "cannot run inside allocation $allocation" 'Leave it first:  exit'
  fi
  say "running in allocation $allocation; nothing is queued"
  for key in QUEUE ACCOUNT DIRECTIVE MEMORY; do
    if is_typed "$key"; then warn "so $key (the command line) has no effect"; fi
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
  words+=("$project_dir")
  if [[ -n ${job[files]} ]]; then mapfile -t files <<<"${job[files]}"; fi
  # A node that cannot see the kit still runs the job.
  printf 'if [ -z "${CUDA_KIT_SUPERVISED-}" ] && [ -f "$0" ] && [ -x %s ]; then ' \
    "$(as_typed "$supervisor")"
  printf 'exec %s "%s" %s -- "$0" "$@"; fi; ' "$(as_typed "$supervisor" "$log_dir/${job[name]}")" \
    "$(scheduler_says job-and-task)" "$(as_typed "${words[@]}" "${files[@]}")"
  # After TERM, the script waits for its program, and then ends with no verdict line.
  printf %s "unset CUDA_KIT_SUPERVISED; trap : USR1 USR2; trap 'exit 143' TERM; "
}

# The signal that came while the scheduler was being called, if any.
deferred_signal=''

# submit_and_record SCRIPT COMMAND...: the command submits the job and prints its id.
# SCRIPT is kept beside the log.
submit_and_record() {
  local script=$1 kept=$log_dir/.${job[name]}.$$.sh status=0 signal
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
    warn 'the scheduler refused the job'
    return
  fi
  trap cancel_job INT
  trap 'leave_job 143' TERM
  trap 'leave_job 129' HUP
  if [[ -n $deferred_signal ]]; then kill -s "$deferred_signal" $$; fi
  say_submitted
}

# register_job ID KEPT_SCRIPT
register_job() {
  local id=$1 kept=$2
  job[id]=$id
  publish_record
  label_job_folder
  mv --backup=numbered "$kept" "$log_dir/${job[name]}.$id.sh"
  expect_tasks "$id" "${setting[ARRAY]:+$(array_tasks)}"
  update_job_logs
}

say_submitted() {
  local log stem
  log=$(first_job_log)
  stem=$(short_path "$log_dir/${job[name]}.${job[id]}")
  say "job ${job[id]} submitted${log:+, with its log in $(short_path "$log")} (Ctrl-C cancels it)"
  say "its script is kept as $stem.sh, and its record as $stem.record"
}

# leave_job STATUS: the job goes on, as when a login node is shut down or a connection drops.
leave_job() {
  local status=$1
  trap '' INT TERM HUP
  # The terminal may be gone.
  set +e
  end_output_line
  warn "no longer watching job ${job[id]}, which has not been cancelled" \
    "To see how it stands:  $(suggest explain "JOB=${job[id]}")" \
    "To cancel it:  $(scheduler_cancel_command "${job[id]}")"
  exit "$status"
}

cancel_job() {
  trap '' INT TERM HUP
  # A trap that interrupts `IFS= read` is left with that IFS.
  local IFS=$' \t\n' id=${job[id]} outcome
  set_timeouts 3
  poll_tasks "$id"
  set_timeouts 20
  if job_has_ended; then
    outcome="job $id had already ended${job[state]:+, as ${job[state]}},"
    outcome+=' so there was nothing to cancel'
  elif scheduler_cancel "$id"; then
    record VERDICT cancelled
    outcome="cancelled job $id"
    if [[ ${job[phase]} == pending ]] && ! is_array_job; then
      outcome+=', which was still waiting'
    fi
  else
    outcome="could not cancel job $id, so it may still run."
    outcome+=" Later, type:  $(scheduler_cancel_command "$id")"
  fi
  show_rest_of_output || true
  warn "$outcome"
  exit 130
}
