# Judges what a job script asks for, by asking the scheduler. Nothing is submitted.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What check_request learns: the trial's outcome (accepted, refused or none),
# the queues that the job may go to, and their time limit. `submitting` is set if the script is about to go in from here.
declare -A answer=([trial]=none [queues]='' [limit]='')

# Starts the questions side by side, since any of them may hang. `cached` keeps their answers.
ask_scheduler() {
  askers=()
  scheduler_is_here || return 0
  cached scheduler_queues &>/dev/null &
  askers+=($!)
  scheduler_obstacles '' '' '' >/dev/null &
  askers+=($!)
  trial_reply >/dev/null &
  askers+=($!)
}

trial_reply() { cached scheduler_trial "$scratch/script"; }

trial_kind() { cached likeliest_kind "$(trial_reply)"; }

all_queue_rows() { scheduler_is_here && cached scheduler_queues 2>/dev/null; }

check_request() {
  local status=0 said
  if scheduler_is_here; then
    wait "${askers[@]}" || true
    trial_reply >/dev/null || status=$?
    case $status in
      0) answer[trial]=accepted ;;
      1 | 3) [[ $(trial_kind) == controller-unreachable ]] || answer[trial]=refused ;;
    esac
    if ((status != 0)) && said=$(scheduler_own_fault "$(trial_reply)"); then
      answer[trial]=none
      has_finding 0 warning scheduler-misconfigured || add_finding queue warning scheduler-misconfigured \
        "$(scheduler_says title) is not set up rightly on this machine, so the request is unchecked" "$(first_words "$said" | sed -n 1p)"
    elif [[ ${answer[trial]} == none ]] && ! all_queue_rows >/dev/null; then
      add_finding queue warning controller-unreachable "$(scheduler_says title) does not answer, so the request is unchecked"
    elif [[ -n ${request[reservation]-} ]] && said=$(scheduler_reservation_start "${request[reservation]}"); then
      add_finding reservation warning reservation-starts-later "reservation ${request[reservation]} starts at $said, and the job would wait for it"
    fi
  fi
  each_fact 'refused|unknown' settle_doubt
  if [[ -n $(all_queue_rows) && -z ${request[cluster]-}${request[component]-} && ${request[queue]-} != '$'* ]]; then check_queues; fi
  if [[ ${answer[trial]} == refused ]]; then report_refusal; fi
}

# settle_doubt refused|unknown LINE KIND TEXT ADVICE: a finding that the scheduler can overrule.
settle_doubt() {
  if [[ $1 == refused && ${answer[trial]} != accepted ]] ||
    { [[ ${answer[trial]} == refused ]] && has_trait paper-trial && [[ $(trial_reply | sed -n 1p) == *" ${4##* }" ]]; }; then
    add_finding "$2" error "${@:3}"
  elif [[ ${answer[trial]} == none ]]; then
    add_finding "$2" warning "$3" "$4, unless this site has added it"
  fi
}

# queue_rows [QUEUE...]: the rows of scheduler_queues for those queues, or for the default one.
queue_rows() {
  all_queue_rows | wanted=" $* " awk -F'\t' 'ENVIRON["wanted"] == "  " ? $2 ~ /default/ : index(ENVIRON["wanted"], " " $1 " ")' || true
}

offer_queues() { all_queue_rows | cut -f 1 | offer 'The queues here are' || true; }

offer_gpus() { all_queue_rows | awk -F'\t' '$4 != "-" { print $1 ($4 == "gpu" ? "" : " (" $4 ")") }' | offer 'GPUs are in' || true; }

offer_accounts() { if scheduler_is_here; then scheduler_accounts | offer 'Your accounts are'; fi; }

queue_has_gpus() { [[ -n ${answer[queues]} ]] && queue_rows "${answer[queues]}" | cut -f 4 | grep -vx -- - >/dev/null; }

# minutes_of TEXT: a time request, less any host that it names.
minutes_of() { text_query minutes "${1%%/*}" "$(scheduler_says clock)"; }

check_queues() {
  local name names rows
  read -ra names <<<"${request[queue]+${request[queue]//,/ }}"
  for name in "${names[@]}"; do
    # A queue may be hidden from the list, so a trial has the last word.
    [[ ${answer[trial]} != none || -n $(queue_rows "$name") ]] ||
      add_finding queue error queue-name-wrong "there is no queue $name that you may use" "$(offer_queues)" "$(offer_gpus)"
  done
  rows=$(queue_rows "${names[@]}")
  [[ -n $rows ]] || return 0
  answer[queues]=$(cut -f 1 <<<"$rows" | uniq | tr '\n' ' ' | sed 's/ $//')
  answer[limit]=$(awk -F'\t' '$3 == "-" { none = 1 } $3 + 0 > most { most = $3 + 0 } END { if (!none) print most }' <<<"$rows")
  if ! cut -f 2 <<<"$rows" | grep -v down >/dev/null; then
    add_finding queue warning nodes-down-or-drained "nothing in queue ${answer[queues]} is up now, so the job would wait"
    # A trial tries only the nodes that are up.
    [[ $(trial_kind) != request-fits-no-node ]] || answer[trial]=none
  fi
  check_time
  [[ ${answer[queues]} == *' '* ]] || check_queue_rules "${answer[queues]}"
  if [[ ${answer[trial]} == none && -n ${request[gpus]-} && -n $(offer_gpus) ]] && ! queue_has_gpus; then
    add_finding gpus warning request-fits-no-node "queue ${answer[queues]} shows no GPU" "$(offer_gpus)"
  fi
}

