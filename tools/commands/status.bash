# List your jobs, or show the details of one job
#
# The list has the jobs of all your folders. The details say what the job ran,
# what it used, and how each of its tasks ended.
#
# Example: make status
# Example: make status JOB=1234
# Example: cuda-kit status
# Example: cuda-kit status 1234
# Manual: docs/work/come-back.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

read_command_line "$@"
if [[ -n ${option[JOB]+typed} ]]; then
  open_named_job
  require_known_job
  print_job_status
else
  reset_settings
  print_job_list
fi
