# make doctor: one line for each link from the settings to the log.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

COMPILE_STEPS=(compilers architectures driver 'trial compile')
QUEUE_STEPS=('job script' queue account time 'GPU request')

# step NAME VERDICT TEXT
step() { printf '%-9s  %-13s  %s\n' "$2" "$1" "${3//[[:cntrl:]]/ }"; }

# problem NAME LEVEL KIND TEXT [ADVICE...]
problem() {
  step "$1" "$2" "$4 [$3]"
  conclude '             ' "$2" "$3" "${@:5}"
}

# skip_steps WHY NAME...
skip_steps() {
  local name
  for name in "${@:2}"; do step "$name" unchecked "$1"; done
}

report_refused_settings() {
  with_refusal problem site error
  skip_steps 'needs the settings' modules "${COMPILE_STEPS[@]}" "${QUEUE_STEPS[@]}" \
    'build folder' 'log folder'
}

check_chain() {
  if [[ -z ${setting[SITE]} ]]; then
    step site unchecked "no site file describes this ${setting[SCHEDULER]} cluster. To draft one:  $(suggest site SITE=name)"
    skip_steps 'needs a site' modules "${COMPILE_STEPS[@]}" "${QUEUE_STEPS[@]}"
    check_own_folders
  else
    if attempt check_programs; then step site ok "${setting[SITE]} (${origin[SITE]})"; else with_refusal problem site error; fi
    warn_of_mistyped_headings
    # The scheduler thinks while the compilers are checked.
    start_trial_job
    check_build
    check_trial_job
    check_own_folders
  fi
}

check_programs() {
  check_folders
  find_project_programs
  if [[ -n $outputs ]] && ((${#programs[@]} == 0)); then find_programs "${kit}src"; fi
  require_prog
}

check_build() {
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    skip_steps "only the compute nodes have them (BUILD_IN_JOB: ${origin[BUILD_IN_JOB]})" modules
    skip_steps 'the job does the compiling' "${COMPILE_STEPS[@]}"
  elif check_site_modules; then
    (check_compilers)
  else
    skip_steps 'needs the modules' "${COMPILE_STEPS[@]}"
  fi
}

render_trial_job() { load_template && require_verdict_in_log && require_submitter && render "${setting[PROG]}" >"$scratch/script"; }

# Puts to the scheduler what make run would submit.
start_trial_job() {
  if ! attempt render_trial_job; then
    with_refusal add_finding 0 error
  elif [[ ${setting[SCHEDULER]} != local ]]; then
    read_job_script
    # The kit means a $ in a setting as plain text, and so does the scheduler. MINUTES names its unit.
    sed -i "s/error${FIELD}variable-in/warning${FIELD}variable-in/; /hardly-meant$FIELD.${setting[MINUTES]}. means/d" "$scratch/findings"
    ask_scheduler
  fi
}

check_trial_job() {
  local within verdict=unchecked why='the scheduler gave no verdict'
  if [[ ${setting[SCHEDULER]} == local ]] && ! has_finding 0; then
    step 'job script' ok 'it renders'
    step queue ok 'none: jobs run on this machine'
    return
  fi
  attempt require_account || with_refusal note_missing_account
  if [[ -n $(facts scheduler) ]] && has_directives; then
    check_request
    if [[ ${setting[DEVICE]} == gpu ]]; then check_gpus; fi
  fi

  # It is no fault of a script's, but the chain ends there.
  sed -i "s/warning${FIELD}scheduler-mis/error${FIELD}scheduler-mis/" "$scratch/findings"
  case ${answer[trial]} in
    accepted) verdict=ok why="$(scheduler_says title) accepts it" ;;
    refused) why="$(scheduler_says title) refuses the job for another reason" ;;
  esac
  if has_trait paper-trial; then why="$(scheduler_says title) has no trial run"; fi
  report_step 'job script' '[0-9]+' 'it renders, and its directives are well formed'
  report_step queue 'queue|qos|reservation' "${answer[queues]}"
  report_step account account
  within="${request[time]-the default}, within the queue's limit of ${answer[limit]} minutes"
  report_step time time "${answer[limit]:+$within}"
  request[gpus]=${request[gpus]-none}
  report_step 'GPU request' gpus
}

note_missing_account() { add_finding account error "$@" "$(offer_accounts)"; }

# report_step NAME PLACES [GOOD_NEWS]: prints the findings at those places; or else the good news; or else what the trial showed.
report_step() {
  if has_finding "$2"; then
    each_record problem "$1" < <(findings_at "$2" | cut -d "$FIELD" -f 2-)
  elif [[ -n ${3-} ]]; then
    step "$1" ok "$3"
  else
    step "$1" "$verdict" "${request[${2%%|*}]-the default}: $why"
  fi
}

# The scheduler accepts a job that asks for no GPU, and knows nothing of architectures.
check_gpus() {
  local level=warning models unfit
  if [[ -z ${request[gpus]-}${request[lost]-}${request[exclusive]-} && -n $(offer_gpus) ]]; then
    if queue_has_gpus; then level=error; fi
    add_finding gpus "$level" gpu-not-requested "the job asks for no GPU, and this cluster hands them out on request" \
      "$(offer_gpus)" "Put in $(site_file):  GPU_REQUEST = $(scheduler_gpu_requests | sed -n 1p)"
    return
  fi
  [[ -s $scratch/archs ]] && queue_has_gpus || return 0
  # A request may name its model.
  models=$(queue_rows "${answer[queues]}" | awk -F'\t' '$4 != "-" { print $4 "\t" $5 }' | sort -u | asked=${request[gpus]-} awk -F'\t' '
    { all = all $0 "\n" } $1 != "gpu" && index(ENVIRON["asked"], $1) { print; named = 1 } END { if (!named) printf "%s", all }')
  # Machine code runs on later GPUs of its major version, and the last one's PTX on any later GPU.
  unfit=$(gpu_archs <<<"$models" | awk -v built="$(<"$scratch/archs")" '
    BEGIN { count = split(built, arch, " ") }
    /^[0-9]/ && count {
      for (i = 1; i <= count; i++) if (arch[i] + 0 <= $1 && (i == count || int(arch[i] / 10) == int($1 / 10))) next
      print
    }')
  if [[ $(wc -l <<<"$unfit") == "$(wc -l <<<"$models")" ]]; then level=error; fi
  [[ -z $unfit ]] || add_finding gpus "$level" binary-arch-mismatch \
    "queue ${answer[queues]} has GPUs of architecture $(sort -un <<<"$unfit" | xargs), and the build is for $(<"$scratch/archs")" \
    "$(offer_gpus)"
}

check_own_folders() {
  local build=$project_dir/${outputs}build
  # The job scripts are written on the way.
  if [[ -z $(folder_fault "$build") && -n $(folder_fault "${outputs}jobs") ]]; then build=$project_dir/${outputs}jobs; fi
  check_folder 'build folder' "$build" '' kit-read-only
  if attempt require_shared_folders; then
    check_folder 'log folder' "$log_dir" " (LOG_DIR: ${origin[LOG_DIR]})" output-path-unwritable
  else
    with_refusal problem 'log folder' error
  fi
}

# check_folder STEP FOLDER ORIGIN KIND_IF_UNWRITABLE
check_folder() {
  local level kind text
  if IFS=$FIELD read -r level kind text < <(folder_fault "$2"); then
    problem "$1" "$level" "${kind/output-path-unwritable/$4}" "$2$3 $text"
  else
    step "$1" ok "$2$([[ -d $2 ]] || echo ', which make will create')"
  fi
}
