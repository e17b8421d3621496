# The rules on the commands that a script runs. check/script/steps.awk says what a step is.
# shellcheck disable=SC2016 # The messages name shell syntax.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# These change nothing that an exercise is about.
HARMLESS_COMMANDS='echo|printf|date|hostname|pwd|whoami|id|uname|ls|cat|env|printenv|which|type'
HARMLESS_COMMANDS+='|command|nproc|free|lscpu|nvidia-smi|mkdir|wait|tee|head|tail'
HARMLESS_COMMANDS+='|cut|awk|grep|sed|tr|expr|seq|dirname|basename|realpath|module|ml'

needed_commands=()
# The steps that find_steps has found, each as  LINE STEP PLACE WORD...  joined by $FIELD.
found_steps=()

name_needed_commands() { needed_commands=("$@"); }

check_steps() {
  each_fact step check_step
  each_fact not-followed cannot_follow
  each_fact end reject_unset_variable
  check_modules_exist
}

# reject_unset_variable LINE STATUS REASON
reject_unset_variable() { if [[ $3 == nounset ]]; then reject_bad_end "$@"; fi; }

# check_step LINE STEP PLACE COMMAND WORD...
check_step() {
  local line=$1 command=$4 needed
  if [[ $command =~ ^($HARMLESS_COMMANDS)$ ]]; then return; fi
  for needed in "${needed_commands[@]}"; do
    if [[ $command == "$needed" ]]; then return; fi
    if [[ $needed == ./* && $command == "${needed#./}" ]]; then
      reject "$line" binary-missing "the shell would not find the command \`$command\`" \
        'It looks for a name with no slash only along PATH, and not in the current folder.'
    fi
  done
  if [[ "$(scheduler_says watch)" == "$command "* ]]; then
    # It only lists jobs.
    return
  elif [[ $command == *"$UNKNOWN"* || $command == /* ]]; then
    cannot_follow "$line" 'where this command is' "Give its path from the kit's folder."
  fi
  cannot_follow "$line" "the command \`$command\`" \
    "Check its spelling and its path, or leave it out. The task needs:  ${needed_commands[*]}"
}

# find_steps COMMAND: sets found_steps. To ask a program for its version does not count.
find_steps() {
  local command=$1 records record fields
  found_steps=()
  mapfile -t records <<<"$(facts step)"
  for record in "${records[@]}"; do
    IFS=$FIELD read -ra fields <<<"$record"
    if [[ ${fields[3]-} != "$command" ]]; then continue; fi
    if [[ $command != ./* && ${fields[*]:4} == @(--version|-V) ]]; then continue; fi
    found_steps+=("$record")
  done
}

# with_step RECORD COMMAND...: runs it with the step's fields as further arguments.
with_step() { each_record "${@:2}" <<<"$1"; }

# reject_never_run WHAT
reject_never_run() {
  local what=$1 line reason
  IFS=$FIELD read -r line _ reason _ <<<"$(facts end)"
  if [[ $reason != last-line ]]; then
    reject "$line" command-not-run "the script ends here, and has not run $what" \
      'Nothing below this line runs.' "$(unset_advice)"
  fi
  reject 0 command-not-run "the script never runs $what" \
    'A command does not run if it is in a comment, in an echo, or in a branch that is not taken.' \
    "$(unset_advice)"
}

# find_only_step COMMAND: the script must run it once, in a way that can succeed.
find_only_step() {
  local command=$1
  find_steps "$command"
  if ((${#found_steps[@]} == 0)); then reject_never_run "$command"; fi
  if ((${#found_steps[@]} > 1)); then
    reject "${found_steps[1]%%"$FIELD"*}" command-not-as-asked "$command runs again here" \
      'The task asks for one run. Another run only uses up the time of the job.'
  fi
  with_step "${found_steps[0]}" check_how_it_runs
}

# check_how_it_runs LINE STEP PLACE COMMAND WORD...
check_how_it_runs() {
  local line=$1 step=$2 place=$3 command=$4
  if [[ $place == *redirected* ]]; then
    reject "$line" command-not-as-asked "the output of $command does not go straight to the log" \
      'The log is where you look for the result. Slurm sends the output there by itself.'
  elif [[ $place == *background* ]] && ! is_waited_for "$step"; then
    reject "$line" command-not-run \
      "$command starts in the background, and the script does not wait" \
      'A job ends when its script ends, and Slurm then kills whatever is still running.'
  elif [[ ${*:5} == *"$UNKNOWN"* ]]; then
    cannot_follow "$line" "how the arguments of $command are made" \
      'Make them from numbers, variables and $(( )).'
  fi
  check_launcher_options "$line" "$step"
}

is_waited_for() {
  local step=$1 found_steps last
  find_steps wait
  if ((${#found_steps[@]} == 0)); then return 1; fi
  IFS=$FIELD read -r _ last _ <<<"${found_steps[${#found_steps[@]} - 1]}"
  ((last > step))
}

# check_launcher_options LINE STEP: a launcher can hand out only what the job has.
check_launcher_options() {
  local line=$1 step=$2 name
  for name in "${!FORM_OF_OPTION[@]}"; do
    if [[ $name == --@(nodes|ntasks*|cpus-per-task|gres|gpus*|job-name|export) ]]; then continue; fi
    if is_asked "$name" "$step"; then
      cannot_follow "$line" "the launcher's option $name" \
        'Ask for what the job needs in directives.'
    fi
  done
  check_one_task "$step"
  check_gpu_options "$step"
  if (($(cores_asked "$step") > $(cores_asked))); then
    reject "$line" request-not-as-asked 'the launcher asks for more cores than the job has' \
      'A launcher can hand out only what the directives have asked for.'
  fi
  for name in "${GPU_OPTIONS[@]}"; do
    if is_asked "$name" "$step" && (($(gpus_asked "$step") == 0)); then
      reject "$line" gpu-not-requested 'the launcher gives the program no GPU' \
        'With no option about GPUs, it would hand on those of the job.'
    fi
  done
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
      "Each task of an array runs the whole script, and the task asks for one run of $command."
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
  if ((first_step < second_step)) && [[ $place != *background* ]]; then return; fi
  reject "$(found_line)" binary-missing "$second starts before $first has finished" \
    'At that moment the program is missing, or is an old one.'
}