check_queue_rules() {
  local role level kind text advice
  if scheduler_gives_whole_nodes "$1"; then request[exclusive]=yes; fi
  while IFS=$'\t' read -r role level kind text advice; do
    has_finding "$role" error || add_finding "$role" "$level" "$kind" "$text" "$advice"
  done < <(scheduler_obstacles "$1" "${request[account]-}" "$(minutes_of "${request[time]-}")" "${request[qos]-}")
}

# A trial accepts too long a time, unless the site has told it not to.
check_time() {
  local minutes level=error unless=''
  [[ -n ${answer[limit]} ]] && minutes=$(minutes_of "${request[least_time]-${request[time]-}}") && ((minutes > answer[limit])) || return 0
  if [[ -n ${request[qos]-} ]] || scheduler_may_lift_time_limit; then level=warning unless=' unless its QOS lifts that'; fi
  add_finding time "$level" time-request-over-limit \
    "$minutes minutes is over the limit of ${answer[limit]} in queue ${answer[queues]}, so the job would never start$unless" \
    "$(all_queue_rows | awk -F'\t' -v minutes="$minutes" '$3 == "-" || $3 + 0 >= minutes { print $1 }' | offer 'That long is allowed in')"
}

# refusal_of WHAT. A paper trial has shown the scheduler nothing.
refusal_of() {
  local verdict="refuses $1"
  if has_trait paper-trial; then verdict="was not asked, but its rules do not let $1 run"; fi
  echo "$(scheduler_says title) $verdict"
}

# The place of the list's item that a refusal names.
blamed_item() {
  facts item | reply=" $(trial_reply | tr -c 'A-Za-z0-9_-' ' ') " awk -F "$FIELD" '
    index(tolower(ENVIRON["reply"]), " " $3 " ") { print $4 ~ /^(time|gpus)$/ ? $4 : $2; found = 1; exit } END { exit !found }'
}

report_refusal() {
  local kind place=0 reply terms=() named
  mapfile -t reply < <(trial_reply | grep -vE '^-*$|^Try "' | tail -n 6)
  kind=$(trial_kind)
  case $kind in
    queue-name-wrong) place=queue terms=("$(offer_queues)" "$(offer_gpus)") ;;
    account-wrong) place=account terms=("$(offer_accounts)") ;;
    qos-*) place=qos ;;
    reservation-*) place=reservation ;;
    time-request-over-limit) place='time' ;;
    gpu-*) place=gpus terms=("$(offer_gpus)") ;;
    request-fits-no-node)
      # The refusal seldom says what is lacking. A second trial, less the GPU request's line, tells if that is to blame.
      named=${answer[queues]}
      terms=("$(offer_gpus)" "$([[ -z $named ]] || scheduler_nodes "${named// /,}" | offer "The nodes of $named are")")
      awk -v line="${request_line[gpus]-0}" 'FNR != line' "$scratch/script" >"$scratch/no-gpus"
      [[ $(likeliest_kind "$(scheduler_trial "$scratch/no-gpus")") == "$kind" ]] || place=gpus
      ;;
  esac
  if [[ $place != @(queue|account) ]] && named=$(blamed_item); then place=$named; fi
  if [[ -z ${request_line[$place]-} && ${reply[*]} =~ [\ \'](--[a-z][a-z-]+) ]] &&
    named=$(grep -nE -m 1 -e "^#[A-Z]+.*${BASH_REMATCH[1]}([= ]|\$)" "$scratch/script"); then
    place=${named%%:*}
  fi
  if [[ -z $kind && ${reply[*]} == *'Invalid --'* ]]; then kind=directive-misspelt; fi
  # The refusal settles a doubt about that line, or about a line that is meant for another scheduler.
  named="${request_line[$place]-none}${FIELD}warning${FIELD}placeholder-in-directive"
  if [[ $kind == @(*directive*|) ]]; then named="[0-9]*${FIELD}warning${FIELD}mixed-directives"; fi
  sed -i "/^$named$FIELD/s/warning/error/" "$scratch/findings"
  # Most mistakes in the text are refused too, and one finding for each is enough.
  has_finding "$place|${request_line[$place]-none}" error || has_finding '[a-z0-9]+' error "${kind:-none}" ||
    { [[ $place == 0 && $kind != site-rule ]] && has_finding '[0-9]+' error '[a-z-]*directive[a-z-]*|shebang-missing'; } ||
    add_finding "$place" error "${kind:-request-refused}" "$(refusal_of 'the job')" "${reply[@]/#/> }" "${terms[@]}"
}
