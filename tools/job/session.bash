# Opens a session on a GPU node, for make shell. It asks for what a job would ask for.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints the words of the job script's directives, one on each line.
directive_words() {
  local script line prefix
  prefix=\#$(scheduler_says word)
  script=$(render shell :) || exit
  while IFS= read -r line; do
    if [[ $line != "$prefix"[[:blank:]]* ]]; then continue; fi
    text_query words "${line#"$prefix"}" 'after a blank' ||
      die "the template leaves a quote open in: $line"
  done <<<"$script"
}

# Prints the job's options that a session takes, one word on each line.
session_options() {
  local words word with_value without_value
  with_value=$(scheduler_says not-in-session)
  without_value=$(scheduler_says not-in-session-flags)
  words=$(directive_words) || exit
  while [[ -n $words ]] && IFS= read -r word; do
    if [[ $word == @($with_value) ]]; then
      # Skip its value too.
      read -r _ || true
    elif [[ $word != @($without_value) && ${word%%=*} != @($with_value) ]]; then
      printf '%s\n' "$word"
    fi
  done <<<"$words"
  scheduler_environment_options
}

# session_script [COMMAND]: prints the script that starts the session.
session_script() {
  local command=${1-}
  scheduler_session_environment
  if [[ -z $command ]]; then
    # The script runs again as the shell's start-up file. So ~/.bashrc cannot undo the modules.
    # shellcheck disable=SC2016
    echo '[[ $- == *i* ]] || exec bash --rcfile "$0" -i'
    echo 'if [[ -f ~/.bashrc ]]; then . ~/.bashrc; fi'
  fi
  module_lines
  lines_across_nodes "$kit_dir"
  if [[ -n ${setting[CPUS]} ]]; then echo "export OMP_NUM_THREADS=${setting[CPUS]}"; fi
  if ((setting[GPUS] == 0)); then echo "$HIDE_GPUS"; fi
  echo "cd $(quote "$project_dir") || exit"
  if [[ -n $command ]]; then printf '%s\n' 'set -o pipefail' "$command"; fi
}

# A site's own command, such as idev, takes no command to run. It passes on the environment.
start_site_session() {
  local key
  for key in QUEUE ACCOUNT MINUTES NODES GPUS TASKS_PER_NODE CPUS MEMORY DIRECTIVE; do
    if ! is_set_by_user "$key"; then continue; fi
    warn "$key (${origin[$key]}) is not passed to the site's own command for a session." \
      "Add it to INTERACTIVE, or clear INTERACTIVE:  $(suggest_again shell INTERACTIVE=)"
  done
  say "${setting[INTERACTIVE]}"
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    say "only the compute nodes have the modules: to load them, type $(suggest shell) again there"
  else
    load_modules
  fi
  restore_user_locale
  run_code "${setting[INTERACTIVE]}"
}

# The command that opens a session gives no reason while it waits.
warn_of_endless_wait() {
  local reply status=0
  render shell : >"$scratch/session-job"
  reply=$(scheduler_trial "$scratch/session-job") || status=$?
  if ((status == 1)); then
    warn 'the scheduler may not be able to meet this request. If it waits, Ctrl-C cancels it' \
      "$reply"
  fi
}

# start_session [COMMAND]: leaves its exit status in ${job[status]}.
start_session() {
  local command=${1-} terminal='' options launcher script=${outputs}build/.session.$$
  require_account
  load_template
  require_shared_folders
  require_writable_outputs
  # With no terminal, a plain shell reads its commands from standard input.
  if [[ -z $command && -t 0 ]]; then terminal=yes; else command=${command:-bash}; fi
  # Through files, because a subshell would lose a refusal, and what the scheduler exports.
  session_options >"$scratch/options"
  mapfile -t options <"$scratch/options"
  scheduler_session "$terminal" "${options[@]}" >"$scratch/launcher"
  mapfile -t launcher <"$scratch/launcher"
  if ! have "${launcher[0]-bash}"; then
    die "site ${setting[SITE]} starts a session with ${launcher[0]}, which this machine does not have" \
      "Log in to that cluster, or open a shell on this machine:  $(suggest_again shell SITE=local)"
  fi
  if ((${#launcher[@]} > 0)) && has_trait paper-trial; then warn_of_endless_wait; fi

  # A scheduler may quote a command anew, so it goes into a file, which the compute nodes can see.
  on_exit remove_output "$script"
  session_script "$command" | (umask 077 && write_output "$script")
  if has_trait starts-at-home; then script=$project_dir/$script; fi
  if ((${#launcher[@]} > 0)); then
    say "$(as_typed "${launcher[@]}" bash "$script")"
    say 'the file at the end of that command loads the modules.'
    say 'to type the command yourself, end it with just bash, or with your program'
  elif [[ -n $terminal ]]; then
    say "starting bash here, on $(uname -n). To leave it, type exit"
  fi
  job[status]=0
  in_user_locale "${launcher[@]}" bash "$script" || job[status]=$?
}
