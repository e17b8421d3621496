# Show a job's output, and follow it while the job runs
#
# If you name no job, it takes this folder's newest job. Ctrl-C stops this
# command, but the job goes on.
#
# Example: make log JOB=1234
# Example: cuda-kit log 1234
# Manual: docs/work/come-back.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

has_written_log() { [[ -n $(describe_job_logs) ]]; }

read_command_line "$@"
open_named_job
require_known_job
if [[ ${job[asked]} == *_* ]]; then choose_task "${job[asked]}"; fi

if [[ ${job[phase]} == unreachable ]]; then
  is_known_to_have_ended || warn "job ${job[id]} may not have ended: $(why_unreachable)"
elif ! job_has_ended; then
  trap 'leave_job 130' INT
  wait_for_job explain_endless_wait follow
elif has_trait late-log && [[ ${job[phase]} != gone ]]; then
  wait_for_logs
fi
show_rest_of_output
if ! has_written_log && ! has_shown_output; then
  log=$(first_job_log)
  die "job ${job[asked]} has no log${log:+ at $(short_path "$log")}" \
    "To see how it ended:  $(suggest_for_job status "${job[id]}")"
fi
if [[ ${job[asked]} != *_* ]] && job_has_ended; then
  judge_opened_job
  record_scheduler_usage
fi
