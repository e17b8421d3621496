# Finds, for make site, a queue and a GPU request that the scheduler accepts, by trials that queue nothing.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MAX_TRIALS=100
MAX_TRIAL_SECONDS=60
# A job under trial is one value of each of these.
TRIED=(GPU_REQUEST ACCOUNT MINUTES DIRECTIVE)

# The state of the search:
#   verdict, reply   of the last trial. The verdict is as scheduler_trial gives it
#   first_refusal    the reply to the very first trial
#   refusals         the refusals that this queue has given
#   limit            this queue's time limit
#   count, deadline  how many trials there have been, and when they must end
declare -A trial=()
# The GPU requests that this queue may take, the likeliest first.
gpu_requests=()
# The queues that have GPUs, the best first.
ranked_queues=()

# start_search TRIALS SECONDS: how many it may use.
start_search() {
  trial=([verdict]=2 [reply]='' [first_refusal]='' [refusals]='' [limit]='')
  trial[count]=$((MAX_TRIALS - $1))
  trial[deadline]=$((SECONDS + $2))
}

# trial_gave VERDICT
trial_gave() { [[ ${trial[verdict]} == "$1" ]]; }

# Tries the job script that the settings now give.
try_job() {
  local verdict=0 reply obstacles
  load_template
  render add_cuda build/add_cuda >"$scratch/trial.sh"
  reply=$(scheduler_trial "$scratch/trial.sh") || verdict=$?
  # A refusal that will pass must not steer the draft to another queue or QOS.
  if ((verdict == 3)); then verdict=2 reply='your other jobs are in the way of a trial'; fi
  if ((verdict == 0)); then
    obstacles=$(scheduler_obstacles "${setting[QUEUE]}" "${setting[ACCOUNT]}" "${setting[MINUTES]}" |
      awk -F'\t' '$2 == "error" { print $4 " [" $3 "]" }')
    if [[ -n $obstacles ]]; then verdict=1 reply=$obstacles; fi
  fi
  trial[verdict]=$verdict
  trial[reply]=$reply
  trial[count]=$((${trial[count]} + 1))
}

may_try_more() { ((${trial[count]} < MAX_TRIALS && SECONDS < ${trial[deadline]})); }

# other_values KEY REFUSAL: prints the values of that setting that might cure the refusal.
other_values() {
  local key=$1 refusal=$2 minutes
  if is_given "$key"; then return; fi
  case $key in
    GPU_REQUEST) printf '%s\n' "${gpu_requests[@]}" ;;
    ACCOUNT) cached scheduler_accounts | only_plain_values ;;
    MINUTES)
      # The list of queues can overstate a limit, and never shows a minimum.
      [[ ${refusal,,} == *@(time|minute|hour|wall)* ]] || return 0
      for minutes in 10 5 20 30 60 120; do ((minutes > ${trial[limit]:-$minutes})) || echo "$minutes"; done
      ;;
    DIRECTIVE) scheduler_other_directives "${setting[QUEUE]}" ;;
  esac
}

# cure REFUSAL [CHANGED_KEYS]: changes one setting at a time. Each site words its refusals in its
# own way, so the only sign of progress is a refusal that is new, and the search goes on from there.
cure() {
  local refusal=$1 changed=${2-} key before value values
  trial[refusals]+=$'\n'$refusal$'\n'
  if [[ $(likeliest_kind "$refusal") == queue-name-wrong ]]; then return 1; fi
  for key in "${TRIED[@]}"; do
    before=${setting[$key]}
    mapfile -t values < <(other_values "$key" "$refusal")
    for value in "${values[@]}"; do
      [[ $value != "$before" && $changed != *" $key "* ]] || continue
      may_try_more || break
      set_setting "$key" "$value"
      try_job
      if ! trial_gave 1; then return 0; fi
      if [[ ${trial[refusals]} == *$'\n'"${trial[reply]}"$'\n'* ]]; then continue; fi
      if cure "${trial[reply]}" "$changed $key "; then return 0; fi
    done
    set_setting "$key" "$before"
  done
  return 1
}

# guess_job QUEUE: sets the likeliest job for it.
guess_job() {
  local limit
  set_setting QUEUE "$1"
  limit=$(minutes_in "$1")
  trial[limit]=$limit
  mapfile -t gpu_requests < <(requests_for "$1")
  is_given GPU_REQUEST || set_setting GPU_REQUEST "${gpu_requests[0]}"
  is_given MINUTES || reset_settings MINUTES
  if ! is_given MINUTES && ((${limit:-0} > 0 && limit < setting[MINUTES])); then set_setting MINUTES "$limit"; fi
}

# try_queue QUEUE: leaves the settings at a job that is not refused there, or else at the first guess.
try_queue() {
  trial[refusals]=''
  guess_job "$1"
  try_job
  trial[first_refusal]=${trial[first_refusal]:-${trial[reply]}}
  ! trial_gave 1 || cure "${trial[reply]}"
}

# settle_queue QUEUE: the same, for another queue than the chosen one. Call it in a subshell.
settle_queue() {
  start_search 12 5
  try_queue "$1" || { guess_job "$1" && return 1; }
}

# Only a trial can show how the site takes a request for memory.
put_memory_request() {
  local words accepted=none good=0
  if is_given MEMORY_REQUEST; then put_typed MEMORY_REQUEST && return; fi
  # On paper, a refusal is of this amount, and not of every request.
  if has_trait paper-trial; then good=2 accepted=''; fi
  [[ ${trial[verdict]} == "$good" && -z $(rivals_of MEMORY "${setting[DIRECTIVE]}") ]] || return 0
  set_setting MEMORY 2G
  while IFS= read -r words; do
    set_setting MEMORY_REQUEST "$words"
    try_job
    if trial_gave "$good"; then accepted=$words && break; elif ! trial_gave 1; then accepted='' && break; fi
  done < <(scheduler_says request-MEMORY && scheduler_says other-request-MEMORY)
  reset_settings MEMORY MEMORY_REQUEST
  trial[verdict]=$good
  put MEMORY_REQUEST "$accepted"
}

