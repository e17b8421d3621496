# make doctor: one line for each step from the settings to the log.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

COMPILE_STEPS=(compilers architectures driver 'trial compile')
QUEUE_STEPS=('job script' queue account time 'GPU request')

# step NAME VERDICT TEXT
step() { printf '%-9s  %-13s  %s\n' "$2" "$1" "${3//[[:cntrl:]]/ }"; }

# problem NAME LEVEL KIND TEXT [ADVICE...]
problem() {
  local name=$1 level=$2 kind=$3 text=$4
  if [[ $level == error ]]; then note_an_error; fi
  step "$name" "$level" "$text [$kind]"
  print_advice '             ' "$kind" "${@:5}"
}

# skip_steps WHY NAME...
skip_steps() {
  local name
  for name in "${@:2}"; do step "$name" unchecked "$1"; done
}

report_refused_settings() {
  with_refusal problem site error
  skip_steps 'the settings must load first' modules "${COMPILE_STEPS[@]}" "${QUEUE_STEPS[@]}" \
    'build folder' 'log folder'
}

check_chain() {
  local advice
  if [[ -z ${setting[SITE]} ]]; then
    advice="To draft the file:  $(suggest site SITE=name)"
    step site unchecked "no site file describes this ${setting[SCHEDULER]} cluster. $advice"
    skip_steps 'this check needs a site file' modules "${COMPILE_STEPS[@]}" "${QUEUE_STEPS[@]}"
  else
    check_site
    # The scheduler thinks while the compilers are checked.
    start_trial_job
    check_build
    check_trial_job
  fi
  check_own_folders
}

check_site() {
  if attempt check_programs; then
    step site ok "${setting[SITE]} (${origin[SITE]})"
  else
    with_refusal problem site error
  fi
  warn_of_mistyped_headings
}

check_programs() {
  check_folders
  find_project_programs
  if [[ -n $outputs ]] && ((${#programs[@]} == 0)); then find_programs "${kit}src"; fi
  require_prog
}

check_build() {
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    skip_steps \
      "only the compute nodes have the modules (BUILD_IN_JOB: ${origin[BUILD_IN_JOB]})" modules
    skip_steps 'the job does the compiling' "${COMPILE_STEPS[@]}"
  elif check_site_modules; then
    (check_compilers)
  else
    skip_steps 'the modules must load first' "${COMPILE_STEPS[@]}"
  fi
}

check_own_folders() {
  local build=$project_dir/${outputs}build jobs=$project_dir/${outputs}jobs
  # A build writes the job scripts too.
  if [[ -z $(folder_fault "$build") && -n $(folder_fault "$jobs") ]]; then build=$jobs; fi
  check_folder 'build folder' "$build" '' kit-read-only
  if attempt require_shared_folders; then
    check_folder 'log folder' "$log_dir" " (LOG_DIR: ${origin[LOG_DIR]})" output-path-unwritable
  else
    with_refusal problem 'log folder' error
  fi
}

check_folder() {
  local name=$1 folder=$2 where_set=$3 kind_if_unwritable=$4 level kind text
  if IFS=$FIELD read -r level kind text < <(folder_fault "$folder"); then
    if [[ $kind == output-path-unwritable ]]; then kind=$kind_if_unwritable; fi
    problem "$name" "$level" "$kind" "$folder$where_set $text"
  elif [[ -d $folder ]]; then
    step "$name" ok "$folder"
  else
    step "$name" ok "$folder, which make will create"
  fi
}
