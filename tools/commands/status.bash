# make status: lists your jobs from all folders; with JOB=id, shows what that job ran and used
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
