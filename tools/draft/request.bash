# Drafts, for make site, the queue and the requests of a job. It writes down what the search in
# trials.bash has found, or else a question for the user.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MAX_TRIALS=100
MAX_TRIAL_SECONDS=60

# The queues that have GPUs, the best first.
ranked_queues=()

# True if the scheduler has no real trial, so that the kit reads the cluster's rules instead. The
# best verdict is then `unknown`.
trials_only_read_rules() { has_trait paper-trial; }

# ---- A job that is not refused -----------------------------------------------------------------

put_minutes() { if ! has_default_value MINUTES; then put_choice MINUTES; fi; }

# Prints the scheduler's ways to ask for memory, the usual one first.
memory_request_forms() {
  scheduler_says request-MEMORY
  scheduler_says other-request-MEMORY
}

# Only a trial can show how the site takes a request for memory.
put_memory_request() {
  local good_verdict=accepted result=none form
  if is_given MEMORY_REQUEST; then
    put_typed MEMORY_REQUEST
    return
  fi
  # The cluster's rules can refuse this amount of memory, but they do not forbid every request.
  if trials_only_read_rules; then good_verdict=unknown result=''; fi
  trial_gave "$good_verdict" || return 0
  # A directive may ask for memory already.
  if [[ -n $(rivals_of MEMORY "${setting[DIRECTIVE]}") ]]; then return 0; fi

  set_setting MEMORY 2G
  while IFS= read -r form; do
    set_setting MEMORY_REQUEST "$form"
    try_job
    if trial_gave refused; then continue; fi
    if trial_gave "$good_verdict"; then result=$form; else result=''; fi
    break
  done < <(memory_request_forms)
  reset_settings MEMORY MEMORY_REQUEST
  # The verdict on the job itself still stands.
  set_trial_result "$good_verdict" ''
  put MEMORY_REQUEST "$result"
}

# The body is a subshell, so that the account comes back afterwards.
is_refused_without_account() (
  set_setting ACCOUNT ''
  try_job
  trial_gave refused
)

put_account() {
  local accounts=()
  if is_given ACCOUNT; then
    keep_account
    if trial_gave accepted && is_refused_without_account; then put ACCOUNT_REQUIRED yes; fi
  elif [[ -n ${setting[ACCOUNT]} ]]; then
    # The search added this account, because the job was refused without one.
    put ACCOUNT_REQUIRED yes
    mapfile -t accounts < <(cached scheduler_accounts)
    keep_account "${accounts[@]}"
  fi
}

remark_unchecked() {
  local reason
  reason=$(trial_field reply)
  if trials_only_read_rules && is_down "${setting[QUEUE]}"; then
    reason='its queue or the GPU nodes take no jobs just now'
  fi
  remark "The request below is unchecked: ${reason:-the trial got no answer in time}."
}

