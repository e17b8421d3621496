# The checks that cost nothing. A command makes them before it builds or queues anything.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

check_before_queue() {
  if is_sweep; then load_sweep; fi
  if [[ -n ${setting[CHECKPOINT]} ]]; then check_checkpoint; fi
  if [[ -n ${setting[ARRAY]} ]]; then require_array_fits; fi
  load_template
  if is_sweep; then require_template_for_sweep; fi
  require_verdict_in_log
  require_account
  require_submitter
  require_log_dir
  require_shared_folders
}

is_in_allocation() { scheduler_allocation >/dev/null; }

# Stops unless a job from this template leaves its verdict where the kit looks for it.
require_verdict_in_log() {
  local log_options advice='To choose the folder for the log, set LOG_DIR.'
  if ! template_has 'exited with status'; then
    die "$(template_path) does not print the verdict line, so the kit could not tell how a job ends" \
      'End your template in the same way as jobs/templates/local.sh.in.'
  fi
  if [[ ${setting[SCHEDULER]} == local ]]; then return; fi
  log_options=$(scheduler_says role-log | tr ' ' '|')
  if [[ ${setting[DIRECTIVE]} =~ (^|[[:space:]])($log_options)[=\ ] ]]; then
    setting_error DIRECTIVE 'would put the log where the kit cannot find it' "$advice"
  fi
  if ! template_has @LOG@; then
    die "$(template_path) does not send the log to @LOG@, where the kit looks for the verdict" \
      "$advice"
  fi
}

require_account() {
  local variable
  if [[ ${setting[ACCOUNT_REQUIRED]} == no || -n ${setting[ACCOUNT]} ]]; then return; fi
  variable=$(scheduler_says account-variable)
  if [[ -n $variable && -n ${!variable-} ]] || is_in_allocation; then return; fi
  die_of account-wrong \
    "site ${setting[SITE]} needs an account to charge (${origin[ACCOUNT_REQUIRED]})" \
    "To save your account for all later jobs:  $(how_to_keep 'ACCOUNT = your-project')"
}

require_submitter() {
  local site=${setting[SITE]} command other
  read -r command _ <<<"$(scheduler_says commands)"
  if [[ -z $command ]]; then return; fi
  if ! have "$command"; then
    die "site $site submits with $command, which this machine does not have" \
      "Log in to that cluster, or run the job on this machine:  $(suggest_again run SITE=local)"
  fi
  if other=$(scheduler_look_alike) && [[ $other != unknown ]]; then
    die_of scheduler-unsupported \
      "site $site is for $(scheduler_says title), but $command here is $other's, so nothing was submitted" \
      "Log in to that site's cluster, or choose another SITE (${origin[SITE]})."
  fi
}

require_log_dir() {
  # If the project itself is read-only, say that, and do not blame LOG_DIR.
  if [[ $log_dir == "$project_dir"/* && ! -e $log_dir && ! -w . ]]; then
    require_writable "$project_dir"
  fi
  if ! make_folder "$log_dir" 2>/dev/null || [[ ! -w $log_dir ]]; then
    setting_fault output-path-unwritable LOG_DIR 'is not a folder that you can write to'
  fi
  require_writable "$log_dir" \
    "Choose another folder for the logs:  $(suggest_again run LOG_DIR=/path/to/scratch)"
}

# is_within PATH FOLDER...: compares real paths, since a home often holds a link to scratch space.
is_within() {
  local paths folder
  mapfile -t paths < <(realpath -m -- "$@")
  for folder in "${paths[@]:1}"; do
    if [[ ${paths[0]}/ == "${folder%/}"/* ]]; then return 0; fi
  done
  return 1
}

# The compute nodes must see the project and the log folder.
require_shared_folders() {
  local folder shared
  if [[ ${setting[SCHEDULER]} == local ]] || is_in_allocation; then return; fi
  read -ra shared <<<"${setting[JOB_FOLDERS]}"
  for folder in "$project_dir" "$log_dir"; do
    if ((${#shared[@]} > 0)); then
      if is_within "$folder" "${shared[@]}"; then continue; fi
      die_of output-path-unwritable "the compute nodes cannot work in $folder" \
        "Use a folder under: ${shared[*]}   (JOB_FOLDERS: ${origin[JOB_FOLDERS]})"
    elif is_within "$folder" /tmp /var/tmp /dev/shm && ! scheduler_is_one_machine; then
      warn "$folder is probably on this machine's own disk, which the compute nodes cannot see" \
        'If the job leaves no log, work in your home or scratch folder.'
      return
    fi
  done
}
