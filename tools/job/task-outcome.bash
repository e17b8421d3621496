# Reads how one task of a job has ended, where the kit wrote the job's script.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# task_outcome TASK PHASE STATE SCRIPT_EXIT: prints  STATUS STATE.  STATUS is - if it is not known.
task_outcome() {
  local task=$1 phase=$2 state=$3 script_exit=$4 log=$log_dir/${job[name]}.$1.out status=''
  if is_this_jobs_log "$log"; then
    status=$(log_status "$log")
    if [[ -z $status$state ]]; then state=$(state_in_log "$log"); fi
  elif [[ -n ${job[opened]-} && $script_exit == +([0-9]) ]]; then
    # The log has been deleted since.
    status=$script_exit
  fi
  if [[ -z $status ]]; then
    log=$(short_path "$log")
    warn "job $task ended (${state:-the scheduler no longer knows it}) with no verdict in $log"
  elif [[ $status == 0 ]] && is_false_success "$task" "$phase" "$state" "$script_exit"; then
    status=-
  fi
  echo "${status:--} $state"
}

# is_false_success TASK PHASE STATE SCRIPT_EXIT: for a log that ends well. If true, it says why.
is_false_success() {
  local task=$1 phase=$2 state=$3 script_exit=$4 log=$log_dir/${job[name]}.$1.out
  if [[ $phase == failed ]]; then
    warn "job $task ended as $state"
  elif [[ $phase == gone && -n $script_exit && $script_exit != 0 ]]; then
    # The verdict line was not the job's own: its program may have run the kit.
    warn "job $task did not reach its end"
  elif [[ ${job[made_by]} == sanitize ]] && grep -qsa '^sanitize: the program failed' "$log"; then
    warn "${job[name]} failed in some runs and not in the last, which points to a race" \
      "To look for the race:  $(suggest_again sanitize "DEVICE=cpu PROG=${job[name]}")"
  else
    return 1
  fi
}