put_accepted_job() {
  if trial_gave unknown; then remark_unchecked; fi
  if [[ -z ${setting[QUEUE]} ]] && ((${#ranked_queues[@]} > 0)); then
    remark "QUEUE is left out, since a job that names ${ranked_queues[0]} is refused."
  fi
  put_choice QUEUE "${ranked_queues[@]}"
  if trial_gave accepted; then remark 'The scheduler accepted this request in a trial.'; fi
  put_choice GPU_REQUEST
  put_choice DIRECTIVE
  put_memory_request
  put_minutes
  put_account
}

# ---- Questions for the user --------------------------------------------------------------------

ask_about_gpus() {
  local queues usual
  queues=$(all_queues)
  if ! is_given QUEUE; then
    question QUEUE \
      'No queue shows a GPU. Which queue has the GPUs?' \
      'Leave the value empty if jobs at this site must not name a queue.' "The queues: $queues"
  elif [[ " $queues " == *" ${setting[QUEUE]} "* ]]; then
    put_typed QUEUE
  else
    setting_fault queue-name-wrong QUEUE 'is not a queue that you can see' "The queues: $queues"
  fi
  usual=$(scheduler_gpu_requests | sed -n 1p)
  question GPU_REQUEST \
    "How does a job ask for a GPU? See the site's user guide. The usual way is  $usual" \
    'Leave the value empty if every job gets whole nodes, with their GPUs.'
  put_typed DIRECTIVE
  keep_account
}

# Each of the next three functions takes the lines of the scheduler's refusal.
ask_about_queue() {
  question QUEUE \
    'No GPU queue that is up would take your job. Which queue may you use?' \
    'The most likely queue has this problem:' "$@" \
    "The GPU queues: ${ranked_queues[*]}"
  put_choice GPU_REQUEST
  put_typed DIRECTIVE MINUTES MEMORY_REQUEST
  keep_account
}

ask_about_account() {
  local retry accounts
  retry=$(suggest site ACCOUNT=name)
  remark "The request is unchecked. To check it, delete the drafted site file and run:  $retry"
  put_choice GPU_REQUEST
  put ACCOUNT_REQUIRED yes
  accounts=$(cached scheduler_accounts | paste -sd ' ' | grep . || echo 'none is listed')
  question ACCOUNT 'Which account may you charge? The scheduler said:' "$@" \
    "Your accounts: $accounts"
}

ask_about_gpu_request() {
  local count
  count=$(trial_field count)
  keep_account
  question GPU_REQUEST \
    "All $count trial requests were refused. The reply to  ${setting[GPU_REQUEST]}  was:" "$@" \
    'How does a job ask for a GPU here? Add a DIRECTIVE line for anything else that the site wants.'
}

ask_about_refusal() {
  local refusal kind lines
  refusal=$(trial_field first_reply)
  kind=$(likeliest_kind "$refusal")
  mapfile -t lines < <(tail -n 6 <<<"$refusal" | sed 's/^/  /')
  # The request came from the cluster's own rules, so only the queue is in doubt.
  if trials_only_read_rules && [[ $kind == queue-name-wrong ]] && ! is_given QUEUE; then
    ask_about_queue "${lines[@]}"
    return
  fi
  put_choice QUEUE "${ranked_queues[@]}"
  put_typed DIRECTIVE
  put_minutes
  if [[ $kind == account-wrong ]]; then
    ask_about_account "${lines[@]}"
  elif [[ $kind == time-request-over-limit ]] && is_given MINUTES; then
    setting_fault "$kind" MINUTES 'is refused, so nothing was drafted' "${lines[@]}"
  else
    ask_about_gpu_request "${lines[@]}"
  fi
}

# ---- Choosing the queue ------------------------------------------------------------------------

# is_worth_a_trial QUEUE BEST_QUEUE
is_worth_a_trial() {
  local queue=$1 best=$2
  may_try_more || return 1
  if [[ $queue == "$best" ]] || ! trials_only_read_rules; then return 0; fi
  # The rules let a job pass with no queue, or in a queue that never starts it. A question for the
  # user is better than such a draft.
  [[ -n $queue ]] && ! is_down "$queue"
}

draft_request() {
  local candidates best queue
  start_search "$MAX_TRIALS" "$MAX_TRIAL_SECONDS"
  mapfile -t ranked_queues < <(gpu_queues)
  # The empty name is for a site that refuses any queue's name, and routes the job itself.
  candidates=("${ranked_queues[@]:0:3}" '' "${ranked_queues[@]:3}")
  if is_given QUEUE; then candidates=("${setting[QUEUE]}"); fi
  best=${candidates[0]}
  if ! is_given GPU_REQUEST && [[ -z $(gpus_in "$best") ]]; then
    ask_about_gpus
    return
  fi
  for queue in "${candidates[@]}"; do
    if is_worth_a_trial "$queue" "$best" && try_queue "$queue"; then
      put_accepted_job
      return
    fi
  done
  guess_job "$best"
  if is_down "$best"; then
    set_trial_result unknown 'the GPU nodes take no jobs just now'
    put_accepted_job
  else
    ask_about_refusal
  fi
}
