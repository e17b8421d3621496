# Prints a kind's cause and fix, fitted to the log and to the job that has failed.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

catalogue_entry() { cached with_catalogue fault-query.awk question=entry "kind=$1"; }

# fault_field KIND KEY [TEXT...]: prints that entry's lines for the key, and fails if it has none.
# If one of the entry's cases matches a TEXT, its lines replace them. An earlier TEXT counts first.
fault_field() {
  local kind=$1 key=$2 entry number matched=() lines
  entry=$(catalogue_entry "$kind")
  mapfile -t matched < <(matching_case "$entry" "${@:3}")
  number=${matched[0]-0}
  if [[ $'\n'$entry != *$'\n'"$number $key "* ]]; then number=0; fi
  lines=$(sed -n "s/^$number $key //p" <<<"$entry")
  [[ -n $lines ]] || return 1
  for ((number = 1; number < ${#matched[@]}; number++)); do
    lines=${lines//\\$number/"${matched[number]}"}
  done
  fill_in_commands <<<"$lines"
}

# matching_case ENTRY TEXT...: prints the number of the first case that matches, and then what each
# of its groups has matched, one to a line. It is meant for a subshell.
matching_case() {
  local entry=$1 text number pattern part
  [[ $entry == *' pattern '* ]] || return 0
  shopt -s nocasematch
  for text in "${@:2}"; do
    text=$(with_plain_quotes <<<"$text")
    while read -r number _ pattern; do
      [[ $text =~ $pattern ]] || continue
      # A log's words must stay text, also in a suggested command. These could not be shown as they are.
      if [[ ${BASH_REMATCH[*]:1} == *[\{\}\\[:cntrl:]]* ]]; then continue; fi
      echo "$number"
      for part in "${BASH_REMATCH[@]:1}"; do as_typed "$part"; done
      return
    done < <(grep '^[0-9]* pattern ' <<<"$entry")
  done
}

# It also turns whatever is not plain ASCII into a control character.
with_plain_quotes() {
  sed -e $'s/\xe2\x80[\x98\x99\x9c\x9d]/\'/g' -e "s/[\"\`]/'/g" -e $'s/[^ -~]/\001/g'
}

# describe_fault KIND [TEXT...]: prints the kind with its cause, and then its fix, indented.
describe_fault() {
  local kind=$1 cause
  cause=$(fault_field "$kind" cause "${@:2}") || return
  printf '[%s] %s\n' "$kind" "${cause//$'\n'/ }"
  fault_field "$kind" fix "${@:2}" | sed 's/^/  /'
}

# Fills in each {suggest COMMAND ...} and {again COMMAND ...} on standard input, and leaves out a
# line whose command does not fit the job. See docs/contributing/fault-catalogue.md.
fill_in_commands() {
  local line was_left_out=no
  while IFS= read -r line; do
    if [[ $line == "$OTHERWISE"* ]]; then
      if [[ $was_left_out == yes ]]; then fill_in_line "${line#"$OTHERWISE"}" || true; fi
    elif fill_in_line "$line"; then
      was_left_out=no
    else
      was_left_out=yes
    fi
  done
}

fill_in_line() {
  local line=$1 filled='' how command words
  local form='^(.*)\{(suggest|again) ([a-z]+) ?([^}]*)\}(.*)$'
  # From the right, so that a user's own text is never searched for a placeholder.
  while [[ $line =~ $form ]]; do
    line=${BASH_REMATCH[1]} how=${BASH_REMATCH[2]} command=${BASH_REMATCH[3]}
    words=${BASH_REMATCH[4]} filled=${BASH_REMATCH[5]}$filled
    if [[ $how == suggest ]]; then
      filled=$(suggest "$command" "$words")$filled
    else
      filled=$(advise_again "$command" "$words")$filled || return 1
    fi
  done
  printf '%s\n' "$line$filled"
}

# fits_job COMMAND CHANGES: false if that would do nothing for what the user has run.
fits_job() {
  local command=$1 changes=$2 subject
  subject=$(invocation_subject)
  if [[ $changes == *ARGS=* ]]; then
    runs_one_lesson "$subject"
    return
  fi
  case $subject in
    script) false ;;
    command) [[ $command == run && $changes != *@(DEVICE|MPI_LAUNCHER)=* ]] ;;
    executable) [[ $command != build && $changes != *DEVICE=* ]] ;;
    build-command) [[ $command == @(build|run) && $changes == ?(DEVICE=*|CUDA_ARCHS=*) ]] ;;
  esac
}

