# The rules on a command that the task asks for: it runs once, with the right arguments, and in turn.
# shellcheck disable=SC2016 # The messages name shell syntax.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# These never run a program that their arguments name.
RUNS_NOTHING='echo|printf|ls|cat|file|ldd|which|type|command|chmod|cp|mv|rm|nvcc'

# The steps that find_steps has found, each as  LINE STEP PLACE WORD...  joined by $FIELD.
found_steps=()

find_steps() { mapfile -t found_steps < <(steps_of "$1"); }

# with_step RECORD COMMAND...: runs it with the step's fields as further arguments.
with_step() { each_record "${@:2}" <<<"$1"; }

# reject_possible_wrapper NAME LINE STEP PLACE COMMAND WORD...: an unknown command may run NAME.
reject_possible_wrapper() {
  local name=$1 line=$2 command=$5
  if [[ $command =~ ^($RUNS_NOTHING)$ || " ${*:6} " != *[\ /]"$name "* ]]; then return; fi
  cannot_follow "$line" "whether \`$command\` runs $name"
}

# reject_never_run WHAT
reject_never_run() {
  local what=$1 line reason
  each_record reject_possible_wrapper "${what##*/}" <<<"$(facts step)"
  IFS=$FIELD read -r line _ reason _ <<<"$(facts end)"
  if [[ $reason != last-line ]]; then
    reject "$line" command-not-run "the script ends here, and has not run $what" \
      'Nothing below this line runs.' "$(unset_advice)"
  fi
  reject 0 command-not-run "the script never runs $what" \
    'A command does not run if it is in a comment, in the arguments of another command, or in a' \
    'branch or a function that the script does not get to.' \
    "$(unset_advice)"
}

# find_only_step COMMAND: the script must run it once, in a way that can succeed.
find_only_step() {
  local command=$1 record
  find_steps "$command"
  if ((${#found_steps[@]} == 0)); then reject_never_run "$command"; fi
  for record in "${found_steps[@]}"; do with_step "$record" check_place; done
  if ((${#found_steps[@]} > 1)); then
    reject "${found_steps[1]%%"$FIELD"*}" command-not-as-asked "$command runs again here" \
      'The task asks for one run. Another run only uses up the time of the job.'
  fi
  with_step "${found_steps[0]}" check_how_it_runs
}

# check_place LINE STEP PLACE COMMAND: it must surely run, and in the kit's folder.
check_place() {
  local line=$1 step=$2 place=$3 command=$4
  if [[ $place =~ doubt=([0-9]+) ]]; then
    cannot_follow "${BASH_REMATCH[1]}" "this condition, which decides whether $command runs" \
      "Run $command outside the condition, or end the other branch with exit 1."
  elif [[ $place == *elsewhere* ]]; then
    if [[ $place == *lost* ]]; then reject_unknown "$line" "$step" "the folder of $command"; fi
    reject "$line" command-not-as-asked "$command runs here after a cd, and not in the kit's folder" \
      "The task's paths start from the kit's folder, and so do those inside its job scripts."
  fi
}

# check_how_it_runs LINE STEP PLACE COMMAND WORD...
check_how_it_runs() {
  local line=$1 step=$2 place=$3 command=$4
  if [[ $command == ./* ]] && ! reaches_log "$step"; then
    reject "$line" command-not-as-asked "the output of $command does not reach the log in full" \
      'The log is where you look for the result. Slurm sends the output there by itself.'
  elif [[ -z $(step_where_it_ends "$step" "$place") ]]; then
    reject "$line" command-not-run \
      "$command starts in the background, and the script does not wait for it" \
      'A job ends when its script ends, and Slurm then kills whatever is still running.'
  elif [[ ${*:5} == *"$UNKNOWN"* ]]; then
    reject_unknown "$line" "$step" "the arguments of $command"
  fi
  reject_launcher_with_no_gpu "$line" "$step"
}

reaches_log() {
  local step=$1
  [[ $(facts logged) == *"$FIELD$step$FIELD"* ]] && ! is_asked --output "$step"
}

# step_where_it_ends STEP PLACE: prints nothing if it is in the background and nothing waits for it.
step_where_it_ends() {
  local step=$1 place=$2 id wait_step wait_place words
  if [[ ! $place =~ background=([0-9]+) ]]; then
    echo "$step"
    return
  fi
  id=${BASH_REMATCH[1]}
  if [[ $(steps_of kill) == *"$id"* ]]; then return; fi
  while IFS=$FIELD read -r _ wait_step wait_place _ words; do
    if ((wait_step < step)) || [[ $wait_place == *background* ]]; then continue; fi
    if [[ $words == *"$id"* || ! $words =~ [0-9][0-9] ]]; then
      echo "$wait_step"
      return
    fi
  done < <(steps_of wait)
}

# Prints the arguments of the step that find_only_step has found.
found_arguments() {
  local fields
  IFS=$FIELD read -ra fields <<<"${found_steps[0]}"
  if ((${#fields[@]} > 4)); then words_as_shown "${fields[@]:4}"; fi
}

# words_as_shown WORD...: with quotes round a word that is empty or has a blank.
words_as_shown() {
  local word words=()
  for word; do
    if [[ -z $word || $word == *[[:space:]]* ]]; then word="'$word'"; fi
    words+=("$word")
  done
  printf '%s\n' "${words[*]}"
}

found_line() { echo "${found_steps[0]%%"$FIELD"*}"; }

# argument_advice ARGUMENTS: prints the likely cause of wrong arguments, if there is one.
argument_advice() {
  if [[ $1 == *\$* ]]; then
    echo 'The shell does not expand a $ that is inside single quotes, or after a backslash.'
  elif [[ $1 == *\[*\]* ]]; then
    echo 'An element of an array needs braces, as in ${list[2]}.'
  elif [[ $1 == *, ]]; then
    echo 'The elements of a Bash array have only blanks between them, and no commas.'
  elif [[ $1 == *%[aAj]* ]]; then
    echo 'Slurm fills in its % patterns only in the name of a log.'
  elif [[ $1 == *[0-9]*[*+]* ]]; then
    echo 'The shell calculates only inside $(( )).'
  else
    unset_advice
  fi
}

# runs_once COMMAND ARGUMENT...
runs_once() {
  local command=$1 arguments
  if is_asked --array; then
    reject "$(line_that_asks --array)" request-not-as-asked 'the job is an array' \
      "Each task of an array runs the whole script, but the exercise asks for one run of $command."
  fi
  find_only_step "$command"
  arguments=$(found_arguments)
  if [[ $arguments == "$(words_as_shown "${@:2}")" ]]; then return; fi
  reject "$(found_line)" command-not-as-asked \
    "this runs:  $command ${arguments:-(with no argument)}" \
    "The task asks for:  $*" "$(argument_advice "$arguments")"
}

# runs_before FIRST SECOND: both run once.
runs_before() {
  local first=$1 second=$2 first_step place second_step
  find_steps "$first"
  IFS=$FIELD read -r _ first_step place _ <<<"${found_steps[0]}"
  find_steps "$second"
  IFS=$FIELD read -r _ second_step _ <<<"${found_steps[0]}"
  if (($(step_where_it_ends "$first_step" "$place") < second_step)); then return; fi
  reject "$(found_line)" binary-missing "$second starts before $first has finished" \
    'At that moment the program is missing, or is an old one.'
}
