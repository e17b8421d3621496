# Cancel one of your jobs
#
# You must give the job's id. The status command lists your jobs and their ids.
#
# Example: make cancel JOB=1234
# Example: cuda-kit cancel 1234
# Manual: docs/work/come-back.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Staff may have the right to cancel anybody's job, and a mistyped id must not do that.
require_own_job() {
  local rows
  rows=$(scheduler_own_jobs) ||
    die_of controller-unreachable "job ${job[id]} has not been cancelled: $(why_unreachable)"
  if grep -qE "^${job[id]}(_|"$'\t)' <<<"$rows"; then return; fi
  # It may have ended this very moment.
  poll_tasks "${job[id]}"
  job_has_ended || die "job ${job[id]} is not one of yours, so it has not been cancelled"
}

# After its dot, an id may name a step of the job, or another server with a job of that number.
require_whole_job_of_this_cluster() {
  local ending=${option[JOB]#*.} cluster
  if [[ ${option[JOB]} != *.* ]]; then return; fi
  cluster=$(scheduler_job_cluster)
  if [[ $cluster == "${ending%%[.*]*}"* ]]; then return; fi
  die "${option[JOB]} names a step of a job, or a job of another server, so nothing has been cancelled" \
    "To cancel the whole of job ${job[id]} on this cluster:  $(suggest_for_job cancel "${job[id]}")"
}

read_command_line "$@"
if [[ -z ${option[JOB]-} ]]; then
  die 'say which job to cancel' "As in:  $(suggest_for_job cancel 1234)" \
    "To list your jobs:  $(suggest status)"
fi
open_named_job
require_known_job
if [[ -n ${job[elsewhere]-} ]] && is_known_to_have_ended; then
  job[phase]=gone
elif [[ -n ${job[elsewhere]-} ]]; then
  die "job ${job[id]} has not been cancelled: $(why_unreachable)"
fi
require_whole_job_of_this_cluster
if ! job_has_ended; then require_own_job; fi
if [[ ${job[asked]} == *_* ]]; then
  if [[ $(chosen_scheduler) == local ]]; then
    die 'with no scheduler, only a whole job can be cancelled' \
      "As in:  $(suggest_for_job cancel "${job[id]}")"
  fi
  choose_task "${job[asked]}"
fi
cancel_job "${job[asked]}" || die "${job[cancel_news]}"
say "${job[cancel_news]}"
