# Open a shell on a GPU node, with the site's modules
#
# If you give a command, it runs that command there and returns.
#
# Settings: MINUTES GPUS CPUS MEMORY QUEUE ACCOUNT
# Example: make shell MINUTES=60
# Example: make shell CMD=nvidia-smi
# Example: cuda-kit shell MINUTES=60
# Example: cuda-kit shell -- nvidia-smi
# Manual: docs/work/on-a-node.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# run_as_job COMMAND
run_as_job() {
  title=$(scheduler_says title)
  say "$title opens a session only on a terminal, so the command runs as a job, with no input"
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
