# The steps of make doctor that put to the scheduler what make run would submit.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

render_trial_job() {
  load_template
  require_verdict_in_log
  require_submitter
  render "${setting[PROG]}" >"$scratch/script"
}

start_trial_job() {
  if ! attempt render_trial_job; then
    with_refusal add_finding 0 error
  elif [[ ${setting[SCHEDULER]} != local ]]; then
    use_scripts_scheduler
    ask_scheduler
  fi
}

check_trial_job() {
  local has_rendered=yes time_news=''
  # So far, only a refusal to render it can have made a finding.
  if has_finding 0; then has_rendered=no; fi
  if [[ ${setting[SCHEDULER]} == local && $has_rendered == yes ]]; then
    step 'job script' ok 'the kit can write the script'
    step queue ok 'no queue is needed, since jobs run on this machine'
    return
  fi
  if ! attempt require_account; then with_refusal note_missing_account; fi
  if [[ $has_rendered == yes ]] && has_directives; then
    await_trial error
    apply_text_rules -v from_settings=1
    check_request
    if [[ ${setting[DEVICE]} == gpu ]]; then check_gpus; fi
  fi
  if [[ -n ${answer[limit]} ]]; then
    time_news="${request[time]-the default}, within the queue's limit of ${answer[limit]} minutes"
  fi
  report_step 'job script' '[0-9]+' \
    'the kit can write the script, and its directives are well formed'
  report_step queue 'queue|qos|reservation' "${answer[queues]}"
  report_step account account
  report_step time time "$time_news"
  request[gpus]=${request[gpus]-none}
  report_step 'GPU request' gpus
}

note_missing_account() { add_finding account error "$@" "$(offer_accounts)"; }

# report_step NAME PLACES [GOOD_NEWS]: prints the findings at those places; or else the good news;
# or else what the trial has shown.
report_step() {
  local name=$1 places=$2 good_news=${3-} value=${request[${2%%|*}]-the default} title
  title=$(scheduler_says title)
  if has_finding "$places"; then
    each_record problem "$name" < <(findings_at "$places" | cut -d "$FIELD" -f 2-)
  elif [[ -n $good_news ]]; then
    step "$name" ok "$good_news"
  elif has_trait paper-trial; then
    step "$name" unchecked "$value: $title has no trial run, so only a real job can check this"
  elif [[ ${answer[trial]} == accepted ]]; then
    step "$name" ok "$value: $title accepts it"
  elif [[ ${answer[trial]} == refused ]]; then
    step "$name" unchecked "$value: $title refuses the job for another reason"
  else
    step "$name" unchecked "$value: the scheduler did not say whether it accepts this"
  fi
}

# The scheduler accepts a job that asks for no GPU, and it knows nothing of architectures.
check_gpus() {
  local level=warning
  if ((setting[GPUS] == 0)); then return; fi
  if ! may_get_a_gpu && [[ -n $(offer_gpus) ]]; then
    if queue_has_gpus; then level=error; fi
    add_finding gpus "$level" gpu-not-requested \
      'the job asks for no GPU, and this cluster gives GPUs only to jobs that ask' "$(offer_gpus)" \
      "Put in $(site_file):  GPU_REQUEST = $(scheduler_gpu_requests | sed -n 1p)"
  elif [[ -s $scratch/archs ]] && queue_has_gpus; then
    check_gpu_models "$(<"$scratch/archs")"
  fi
}

# Prints  MODEL FEATURES  for each GPU that the job may land on.
possible_gpus() {
  queue_rows "${answer[queues]}" | cut -f 4,5 | sort -u | asked=${request[gpus]-} awk -F '\t' '
    $1 == "-" { next }
    { all = all $0 "\n" }
    $1 != "gpu" && index(ENVIRON["asked"], $1) { named = named $0 "\n" }
    END { printf "%s", named == "" ? all : named }'
}

# build_runs_on BUILT GPU: machine code runs on later GPUs of its major version, and the last
# architecture's PTX runs on any later GPU.
build_runs_on() {
  local built=${1//[a-z]/} gpu=$2 arch
  for arch in $built; do
    if ((arch <= gpu && arch / 10 == gpu / 10)); then return 0; fi
  done
  ((${built##* } <= gpu))
}

check_gpu_models() {
  local built=$1 gpu unfit=() level=error
  [[ $built == [0-9]* ]] || return 0
  while read -r gpu _; do
    if [[ $gpu != [0-9]* ]] || build_runs_on "$built" "$gpu"; then level=warning; else unfit+=("$gpu"); fi
  done < <(possible_gpus | gpu_archs | sort -u)
  if ((${#unfit[@]} == 0)); then return; fi
  add_finding gpus "$level" binary-arch-mismatch \
    "queue ${answer[queues]} has GPUs of architecture ${unfit[*]}, and the build is for $built" \
    "$(offer_gpus)"
}