# Suggested ARGS are a lesson's size. In a sweep, they would come on top of each line's words.
runs_one_lesson() { [[ $1 == ?(program) ]] && ! invocation_has SOURCE && ! invocation_has SWEEP; }

# advise_again COMMAND CHANGES: prints how to repeat the job with those changes, or fails.
advise_again() {
  local command=$1 changes=$2 subject line for_script
  subject=$(invocation_subject)
  if [[ $command == run && $subject == @(script|by-hand) ]]; then
    advise_on_script "$changes"
    return
  fi
  fits_job "$command" "$changes" || return 1
  line=$(suggest_again "$command" "$(with_amount "$changes")")
  # A log with no record may as well come from a script of the user's own.
  if [[ $subject == unknown && -n ${setting[SCHEDULER]-} ]]; then
    if for_script=$(advise_on_script "$changes"); then line+="   (or, $for_script)"; fi
  fi
  printf '%s\n' "$line"
}

# with_amount CHANGE: works out the amount in a change that asks for more:
#   KEY>=LEAST   twice what the job asked for, and at least that
#   KEY>LIMIT    twice the limit that the log names, in seconds or with its unit
with_amount() {
  local change=$1 key how given amount form='^([A-Z]+)(>=?)([0-9]{1,10}[A-Za-z]{0,2})$'
  if [[ ! $change =~ $form ]]; then
    printf '%s\n' "$change"
    return
  fi
  key=${BASH_REMATCH[1]} how=${BASH_REMATCH[2]} given=${BASH_REMATCH[3]}
  if [[ $how == '>=' ]]; then
    amount=$((2 * $(as_number "$key" "${setting[$key]-}")))
    given=$(as_number "$key" "$given")
    amount=$((amount > given ? amount : given))
  elif [[ $key == MINUTES ]]; then
    amount=$(((2 * 10#$given + 59) / 60))
  else
    amount=$((2 * $(text_query megabytes "$given")))
  fi
  if [[ $key == MEMORY ]]; then amount=$(as_size "$amount"); fi
  echo "$key=$amount"
}

# as_number KEY VALUE
as_number() { if [[ $1 == MEMORY ]]; then in_megabytes "$2"; else echo "${2:-0}"; fi; }

declare -A WORDS_FOR=([MINUTES]='a time limit' [MEMORY]=memory [CPUS]=cores [QUEUE]='a queue')

# advise_on_script CHANGE: the user's own script is submitted unchanged, so it needs a directive.
advise_on_script() {
  local change=$1 key=${1%%[>=]*} script value directive
  script=$(sed -n 's/^SCRIPT=//p' <<<"${invocation[settings]}")
  if [[ -z $change ]]; then
    [[ -n $script ]] || return 1
    suggest_again run
    return
  fi
  [[ -n ${WORDS_FOR[$key]-} ]] || return 1
  script=${script:-the job script}
  value=$(with_amount "$change")
  directive=$(directive_for "$key" "${value#*=}")
  if [[ -z $directive && $change == *'>'* ]]; then
    echo "in $script, raise the request for ${WORDS_FOR[$key]}"
  elif [[ -z $directive ]]; then
    echo "in $script, change the request for ${WORDS_FOR[$key]}"
  elif [[ $change == *'>='* ]]; then
    # What the script asks for now is not known.
    echo "in $script, raise the amount in  $(sed -E 's/[0-9][0-9:]*[A-Z]*/.../' <<<"$directive")"
  else
    echo "in $script, write  $directive"
  fi
}

# directive_for KEY VALUE: prints nothing if the scheduler is not known. It is meant for a subshell.
directive_for() {
  local key=$1 value=$2 words walltime
  use_scheduler "${setting[SCHEDULER]:-local}"
  words=$(scheduler_says "request-$key")
  if [[ -z $words ]]; then return; fi
  if [[ $key == MINUTES ]]; then
    printf -v walltime %02d:%02d:00 $((value / 60)) $((value % 60))
    words=${words//@WALLTIME@/$walltime}
  fi
  words=${words//@$key@/"$value"}
  printf '%s\n' "#$(scheduler_says word) $words"
}
