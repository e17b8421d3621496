# The rules on a job array.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# Slurm's default MaxArraySize, less one.
HIGHEST_TASK_NUMBER=1000

# The array's task numbers are its indices.
is_array_task=()

read_array_tasks() {
  local text line ranges range first last step number
  local form='^([0-9]{1,9})(-([0-9]{1,9})(:([0-9]{1,9}))?)?$'
  text=$(value_asked --array)
  line=$(line_that_asks --array)
  if [[ $text =~ ^\[?([^]%]*)\]?(%[0-9]+)?$ ]]; then text=${BASH_REMATCH[1]}; fi
  IFS=, read -ra ranges <<<"${text:-?},"
  for range in "${ranges[@]}"; do
    if [[ ! $range =~ $form ]]; then reject_array "$line"; fi
    first=$((10#${BASH_REMATCH[1]}))
    last=$((10#${BASH_REMATCH[3]:-$first}))
    step=$((10#${BASH_REMATCH[5]:-1}))
    if ((last < first || step == 0)); then reject_array "$line"; fi
    for ((number = first; number <= last; number += step)); do
      if ((number > HIGHEST_TASK_NUMBER)); then
        reject "$line" array-too-large "the array has a task with the number $number" \
          "Slurm would refuse the job. By default, the highest number is $HIGHEST_TASK_NUMBER."
      fi
      is_array_task[number]=yes
    done
  done
}

reject_array() {
  reject "$1" directive-misspelt "Slurm cannot read the array \`$(value_asked --array)\`" \
    'Write numbers and rising ranges, as in 1-10, 1,3,7, 0-90:10 or 1-10%2.'
}

# each_task_runs COMMAND ARGUMENT...: the array has one task for each argument, in any order.
each_task_runs() {
  local command=$1 wanted=("${@:2}") number arguments variable
  local -A task_that_runs=()
  if ! is_asked --array; then
    reject_missing request-not-as-asked 'the job is not an array' \
      'Slurm would run the script only once.' --array -a
  fi
  read_array_tasks
  if ((${#is_array_task[@]} != ${#wanted[@]})); then
    reject "$(line_that_asks --array)" request-not-as-asked \
      "the array has $(count_of "${#is_array_task[@]}" task), and there are ${#wanted[@]} sizes" \
      'A range includes both of its ends. A number after % only limits how many tasks run at once.'
  fi
  variable=$(scheduler_says task-variable)
  for number in "${!is_array_task[@]}"; do
    follow_answer "$variable=$number $(array_variables "${variable%_ID}")"
    read_script_options
    check_steps
    reject_several_runs "$command"
    find_only_step "$command"
    arguments=$(found_arguments)
    if [[ -z $arguments || $arguments == *' '* || " ${wanted[*]} " != *" $arguments "* ]]; then
      reject "$(found_line)" command-not-as-asked \
        "task $number runs:  $command ${arguments:-(with no argument)}" \
        'Each task must give the program one of the sizes that the exercise lists.' \
        "$(argument_advice "$arguments")"
    elif [[ -n ${task_that_runs[$arguments]-} ]]; then
      reject "$(found_line)" command-not-as-asked \
        "tasks ${task_that_runs[$arguments]} and $number both run:  $command $arguments" \
        "Every task runs the same script. Only the task's own number can tell the tasks apart." \
        "$(unset_advice)"
    fi
    task_that_runs[$arguments]=$number
    check_ending
  done
}

reject_several_runs() {
  local command=$1
  find_steps "$command"
  if ((${#found_steps[@]} <= 1)); then return; fi
  reject "${found_steps[1]%%"$FIELD"*}" command-not-as-asked \
    "one task would run $command ${#found_steps[@]} times" \
    'Every task runs the whole script, so the array takes the place of a loop over the sizes.' \
    "Each task must choose one size, by the task's own number."
}

# array_variables PREFIX: prints NAME=VALUE for what Slurm tells every task about the whole array.
array_variables() {
  local prefix=$1 numbers=("${!is_array_task[@]}")
  echo "${prefix}_COUNT=${#numbers[@]} ${prefix}_MIN=${numbers[0]}" \
    "${prefix}_MAX=${numbers[${#numbers[@]} - 1]}"
}

# With no --output, Slurm gives each task a log of its own.
each_task_has_its_own_log() {
  local name
  for name in --output --error; do
    if ! is_asked "$name" || log_has_pattern "$name" ajJ; then continue; fi
    reject "$(line_that_asks "$name")" logs-collide \
      "all the tasks write to one log, \`$(value_asked "$name")\`" \
      "The tasks would overwrite each other's output. The name needs a pattern that Slurm" \
      'fills in differently for each task.'
  done
}
