# Run a job again, with the same program and settings
#
# If you name no job, it takes this folder's newest job. If some tasks of an
# array or a sweep failed, only those tasks run again.
#
# Example: make rerun JOB=1234
# Example: cuda-kit rerun 1234
# Manual: docs/work/come-back.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

read_command_line "$@"
open_named_job
# LOG_DIR, and the job's own SITE, only help to find the job.
changes=$(grep -vxE "(JOB|LOG_DIR)=.*|SITE=${setting[SITE]}|" <<<"${invocation[settings]}" |
  paste -sd ' ') || true
require_known_job
id=${job[id]}
if ! has_record; then die "job $id cannot run again: $(why_no_record)"; fi
if [[ ${job[asked]} == *_* ]]; then
  die 'rerun takes a whole job, and runs all of its failed tasks again' \
    "As in:  $(suggest_for_job rerun "$id")"
fi
if [[ ${job[phase]} == unreachable ]]; then die "job $id cannot run again: $(why_unreachable)"; fi
if ! job_has_ended; then
  die "job $id has not ended: it is ${job[state]}" \
    "Wait for it:  $(suggest_for_job log "$id")" "Or cancel it:  $(suggest_for_job cancel "$id")"
fi
judge_opened_job
prepare_rerun
if [[ -n $changes ]]; then
  tasks=$(failed_tasks_as_setting)
  advice=("To change them, submit a new job:  $(command_afresh "$changes${tasks:+ $tasks}")")
  if sweep_file_has_changed; then
    advice+=("${setting[SWEEP]} has changed, so that command is not limited to the failed tasks.")
    advice+=("$HOW_TO_CHOOSE_TASKS")
  fi
  die "a rerun keeps the job's own settings" "${advice[@]}"
fi
require_log_dir
submit_again </dev/null
follow_job
