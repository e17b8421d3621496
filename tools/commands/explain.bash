# Say why a job failed, or why it is waiting
#
# If you name no job and no log, it explains this folder's newest job or
# failed build.
#
# Example: make explain
# Example: make explain JOB=1234
# Example: make explain LOG=job.out
# Example: cuda-kit explain
# Example: cuda-kit explain 1234
# Example: cuda-kit explain job.out
# Manual: docs/troubleshooting.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

read_command_line "$@"
if [[ -n ${option[JOB]-} ]]; then
  open_named_job
  explain_job "${job[asked]}" ${option[LOG]:+"${option[LOG]}"}
elif [[ -n ${option[LOG]-} ]]; then
  explain_log "${option[LOG]}"
else
  load_settings_if_possible
  explain_newest
fi
