# Explains each task of an array that has failed.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MOST_TASKS_EXPLAINED=10

tasks_to_explain() { awk '$2 == "failed" || $2 == "cancelled" { print $1 }' <<<"${job[outcomes]}"; }

# Tasks often fail for one reason, and that is then given once.
explain_failed_tasks() {
  local tasks task text advice checksum numbers
  local -A first_with=()
  mapfile -t tasks < <(tasks_to_explain)
  # shellcheck disable=SC2046 # It is a list of numbers.
  numbers=$(as_ranges $(task_numbers "$(tasks_to_explain)"))
  say "in job ${job[id]}, ${#tasks[@]} of $(wc -l <<<"${job[tasks]}") tasks failed or were cancelled: $numbers"
  if [[ ${job[phase]} == @(running|pending) ]]; then say "job ${job[id]} is still ${job[phase]}"; fi
  for task in "${tasks[@]:0:MOST_TASKS_EXPLAINED}"; do
    text=$(explain_task "$task")
    # The advice is what remains without the heading and the quoted lines.
    advice=$(sed '1d; /^  > /d' <<<"$text")
    checksum=$(cksum <<<"$advice")
    if [[ -z $advice || -z ${first_with[$checksum]-} ]]; then
      first_with[$checksum]=$task
      printf '%s\n' "$text"
    else
      sed -n '1p; /^  > /p' <<<"$text"
      echo "The explanation is the same as for job ${first_with[$checksum]}."
    fi
  done
  for task in "${tasks[@]:MOST_TASKS_EXPLAINED}"; do
    say "to explain job $task too:  $(suggest_for_job explain "$task")"
  done
}

# explain_task ID_N: is meant for a subshell.
explain_task() {
  local task=$1
  choose_task "$task"
  look_up_job "$task"
  if [[ -z ${found_job[log]}${found_job[report]} ]]; then
    say "job $task left no log, so it probably never started"
  else
    explain_found_job "$task"
  fi
}
