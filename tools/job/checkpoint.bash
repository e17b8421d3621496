# CHECKPOINT, as the submitting command sees it. tools/node/checkpoint.bash does the work.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

check_checkpoint() {
  local limit=$((${setting[MINUTES]:-0} * SECONDS_PER_MINUTE))
  if [[ ! -x ${kit}tools/schedulers/${setting[SCHEDULER]}/node/requeue ]]; then
    setting_error CHECKPOINT \
      "is not possible under $(scheduler_says title), where a user cannot queue a job again" \
      "Make the program save its state regularly. After each time limit, type:  $(suggest rerun)"
  elif ((limit == 0)); then
    setting_error CHECKPOINT 'needs a time limit, and MINUTES is empty'
  elif ((setting[CHECKPOINT] >= limit)); then
    setting_error CHECKPOINT "leaves no time to work: the job has only $limit seconds" \
      'Set CHECKPOINT to the number of seconds that the program needs to save its state.'
  fi
}

# A site may have turned that off for jobs that do not ask for it.
allow_requeue() {
  local request prefix
  request=$(scheduler_says request-CHECKPOINT)
  prefix=\#$(scheduler_says word)
  if [[ -n $request ]]; then add_below_directives "$prefix" "$prefix $request"; fi
}

# Prints the option for tools/node/supervise.
checkpoint_option() {
  local limit=$((setting[MINUTES] * SECONDS_PER_MINUTE))
  echo "--checkpoint=$(chosen_scheduler),$limit,${setting[CHECKPOINT]},${setting[MAX_ATTEMPTS]}"
}
