# The rules on the commands that a script runs. check/script/steps.awk says what a step is.
# shellcheck disable=SC2016 # The messages name shell syntax.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# These never run a program that their arguments name.
RUNS_NOTHING='echo|printf|ls|cat|file|ldd|which|type|command|chmod|cp|mv|rm|nvcc'

needed_commands=()
# The steps that find_steps has found, each as  LINE STEP PLACE WORD...  joined by $FIELD.
found_steps=()

check_steps() {
  each_fact step check_step
  each_fact not-followed cannot_follow
  each_fact end reject_unset_variable
  follow_modules
  if is_job; then check_time_asleep; fi
}

# reject_unset_variable LINE STATUS REASON
reject_unset_variable() { if [[ $3 == nounset ]]; then reject_bad_end "$@"; fi; }

# check_step LINE STEP PLACE COMMAND WORD...: a command that does no harm is passed over.
check_step() {
  local line=$1 step=$2 place=$3 command=$4 words=("${@:5}") needed
  if [[ $place == *launched* ]]; then check_launcher_options "$line" "$step"; fi
  for needed in "${needed_commands[@]}"; do
    if [[ $command == "$needed" ]]; then return; fi
    if [[ $needed == ./* ]]; then check_use_of_program "$line" "$needed" "$command" "${words[@]}"; fi
  done
  if [[ $command == *"$UNKNOWN"* ]]; then
    reject_unknown "$line" "$step" "the command's path"
  elif [[ $command == /* ]]; then
    reject_unset_on "$line"
    cannot_follow "$line" 'an absolute path' "Give the command's path from the kit's folder."
  elif [[ $command == ./* || $command == ?(ba)sh ]]; then
    reject_other_program "$line" "$command" "${words[@]}"
  elif [[ $command == @("$CANCELLER"|pkill|killall) && $place != *doubt* ]]; then
    cannot_follow "$line" "what $command ends" 'The task does not need that command.'
  elif [[ $command == "$SUBMITTER" ]] && is_job; then
    reject "$line" command-not-as-asked "this job would ask for another job, with $command" \
      "You type $command on the login node. Inside the job script, run a program directly."
  fi
}

# reject_other_program LINE COMMAND WORD...
reject_other_program() {
  local line=$1 command=$2
  if ! is_job; then
    reject "$line" command-not-as-asked "this runs \`${*:2:2}\` on the login node" \
      "The task asks the script to submit its jobs, with $SUBMITTER."
  fi
  reject "$line" binary-missing "\`${*:2:2}\` is not a command of the task" \
    "Check its spelling and its path. The task needs:  ${needed_commands[*]}"
}

# check_use_of_program LINE PROGRAM COMMAND WORD...: for a command that is not the program itself.
check_use_of_program() {
  local line=$1 name=${2#./} command=$3 arguments=" ${*:4} "
  if [[ $command == "$name" ]]; then
    reject "$line" binary-missing "the shell would not find the command \`$command\`" \
      'It looks for a name with no slash only along PATH, and not in the current folder.'
  elif [[ $arguments != *" $name "* ]]; then
    return
  elif [[ $command == @("$SUBMITTER"|bash|sh|source|python?(3)) ]]; then
    reject "$line" command-not-as-asked "$command takes a script, and $name is a compiled program" \
      "Inside a job script, run the program directly:  ./$name"
  elif [[ $command == @(rm|mv) ]] && is_run_after "$line" "./$name"; then
    reject "$line" binary-missing "$command takes $name away before it has run" \
      'The job would not find the program.'
  fi
}

is_run_after() {
  local line=$1 command=$2 last_line
  last_line=$(steps_of "$command" | tail -n 1)
  last_line=${last_line%%"$FIELD"*}
  ((${last_line:-0} > line))
}

# line_where_sleep_passes SECONDS: prints nothing if the script sleeps no longer than that in all.
# A loop in the background does not hold the script up.
line_where_sleep_passes() {
  steps_of sleep | awk -F "$FIELD" -v "most=$1" '
    $3 ~ /background.*doubt/ { next }
    { total += $5 * ($5 ~ /m$/ ? 60 : $5 ~ /[hd]$/ ? 3600 : 1) }
    total > most || (most < 60 && $3 ~ /doubt/) { print $1; exit }'
}

check_time_asleep() {
  local minutes line
  if [[ -z $(steps_of sleep) ]]; then return; fi
  minutes=$(minutes_asked)
  line=$(line_where_sleep_passes $((${minutes:-$SANDBOX_MINUTES} * 60)))
  if [[ -z $line ]]; then return; fi
  reject "$line" request-too-small 'the job would still sleep here when its time is up' \
    'Slurm kills a job at its time limit.'
}

# steps_of COMMAND: prints their records. To ask a program for its version does not count.
steps_of() {
  local command=$1 records record fields
  mapfile -t records <<<"$(facts step)"
  for record in "${records[@]}"; do
    IFS=$FIELD read -ra fields <<<"$record"
    if [[ ${fields[3]-} != "$command" ]]; then continue; fi
    if [[ $command != ./* && ${fields[*]:4} == @(--version|-V) ]]; then continue; fi
    printf '%s\n' "$record"
  done
}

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

# check_launcher_options LINE STEP: a launcher can hand out only what the job has.
check_launcher_options() {
  local line=$1 step=$2 name megabytes most_megabytes
  for name in $(scheduler_says launcher-lacks); do
    if ! is_asked "$name" "$step"; then continue; fi
    reject "$line" command-not-as-asked "$name is an option of $SUBMITTER, and not of $LAUNCHER" \
      'Ask for it in a directive.'
  done
  check_one_task "$step"
  check_gpu_options "$step"
  megabytes=$(megabytes_asked "$step")
  if [[ -n $megabytes ]]; then most_megabytes=$(megabytes_asked); fi
  most_megabytes=${most_megabytes:-$((SANDBOX_MEGABYTES_PER_CORE * $(cores_asked)))}
  if (($(cores_asked "$step") > $(cores_asked) || ${megabytes:-0} > most_megabytes)); then
    reject "$line" request-not-as-asked "$LAUNCHER asks for more cores or memory than the job has" \
      'It can hand out only what the directives have asked for.'
  fi
}

# The program would not see the GPU of its job.
reject_launcher_with_no_gpu() {
  local line=$1 step=$2 name
  for name in "${GPU_OPTIONS[@]}"; do
    if is_asked "$name" "$step" && (($(gpus_asked "$step") == 0)); then
      reject "$line" gpu-not-requested "$LAUNCHER gives the program no GPU" \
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
  if (($(step_where_it_ends "$first_step" "$place") < second_step)); then return; fi
  reject "$(found_line)" binary-missing "$second starts before $first has finished" \
    'At that moment the program is missing, or is an old one.'
}
