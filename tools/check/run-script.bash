# make run SCRIPT=file: doctor first, and then the job.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

run_script() {
  local script=${option[SCRIPT]} key name logs
  warn_of_settings_above
  load_settings
  for key in "${!setting[@]}"; do
    ! is_typed "$key" || [[ $key == @(SITE|LOG_DIR|ARGS) ]] ||
      setting_error "$key" 'would be ignored, since the script is submitted unchanged' \
        "Ask for it in $script. Or run that as a command:  $(suggest run "$key=..." -- bash "$(quote "$script")")"
  done
  [[ ! -f $script ]] || require_log_dir
  require_shared_folders
  start_doctors_clock
  answer[submitting]=yes
  check_script "$script"
  ! found_an_error || die 'so it was not submitted' "If doctor is wrong, submit it by hand:  $(scheduler_submit_command "$(quote "$script")")"
  set_timeouts 20
  name=${script##*/}
  set_setting PROG "$(name_from "${name%.*}")"
  if [[ ${setting[SCHEDULER]} == local ]]; then
    run_script_here "$script"
    return
  fi
  ! has_directives || [[ $(chosen_scheduler) == "${setting[SCHEDULER]}" ]] || refuse_foreign_script "$script"
  [[ -z ${request[quiet]-} ]] ||
    die "$script:${request_line[quiet]}: this tells $(scheduler_says title) to print no id, so the job could not be followed" 'Take that option out.'
  mapfile -t logs < <(facts log | cut -d "$FIELD" -f 3)
  use_scheduler "${setting[SCHEDULER]}"
  require_submitter
  job[kind]=script
  take_standard_input
  run_own_script "$script" "${logs[@]}"
}

refuse_foreign_script() {
  local title
  title=$(scheduler_says title)
  use_scheduler "${setting[SCHEDULER]}"
  [[ -n $(scheduler_says ignores-others) ]] || die_of mixed-directives "$1 is for $title, and ${setting[SCHEDULER]} would ignore its directives"
  die_of mixed-directives "$1 is for $title, and ${setting[SCHEDULER]} reads only some such directives" \
    "To try it all the same:  $(scheduler_submit_command "$(quote "$1")")"
}

run_script_here() {
  local script=$1 interpreter=(bash) first
  ! has_directives || say 'there is no scheduler here, so it runs on this machine, and its directives go unread'
  read -r first <"$script" || true
  [[ $first != '#!'* ]] || read -ra interpreter <<<"${first:2}"
  [[ $script != -* ]] || script=./$script
  # Such a script begins by going there, and with the variable unset it would go to $HOME.
  if has_trait starts-at-home; then export "$(scheduler_says submit-folder)=$PWD"; fi
  use_scheduler local
  job[kind]='command'
  is_typed ARGS || reset_settings ARGS
  set_setting MINUTES ''
  reset_settings ARRAY SWEEP CHECKPOINT
  check_before_queue
  take_standard_input
  run_job "${setting[PROG]}" "$(with_input with_arguments "${interpreter[@]}" "$script")"
}
