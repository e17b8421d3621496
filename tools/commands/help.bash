# List the commands, describe one command, or list the settings
#
# Example: make help run
# Example: make help settings
# Example: cuda-kit help run
# Example: cuda-kit help settings
# Manual: docs/reference/commands.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# command_file COMMAND: prints the path of its file, or nothing if there is no such command.
command_file() {
  local command=$1 file
  if [[ $command != +([a-z]) ]]; then return; fi
  for file in "${kit}tools"/{commands/"$command".bash,dev/"$command"}; do
    if [[ -f $file ]]; then echo "$file"; fi
  done
}

# leading_comment COMMAND: each command's file starts with its help.
leading_comment() { sed -n '/^#!/d; /^#/!q; s/^# \{0,1\}//p' "$(command_file "$1")"; }

# help_field COMMAND LABEL: prints the text of each line of its help that starts with this label.
help_field() { leading_comment "$1" | sed -n "s/^$2: //p"; }

# print_group TITLE COMMAND...
print_group() {
  local title=$1 command name
  echo "$title"
  for command in "${@:2}"; do
    name=$command
    if is_called_by_make; then name="make $command"; fi
    if [[ $name == 'make build' ]]; then name='make'; fi
    printf '  %-15s %s\n' "$name" "$(leading_comment "$command" | sed -n 1p)"
  done
}

print_make_overview() {
  echo 'Usage: make COMMAND [KEY=value...]      Example: make run PROG=saxpy ARGS=1000'
  echo
  print_group 'First steps' build run learn hint
  print_group 'When something is wrong' explain doctor sanitize profile
  print_group 'Long jobs' submit status log
  echo 'More for jobs:     cancel, rerun, shell, all, jobs, clean'
  echo 'More for learners: watch, reset, sandbox'
  echo 'Teaching:          grade, dist, checksums'
  echo 'Site staff:        site, install, verify, quickstart, bench'
  echo 'Contributing:      deps, test, stacks, lint, book'
  echo
  echo 'For more:  make help COMMAND   make help settings'
}

print_cuda_kit_overview() {
  echo 'Usage: cuda-kit COMMAND [FILE or JOB] [KEY=value...] [-- ARGUMENT...]'
  echo 'Examples: cuda-kit run mine.cu -- 1000    cuda-kit run CPUS=4 -- python train.py'
  echo
  print_group 'First steps' init run learn hint
  print_group 'When something is wrong' explain doctor sanitize profile
  print_group 'Your own work' build submit status log
  echo 'More for jobs:     cancel, rerun, shell, jobs, clean'
  echo 'More for learners: watch, reset, sandbox'
  echo 'Site staff:        site, install, verify, quickstart, bench     Teaching: grade'
  echo
  echo 'For more:  cuda-kit COMMAND --help   cuda-kit help settings   cuda-kit --version'
}

# describe_settings NAME...
describe_settings() {
  local name meaning default
  for name; do
    meaning=$(awk -F '\t' -v "name=$name" '$1 == name { print $NF }' \
      "${kit}tools/core"/{options,settings}.tsv)
    default=''
    if ! is_option "$name"; then default=$(default_of "$name"); fi
    printf '  %-17s %s\n' "$name" "$meaning${default:+ [$default]}"
  done
}

print_all_settings() {
  echo 'Give a setting as KEY=value, or keep it in local.conf. Defaults are in brackets.'
  echo
  describe_settings "${setting_names[@]}"
  echo
  echo "Keys such as CMD and JOB are for some commands only. See each command's help."
  echo "Manual: ${kit}docs/settings.md"
}

# print_examples COMMAND: prints the examples for make, or those for cuda-kit, to suit the user.
# Some commands have only one kind.
print_examples() {
  local examples caller=cuda-kit
  if is_called_by_make; then caller='make'; fi
  examples=$(help_field "$1" Example)
  if grep -q "^$caller" <<<"$examples"; then
    examples=$(grep -E "^($caller|tools/)" <<<"$examples")
  fi
  printf '%s\n' "$examples"
}

print_command_help() {
  local command=$1 names
  leading_comment "$command" | grep -vE '^(Settings|Example|Manual): '
  echo 'Examples:'
  print_examples "$command" | sed 's/^/  /'
  names="$(options_of "$command") $(help_field "$command" Settings)"
  if [[ $names == *[A-Z]* ]]; then
    printf '\n%s\n' 'Settings, given as KEY=value. Defaults are in brackets.'
    # shellcheck disable=SC2086 # Each word is a name.
    describe_settings $names
  fi
  echo
  echo "Manual: $kit$(help_field "$command" Manual)"
}

# options_of COMMAND
options_of() {
  awk -F '\t' -v "command=$1" 'index(" " $2 " ", " " command " ") { print $1 }' \
    "${kit}tools/core/options.tsv"
}

read_command_line "$@"
topic=${option[TOPIC]-}
if [[ $topic == all ]]; then topic=build; fi
if [[ -z $topic ]] && is_called_by_make; then
  print_make_overview
elif [[ -z $topic ]]; then
  print_cuda_kit_overview
elif [[ $topic == settings || -n ${setting_kind[$topic]-} ]]; then
  print_all_settings
elif [[ -n $(command_file "$topic") ]]; then
  print_command_help "$topic"
else
  refuse_unknown_command "$topic"
fi
