# make shell: opens a session on a GPU node, with the site's modules; CMD='...' runs one command there
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# run_as_job COMMAND
run_as_job() {
  title=$(scheduler_says title)
  say "$title has sessions only for a terminal, so this runs as a job, with no input"
  reset_settings ARRAY
  check_before_queue
  submit_job shell "$(as_typed bash -o pipefail -c "$1")"
  watch_job
  finish "${job[status]}"
}

# finish STATUS
finish() {
  local status=$1
  if [[ $status == 141 && -n $command_line ]]; then describe_fault broken-pipe >&2; fi
  exit "$status"
}

read_command_line "$@"
prepare_settings
warn_of_mistyped_headings
command_line=${option[CMD]-}
if [[ -n ${setting[ARRAY]} ]] && is_typed ARRAY; then
  setting_error ARRAY 'is for jobs, not sessions' "To run an array:  $(suggest_again run)"
fi
# Ctrl-C is meant for the session. This command must outlive it, to clean up.
trap : INT

if allocation=$(scheduler_allocation); then
  say "already in allocation $allocation; nothing is queued"
elif [[ -n ${setting[INTERACTIVE]} && -z $command_line && ${setting[SCHEDULER]} != local ]]; then
  (start_site_session)
  exit
elif has_trait needs-terminal && [[ -n $command_line || ! -t 0 || ! -t 1 ]]; then
  run_as_job "${command_line:-$(cat)}"
fi
start_session "$command_line"
finish "${job[status]}"
