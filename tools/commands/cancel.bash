# make cancel: cancels JOB=id
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

is_users_own_job() { grep -qE "^${job[id]}(_|"$'\t)' < <(scheduler_own_jobs); }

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
# Staff may have the right to cancel anybody's job, and a mistyped id must not do that.
if ! has_record && ! job_has_ended && ! is_users_own_job; then
  die "job ${job[id]} is not one of yours, so it has not been cancelled"
fi
if [[ ${job[asked]} == *_* ]]; then
  if [[ $(chosen_scheduler) == local ]]; then
    die 'with no scheduler, only a whole job can be cancelled' \
      "As in:  $(suggest_for_job cancel "${job[id]}")"
  fi
  choose_task "${job[asked]}"
fi
cancel_job "${job[asked]}" || die "${job[cancel_news]}"
say "${job[cancel_news]}"
