# Searches, for make site, for a job that a queue accepts. A trial asks the scheduler about the job
# script that the settings give, and queues nothing.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The settings that the search varies, in this order.
VARIED_SETTINGS=(GPU_REQUEST ACCOUNT MINUTES DIRECTIVE)
# The verdict for each status of scheduler_trial.
TRIAL_VERDICTS=([0]=accepted [1]=refused [2]=unknown [3]=blocked)

# The state of the search:
#   verdict, reply        the result of the last trial
#   first_reply           the first reply that was not empty
#   refusals              the refusals that this queue has given
#   time_limit            this queue's limit in minutes, if it has one
#   count                 how many trials there have been
#   max_count, deadline   when the trials must end
declare -A trial=()
# The GPU requests that this queue may take, the likeliest first.
gpu_requests=()

# start_search TRIALS SECONDS: how many of each the search may use.
start_search() {
  local trials=$1 seconds=$2
  trial=([verdict]=unknown [reply]='' [first_reply]='' [refusals]='' [time_limit]='' [count]=0)
  trial[max_count]=$trials
  trial[deadline]=$((SECONDS + seconds))
}

may_try_more() { ((${trial[count]} < ${trial[max_count]} && SECONDS < ${trial[deadline]})); }

# trial_gave VERDICT
trial_gave() { [[ ${trial[verdict]} == "$1" ]]; }

# trial_field NAME: prints that part of the state.
trial_field() { printf '%s\n' "${trial[$1]}"; }

# set_trial_result VERDICT REPLY
set_trial_result() {
  trial[verdict]=$1
  trial[reply]=$2
}

# Prints what would keep the job from ever starting, although the scheduler accepts it.
fatal_obstacles() {
  scheduler_obstacles "${setting[QUEUE]}" "${setting[ACCOUNT]}" "${setting[MINUTES]}" |
    awk -F'\t' '$2 == "error" { print $4 " [" $3 "]" }' || true
}

# Tries the job script that the settings now give.
try_job() {
  local status=0 reply obstacles
  load_template
  render add_cuda build/add_cuda >"$scratch/trial.sh"
  reply=$(scheduler_trial "$scratch/trial.sh") || status=$?
  trial[count]=$((${trial[count]} + 1))
  set_trial_result "${TRIAL_VERDICTS[status]-crashed}" "$reply"
  if trial_gave blocked; then
    # This refusal is temporary, so it must not steer the draft to another queue or QOS.
    set_trial_result unknown 'the scheduler refuses a trial while your other jobs are queued'
  elif trial_gave accepted; then
    obstacles=$(fatal_obstacles)
    if [[ -n $obstacles ]]; then set_trial_result refused "$obstacles"; fi
  fi
}

# The list of queues can overstate a time limit, and it never shows a minimum.
other_minutes() {
  local limit=${trial[time_limit]} minutes
  for minutes in 10 5 20 30 60 120; do
    if [[ -z $limit ]] || ((minutes <= limit)); then echo "$minutes"; fi
  done
}

# other_values KEY REFUSAL: prints the values of that setting that might fix the refusal.
other_values() {
  local key=$1 refusal=$2
  if is_given "$key"; then return; fi
  case $key in
    GPU_REQUEST) printf '%s\n' "${gpu_requests[@]}" ;;
    ACCOUNT) cached scheduler_accounts | only_plain_values ;;
    MINUTES) if [[ ${refusal,,} == *@(time|minute|hour|wall)* ]]; then other_minutes; fi ;;
    DIRECTIVE) scheduler_other_directives "${setting[QUEUE]}" ;;
  esac
}

is_new_refusal() { [[ ${trial[refusals]} != *$'\n'"$1"$'\n'* ]]; }

# fix_refusal REFUSAL [CHANGED_KEYS]: changes one setting at a time, until the job is not refused.
# Each site words its refusals in its own way, so the only sign of progress is a new refusal. The
# search then keeps that change, and goes on with the other settings.
fix_refusal() {
  local refusal=$1 changed=${2-} key before value values
  trial[refusals]+=$'\n'$refusal$'\n'
  if [[ $(likeliest_kind "$refusal") == queue-name-wrong ]]; then return 1; fi
  for key in "${VARIED_SETTINGS[@]}"; do
    if [[ $changed == *" $key "* ]]; then continue; fi
    before=${setting[$key]}
    mapfile -t values < <(other_values "$key" "$refusal")
    for value in "${values[@]}"; do
      if [[ $value == "$before" ]]; then continue; fi
      may_try_more || break
      set_setting "$key" "$value"
      try_job
      if ! trial_gave refused; then return 0; fi
      is_new_refusal "${trial[reply]}" || continue
      if fix_refusal "${trial[reply]}" "$changed $key "; then return 0; fi
    done
    set_setting "$key" "$before"
  done
  return 1
}

# guess_job QUEUE: changes the settings to the job that this queue is likeliest to accept.
guess_job() {
  local queue=$1 limit
  set_setting QUEUE "$queue"
  limit=$(minutes_in "$queue")
  trial[time_limit]=$limit
  mapfile -t gpu_requests < <(requests_for "$queue")
  if ! is_given GPU_REQUEST; then set_setting GPU_REQUEST "${gpu_requests[0]}"; fi
  if ! is_given MINUTES; then
    reset_settings MINUTES
    if ((${limit:-0} > 0 && limit < setting[MINUTES])); then set_setting MINUTES "$limit"; fi
  fi
}

# try_queue QUEUE: leaves the settings at a job that is not refused there. If it finds none, it
# leaves them at the first guess, and fails.
try_queue() {
  local queue=$1
  trial[refusals]=''
  guess_job "$queue"
  try_job
  trial[first_reply]=${trial[first_reply]:-${trial[reply]}}
  if trial_gave refused; then fix_refusal "${trial[reply]}"; fi
}

# try_other_queue QUEUE: a short search, in a queue that is not the chosen one. It changes the
# settings, so call it in a subshell.
try_other_queue() {
  local queue=$1 trials=12 seconds=5
  start_search "$trials" "$seconds"
  try_queue "$queue"
}
