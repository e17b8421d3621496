# Writes the ARRAY setting in the scheduler's terms.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints what the scheduler adds to each task's number. Where a scheduler counts only from 1, an
# array that starts at 0 is moved up by one.
array_offset() {
  local first_task=''
  if [[ ${setting[ARRAY]} == 0[-,]* ]]; then first_task=$(scheduler_says first-task); fi
  echo "${first_task:-0}"
}

# Prints the array's ranges, one on each line, as  FIRST [LAST [STEP]]  in the scheduler's numbers.
array_parts() {
  local list=${setting[ARRAY]%\%*} offset first last step
  if [[ $list != *[-,]* ]]; then list=1-$list; fi
  offset=$(array_offset)
  while IFS=-: read -r first last step; do
    echo "$((first + offset))${last:+ $((last + offset))}${step:+ $step}"
  done <<<"${list//,/$'\n'}"
}

# Prints the ranges as a directive takes them, such as 1-9:2,20
array_ranges() {
  local first last step ranges=''
  while read -r first last step; do
    ranges+=${ranges:+,}$first${last:+-$last}${step:+:$step}
  done < <(array_parts)
  echo "$ranges"
}

# Prints %MOST_AT_ONCE, if the array has such a limit.
array_limit() {
  if [[ -n ${setting[AT_ONCE]} ]]; then
    echo "%${setting[AT_ONCE]}"
  elif [[ ${setting[ARRAY]} == *%* ]]; then
    echo "%${setting[ARRAY]#*%}"
  fi
}

# Prints the scheduler's number for each task.
array_tasks() {
  local first last step
  while read -r first last step; do
    seq "$first" "${step:-1}" "${last:-$first}"
  done < <(array_parts)
}

# as_ranges NUMBER...: prints rising numbers as ranges, such as 2-4,7
as_ranges() {
  local number first=$1 last=$1
  for number in "${@:2}" end; do
    if [[ $number == $((last + 1)) ]]; then
      last=$number
      continue
    fi
    if ((first == last)); then printf %s "$first"; else printf %s "$first-$last"; fi
    if [[ $number != end ]]; then printf ,; fi
    first=$number last=$number
  done
  echo
}

# Stops if the array is outside one of the scheduler's limits.
require_array_fits() {
  local key=ARRAY what limit whose highest count
  if is_sweep; then key=SWEEP; fi
  highest=$(array_tasks | tail -n 1)
  count=$(array_tasks | wc -l)
  while read -r what limit whose; do
    if [[ $what == highest ]] && ((highest > limit)); then
      setting_fault array-too-large "$key" \
        "goes up to task $highest, and the limit here is $limit ($whose)" \
        'The limit is on the highest task number, even if there are only a few tasks.' \
        'Use lower task numbers. If necessary, split the work into several jobs.'
    elif [[ $what == count ]] && ((count > limit)); then
      setting_fault array-too-large "$key" "has $count tasks, and the limit here is $limit ($whose)" \
        'Split the tasks into several smaller jobs.'
    elif [[ $what == throttle && -n $(array_limit) ]]; then
      setting_error "$key" "limits how many tasks run at once, which $whose cannot do" \
        'Leave out the % or AT_ONCE, or submit a few tasks at a time.'
    fi
  done < <(scheduler_array_limits)
}

# Prints what a job's shell expands to the user's number for its task.
task_number_code() {
  local variable
  variable=$(scheduler_says task-variable)
  if [[ $(array_offset) == 0 ]]; then
    echo "\"\$$variable\""
  else
    echo "\"\$(($variable - 1))\""
  fi
}

# shell_words QUOTER WORD...: prints the words for a job's shell. QUOTER is quote or as_typed.
# In an array, @TASK@ becomes the task's number.
shell_words() {
  local quoter=$1 word text words=()
  if [[ $* == *@TASK@* && -z ${setting[ARRAY]} ]]; then
    warn_once '@TASK@ is not replaced by a task number, since there is no ARRAY'
  fi
  if [[ $* != *@TASK@* || -z ${setting[ARRAY]} ]]; then
    "$quoter" "${@:2}"
    return
  fi
  for word in "${@:2}"; do
    text=''
    while [[ $word == *@TASK@* ]]; do
      if [[ $word != @TASK@* ]]; then text+=$("$quoter" "${word%%@TASK@*}"); fi
      text+=$(task_number_code)
      word=${word#*@TASK@}
    done
    if [[ -n $word || -z $text ]]; then text+=$("$quoter" "$word"); fi
    words+=("$text")
  done
  printf '%s\n' "${words[*]}"
}
