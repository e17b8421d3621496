# make run SCRIPT=file: doctor first, and then the job.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

run_script() {
  local script=${option[SCRIPT]} name
  warn_of_settings_above
  load_settings
  refuse_ignored_settings "$script"
  if [[ -f $script ]]; then require_log_dir; fi
  require_shared_folders
  start_doctors_clock
  answer[submitting]=yes
  check_script "$script"
  if found_an_error; then
    die 'the script was not submitted, because of the errors above' \
      "If doctor is wrong, submit it by hand:  $(scheduler_submit_command "$(quote "$script")")"
  fi
  set_timeouts 20
  name=${script##*/}
  set_setting PROG "$(name_from "${name%.*}")"
  if [[ ${setting[SCHEDULER]} == local ]]; then
    run_script_here "$script"
  else
    submit_script "$script"
  fi
}

refuse_ignored_settings() {
  local script=$1 key as_command
  for key in "${!setting[@]}"; do
    if ! is_typed "$key" || [[ $key == @(SITE|LOG_DIR|ARGS) ]]; then continue; fi
    as_command=$(suggest run "$key=..." -- bash "$(quote "$script")")
    setting_error "$key" 'would be ignored, since the script is submitted unchanged' \
      "Ask for it in $script itself. Or run the script as a command:  $as_command"
  done
}

submit_script() {
  local script=$1 logs title
  title=$(scheduler_says title)
  if has_directives && ! is_for_this_site; then refuse_foreign_script "$script" "$title"; fi
  if [[ -n ${request[quiet]-} ]]; then
    die "$script:${request_line[quiet]}: an option on this line tells $title to print no job id" \
      'The kit needs the id to follow the job, so remove that option.'
  fi
  mapfile -t logs < <(facts log | cut -d "$FIELD" -f 2)
  use_scheduler "${setting[SCHEDULER]}"
  require_submitter
  job[kind]=script
  take_standard_input
  run_own_script "$script" "${logs[@]}"
}

refuse_foreign_script() {
  local script=$1 title=$2 ours=${setting[SCHEDULER]}
  use_scheduler "$ours"
  if [[ -z $(scheduler_says ignores-others) ]]; then
    die_of mixed-directives "$script is for $title, and $ours would ignore its directives"
  fi
  die_of mixed-directives "$script is for $title, and $ours reads only some $title directives" \
    "To submit it anyway:  $(scheduler_submit_command "$(quote "$script")")"
}

run_script_here() {
  local script=$1 interpreter=(bash) first_line
  if has_directives; then
    say 'there is no scheduler here, so the script runs on this machine. Its directives are ignored'
  fi
  read -r first_line <"$script" || true
  if [[ $first_line == '#!'* ]]; then read -ra interpreter <<<"${first_line:2}"; fi
  if [[ $script == -* ]]; then script=./$script; fi
  # Such a script begins by going there, and with the variable unset it would go to $HOME.
  if has_directives; then export "$(scheduler_says submit-folder)=$PWD"; fi
  use_scheduler local
  job[kind]='command'
  if ! is_typed ARGS; then reset_settings ARGS; fi
  set_setting MINUTES ''
  reset_settings ARRAY SWEEP CHECKPOINT
  check_before_queue
  take_standard_input
  run_job "${setting[PROG]}" "$(with_input with_arguments "${interpreter[@]}" "$script")"
}
