# The rules that every command of a script must keep. check/script/steps.awk says what a step is.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

needed_commands=()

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
    if [[ $needed != ./* ]]; then continue; fi
    check_use_of_program "$line" "$needed" "$command" "${words[@]}"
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
      'If a name has no slash, the shell looks only in the folders of PATH, not in this folder.'
  elif [[ $arguments != *" $name "* ]]; then
    return
  elif [[ $command == @("$SUBMITTER"|bash|sh|source|python?(3)) ]]; then
    reject "$line" command-not-as-asked "$command takes a script, and $name is a compiled program" \
      "Inside a job script, run the program directly:  ./$name"
  elif [[ $command == @(rm|mv) ]] && is_run_after "$line" "./$name"; then
    reject "$line" binary-missing "$command removes or moves $name before it has run" \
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
    { unit = 1 }
    $5 ~ /m$/ { unit = 60 }
    $5 ~ /h$/ { unit = 3600 }
    $5 ~ /d$/ { unit = 86400 }
    { total += $5 * unit }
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
