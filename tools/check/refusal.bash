# Reports a trial's refusal, at the line that is most likely to blame.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# refusal_of WHAT
refusal_of() {
  if has_trait paper-trial; then
    echo "$(scheduler_says title) was not asked, but its queues and limits do not let $1 run"
  else
    echo "$(scheduler_says title) refuses $1"
  fi
}

# Prints the role of the option that this kind of refusal concerns, if it concerns one.
role_of_refusal() {
  case ${answer[kind]} in
    queue-name-wrong) echo queue ;;
    account-wrong) echo account ;;
    qos-*) echo qos ;;
    reservation-*) echo reservation ;;
    time-request-over-limit) echo time ;;
    array-too-large) echo array ;;
    gpu-*) echo gpus ;;
  esac
}

# A trial leaves out the nodes that are out of service, but a real job would wait for them.
check_nodes_out_of_service() {
  local nodes
  nodes=$(scheduler_nodes_out "${answer[queues]// /,}" "${request[cores]-}" \
    "${request[memory]-${request[cpu_memory]-}}" "${request[gpus]-}" | offer 'Out of service')
  if [[ -z $nodes ]]; then return; fi
  answer[trial]=none
  if has_finding queue warning nodes-down-or-drained; then return; fi
  add_finding queue warning nodes-down-or-drained 'no node that is in service fits the job' \
    'The job will wait if a node that is out of service fits it. Otherwise it will be refused.' \
    "$nodes"
}

# The refusal seldom says what is lacking. A second trial, without the GPU request, tells.
is_gpu_request_to_blame() {
  [[ -n ${request_line[gpus]-} ]] || return 1
  awk -v "line=${request_line[gpus]}" 'NR != line' "$scratch/script" >"$scratch/no-gpus"
  [[ $(likeliest_kind "$(scheduler_trial "$scratch/no-gpus")") != request-fits-no-node ]]
}

# Prints a role or a line's number; 0 if nothing points to one.
place_of_refusal() {
  local role named_line named_role
  role=$(role_of_refusal)
  if [[ ${answer[kind]} == request-fits-no-node ]] && is_gpu_request_to_blame; then role=gpus; fi
  IFS=$FIELD read -r named_line named_role _ <<<"$(facts blamed)"
  if [[ -n $role && -n ${request_line[$role]-} || -z $named_line ]]; then
    echo "${role:-0}"
  elif [[ $named_role == @(time|gpus) ]]; then
    echo "$named_role"
  else
    echo "$named_line"
  fi
}

# Prints what the cluster has, in place of what was refused.
offers_for_refusal() {
  case ${answer[kind]} in
    queue-name-wrong) offer_queues && offer_gpus ;;
    account-wrong) offer_accounts ;;
    gpu-*) offer_gpus ;;
    request-fits-no-node)
      offer_gpus
      if [[ -n ${answer[queues]} ]]; then
        scheduler_nodes "${answer[queues]// /,}" | offer "The nodes of ${answer[queues]} are"
      fi
      ;;
  esac
}

# Most mistakes in a directive's text are refused too, and one finding for each is enough.
is_refusal_reported() {
  local place=$1 kind=$2
  if has_finding "$place|${request_line[$place]-none}" error; then return 0; fi
  if has_finding '[a-z0-9]+' error "$kind"; then return 0; fi
  [[ $place == 0 && $kind != site-rule ]] &&
    has_finding '[0-9]+' error '[a-z-]*directive[a-z-]*|shebang-missing'
}

report_refusal() {
  local kind=${answer[kind]:-request-refused} place reply offers
  place=$(place_of_refusal)
  if is_refusal_reported "$place" "$kind"; then return; fi
  mapfile -t reply < <(grep -vE '^-*$|^Try "' <<<"${answer[refusal]}" | tail -n 6)
  mapfile -t offers < <(offers_for_refusal)
  reply=("${reply[@]% \["$kind"\]}")
  add_finding "$place" error "$kind" "$(refusal_of 'the job')" "${reply[@]/#/> }" "${offers[@]}"
}
