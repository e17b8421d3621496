# Judges what a job script asks for, by asking the scheduler. Nothing is submitted.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What has been learnt from the scheduler:
#   trial           accepted, refused or none
#   refusal, kind   the words of a refusal, and its kind in the fault catalogue
#   queues, limit   the queues that the job may go to, and their time limit in minutes
#   submitting      set if the script is about to be submitted from here
declare -A answer=([trial]=none [refusal]='' [kind]='' [queues]='' [limit]='')
# The processes that are asking.
askers=()

# Starts the questions side by side, since any of them may hang. `cached` keeps their answers.
ask_scheduler() {
  scheduler_is_here || return 0
  all_queue_rows >/dev/null &
  askers+=($!)
  scheduler_obstacles '' '' '' >/dev/null &
  askers+=($!)
  trial_reply >/dev/null &
  askers+=($!)
}

trial_reply() { cached scheduler_trial "$scratch/script"; }

all_queue_rows() { scheduler_is_here && cached scheduler_queues 2>/dev/null; }

# await_trial LEVEL: LEVEL is that of the finding if the scheduler's own set-up is broken.
await_trial() {
  local level=$1 status=0 reply said kind=''
  scheduler_is_here || return 0
  wait "${askers[@]}" || true
  reply=$(trial_reply) || status=$?
  if ((status == 1 || status == 3)); then kind=$(likeliest_kind "$reply"); fi
  if ((status == 0)); then
    answer[trial]=accepted
  elif said=$(scheduler_own_fault "$reply"); then
    # The settings may have been refused for the same cause.
    if has_finding 0 warning scheduler-misconfigured; then return; fi
    add_finding queue "$level" scheduler-misconfigured \
      "$(scheduler_says title) is not set up correctly on this machine, so the request is unchecked" \
      "$(quote_first_lines "${said%%$'\n'*}")"
  elif [[ $status != 2 && $kind != @(controller-unreachable|scheduler-failed) ]]; then
    answer+=([trial]=refused [refusal]="$reply" [kind]="$kind")
  elif ! all_queue_rows >/dev/null; then
    add_finding queue warning controller-unreachable \
      "$(scheduler_says title) does not answer, so the request is unchecked"
  fi
}

check_request() {
  if [[ ${answer[trial]} == accepted ]]; then check_reservation; fi
  if queue_can_be_checked; then check_queues; fi
  if [[ ${answer[kind]} == request-fits-no-node ]]; then check_nodes_out_of_service; fi
  if [[ ${answer[trial]} == refused ]]; then report_refusal; fi
}

check_reservation() {
  local name=${request[reservation]-} start
  start=$(scheduler_reservation_start "$name") || return 0
  add_finding reservation warning reservation-starts-later \
    "reservation $name starts at $start, and the job would wait for it"
}

queue_can_be_checked() {
  [[ -n $(all_queue_rows) && -z ${request[cluster]-} && ${request[queue]-} != '$'* ]] &&
    ! has_fact heterogeneous
}

# queue_rows QUEUES: prints the rows of scheduler_queues for these, or for the default queue.
queue_rows() {
  all_queue_rows | wanted=$1 awk -F '\t' '
    ENVIRON["wanted"] == "" ? $2 ~ /default/ : index(" " ENVIRON["wanted"] " ", " " $1 " ")' || true
}

offer_queues() { all_queue_rows | cut -f 1 | offer 'The queues here are' || true; }

offer_gpus() {
  all_queue_rows | awk -F '\t' '$4 != "-" { print $1 ($4 == "gpu" ? "" : " (" $4 ")") }' |
    offer 'These queues have GPUs' || true
}

offer_accounts() { if scheduler_is_here; then scheduler_accounts | offer 'Your accounts are'; fi; }

# offer_queues_for MINUTES
offer_queues_for() {
  all_queue_rows | awk -F '\t' -v "minutes=$1" '$3 == "-" || $3 + 0 >= minutes { print $1 }' |
    offer 'These queues allow that much time'
}

queue_has_gpus() {
  [[ -n ${answer[queues]} && -n $(queue_rows "${answer[queues]}" | awk -F '\t' '$4 != "-"') ]]
}

# minutes_of TEXT: a time request, less any host that it names.
minutes_of() { text_query minutes "${1%%/*}" "$(scheduler_says clock)"; }

# Prints the queues that the job names. If it names none, a site's filter may choose one.
named_queues() {
  if [[ -n ${request[queue]-} ]]; then
    printf '%s\n' "${request[queue]//,/ }"
  elif [[ ${answer[trial]} == accepted ]]; then
    scheduler_trial_queue "$(trial_reply)"
  fi
}

check_queues() {
  local names rows
  names=$(named_queues)
  # A queue may be hidden from the list, so a trial has the last word.
  if [[ ${answer[trial]} == none ]]; then check_queues_exist "$names"; fi
  rows=$(queue_rows "$names")
  if [[ -z $rows ]]; then return; fi
  answer[queues]=$(cut -f 1 <<<"$rows" | uniq | paste -sd ' ')
  answer[limit]=$(cut -f 3 <<<"$rows" | sort -n | tail -n 1)
  if [[ $(cut -f 3 <<<"$rows") == *-* ]]; then answer[limit]=''; fi
  if ! cut -f 2 <<<"$rows" | grep -v down >/dev/null; then
    add_finding queue warning nodes-down-or-drained \
      "no node in queue ${answer[queues]} takes jobs now, so the job would wait"
  fi
  if [[ -n ${answer[limit]} ]]; then check_time "$names"; fi
  if [[ ${answer[queues]} != *' '* ]]; then check_queue_rules "${answer[queues]}"; fi
  if [[ ${answer[trial]} == none && -n ${request[gpus]-} && -n $(offer_gpus) ]] && ! queue_has_gpus; then
    add_finding gpus warning request-fits-no-node "queue ${answer[queues]} shows no GPU" "$(offer_gpus)"
  fi
}

check_queues_exist() {
  local names name
  read -ra names <<<"$1"
  for name in "${names[@]}"; do
    if [[ -n $(queue_rows "$name") ]]; then continue; fi
    add_finding queue error queue-name-wrong "there is no queue $name that you may use" \
      "$(offer_queues)" "$(offer_gpus)"
  done
}

check_queue_rules() {
  local queue=$1 minutes role level kind text advice
  if scheduler_gives_whole_nodes "$queue"; then request[exclusive]=yes; fi
  minutes=$(minutes_of "${request[time]-}") || true
  while IFS=$'\t' read -r role level kind text advice; do
    if ! has_finding "$role" error; then add_finding "$role" "$level" "$kind" "$text" "$advice"; fi
  done < <(scheduler_obstacles "$queue" "${request[account]-}" "$minutes" "${request[qos]-}")
}

# check_time NAMED_QUEUES: a trial accepts too long a time, unless the site has told it not to.
check_time() {
  local named=$1 minutes level=warning outcome='the job would never start'
  minutes=$(minutes_of "${request[least_time]-${request[time]-}}") || return 0
  if ((minutes <= answer[limit])); then return; fi
  if [[ -n ${request[qos]-} ]] || scheduler_may_lift_time_limit; then
    outcome+=' unless its QOS (quality of service) allows more time'
  elif [[ -z $named && ${answer[kind]} != time-request-over-limit ]]; then
    outcome+=' unless the site moves it to another queue'
  else
    level=error
  fi
  add_finding time "$level" time-request-over-limit \
    "$minutes minutes is over the limit of ${answer[limit]} in queue ${answer[queues]}, so $outcome" \
    "$(offer_queues_for "$minutes")"
}