# worth_a_trial QUEUE BEST: on paper, a job passes with no queue, or in one that never starts it. That is no better than a question.
worth_a_trial() {
  may_try_more || return
  ! has_trait paper-trial || [[ $1 == "$2" ]] || { [[ -n $1 ]] && ! is_down "$1"; }
}

draft_request() {
  local queue candidates
  start_search "$MAX_TRIALS" "$MAX_TRIAL_SECONDS"
  mapfile -t ranked_queues < <(gpu_queues)
  # Some sites refuse any queue's name, and route the job themselves.
  candidates=("${ranked_queues[@]:0:3}" '' "${ranked_queues[@]:3}")
  if is_given QUEUE; then candidates=("${setting[QUEUE]}"); fi
  if ! is_given GPU_REQUEST && [[ -z $(gpus_in "${candidates[0]}") ]]; then ask_about_gpus && return; fi
  for queue in "${candidates[@]}"; do
    if worth_a_trial "$queue" "${candidates[0]}" && try_queue "$queue"; then put_accepted_job && return; fi
  done
  guess_job "${candidates[0]}"
  if is_down "${candidates[0]}"; then
    trial[verdict]=2 trial[reply]='the GPU nodes take no jobs just now'
    put_accepted_job
  else
    ask_about_refusal
  fi
}

put_minutes() { [[ ${setting[MINUTES]} == "$(default_of MINUTES)" ]] || put_choice MINUTES; }

put_accepted_job() {
  local accounts=()
  if has_trait paper-trial && is_down "${setting[QUEUE]}"; then trial[reply]='its queue or the GPU nodes take no jobs just now'; fi
  if trial_gave 2; then remark "The request below is unchecked: ${trial[reply]:-the trial got no answer in time}."; fi
  if [[ -z ${setting[QUEUE]} && ${#ranked_queues[@]} -gt 0 ]]; then remark "No QUEUE: a job that names ${ranked_queues[0]} is refused."; fi
  put_choice QUEUE "${ranked_queues[@]}"
  if trial_gave 0; then remark 'The scheduler accepted this request in a trial.'; fi
  put_choice GPU_REQUEST
  put_choice DIRECTIVE
  put_memory_request
  put_minutes
  if is_given ACCOUNT; then
    keep_account
    # Only a trial without the user's account shows whether the site insists on one.
    if trial_gave 0 && (set_setting ACCOUNT '' && try_job && trial_gave 1); then put ACCOUNT_REQUIRED yes; fi
  elif [[ -n ${setting[ACCOUNT]} ]]; then
    put ACCOUNT_REQUIRED yes
    mapfile -t accounts < <(cached scheduler_accounts)
    keep_account "${accounts[@]}"
  fi
}

ask_about_gpus() {
  if is_given QUEUE; then
    [[ " $(all_queues) " == *" ${setting[QUEUE]} "* ]] ||
      setting_fault queue-name-wrong QUEUE 'is not a queue that you can see' "The queues: $(all_queues)"
    put_typed QUEUE
  else
    question QUEUE 'No queue shows a GPU. Which one has them? Leave it empty if the site wants none named.' \
      "The queues: $(all_queues)"
  fi
  question GPU_REQUEST "How does a job ask for a GPU? The site's guide will say; the usual way is  $(scheduler_gpu_requests | sed -n 1p)" \
    'Leave it empty if a job gets whole nodes, GPUs and all.'
  put_typed DIRECTIVE
  keep_account
}

ask_about_refusal() {
  local words kind
  kind=$(likeliest_kind "${trial[first_refusal]}")
  mapfile -t words < <(tail -n 6 <<<"${trial[first_refusal]}" | sed 's/^/  /')
  # On paper the request's words are known to be good, so only the queue is in doubt.
  if has_trait paper-trial && [[ $kind == queue-name-wrong ]] && ! is_given QUEUE; then
    question QUEUE 'No GPU queue that is up would take your job. Which may you use? The best one gives:' "${words[@]}" "The GPU queues: ${ranked_queues[*]}"
    put_choice GPU_REQUEST && put_typed DIRECTIVE MINUTES MEMORY_REQUEST && keep_account
    return
  fi
  put_choice QUEUE "${ranked_queues[@]}"
  put_typed DIRECTIVE
  put_minutes
  if [[ $kind == account-wrong ]]; then
    remark "The request is unchecked. To have it tried, remove the draft and run:  $(suggest site ACCOUNT=name)"
    put_choice GPU_REQUEST
    put ACCOUNT_REQUIRED yes
    question ACCOUNT 'Which account may you charge? The scheduler said:' "${words[@]}" \
      "Your accounts: $(cached scheduler_accounts | paste -sd ' ' | grep . || echo 'none is listed')"
  elif is_given MINUTES && [[ $kind == time-request-over-limit ]]; then
    setting_fault "$kind" MINUTES 'is refused, so nothing was drafted' "${words[@]}"
  else
    keep_account
    question GPU_REQUEST "All ${trial[count]} trials were refused. To  ${setting[GPU_REQUEST]}  the scheduler said:" "${words[@]}" \
      'How does a job ask for a GPU here? Add a DIRECTIVE line for anything else that the site wants.'
  fi
}
