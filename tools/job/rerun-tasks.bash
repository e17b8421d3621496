# Chooses the tasks of an array that a rerun takes, and writes them into the kept script.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints the numbers of the tasks to run again: those that failed, or else all of them.
numbers_to_rerun() {
  local tasks
  if ! is_array_job; then return; fi
  tasks=$(failed_tasks)
  if [[ -z $tasks ]]; then tasks=$(tasks_in_order); fi
  task_numbers "$tasks"
}

# Prints ARRAY= for the failed tasks, in the user's numbers, if only some of them have failed.
failed_tasks_as_setting() {
  local number numbers=() offset ranges
  if ! is_array_job || is_own_script || [[ -z $(failed_tasks) ]]; then return; fi
  # In a sweep's file that has been edited, the numbers may stand for other lines.
  if sweep_file_has_changed; then return; fi
  offset=$(array_offset)
  for number in $(numbers_to_rerun); do numbers+=($((number - offset))); done
  ranges=$(as_ranges "${numbers[@]}")
  # ARRAY=7 would be a count.
  if ((${#numbers[@]} == 1)); then ranges+=-$ranges; fi
  echo "ARRAY=$ranges$(array_limit)"
}

are_evenly_spaced() {
  awk 'NR > 2 && $1 - last != gap { exit 1 } { gap = $1 - last; last = $1 }' <<<"${job[numbers]}"
}

# Prints the ranges that the array's directive must have for ${job[numbers]}.
ranges_to_rerun() {
  local numbers count first
  mapfile -t numbers <<<"${job[numbers]}"
  count=${#numbers[@]} first=${numbers[0]}
  if [[ -n ${job[renumbered]} ]]; then
    echo "1-$count"
  elif ((count == 1)); then
    # Not every scheduler takes a single number, or a range with equal ends.
    if has_trait even-arrays; then echo "$first-$((first + 1)):2"; else echo "$first-$first"; fi
  elif has_trait even-arrays; then
    echo "$first-${numbers[count - 1]}:$((numbers[1] - first))"
  else
    as_ranges "${numbers[@]}"
  fi
}

# with_tasks_to_rerun SCRIPT: prints the script, with those tasks in its array's directive.
with_tasks_to_rerun() {
  local script=$1 prefix pattern
  prefix=\#$(scheduler_says word)
  if [[ -z ${job[numbers]} || $prefix == '#' ]]; then
    cat "$script"
    return
  fi
  pattern="^($prefix.*$(scheduler_says before-ranges))[0-9][-0-9,:]*"
  if ! grep -qE "$pattern" "$script"; then
    die "the script of job ${job[id]} has no directive for its array, so its tasks cannot be chosen"
  fi
  sed -E "s/$pattern/\\1$(ranges_to_rerun)/" "$script"
}

# Where an array must be evenly spaced, other tasks are submitted as 1 to N, and renumbered.
choose_numbering() {
  job[renumbered]=''
  if [[ -z ${job[numbers]} ]] || ! has_trait even-arrays || are_evenly_spaced; then return; fi
  if is_own_script; then
    die "$(scheduler_says title) takes only evenly spaced task numbers. These tasks have failed:" \
      "$(xargs <<<"${job[numbers]}")" 'Submit your script once for each evenly spaced range.'
  fi
  job[renumbered]=yes
}
