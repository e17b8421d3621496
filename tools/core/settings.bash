# The table of settings, and their current values. Only core/ changes a value.
# A new setting is a row in settings.tsv. setting-kinds.bash checks its value.
source "${BASH_SOURCE[0]%/*}/shared.bash"

COMMAND_LINE='the command line'

# The options, which no file can set, and the commands that take each one.
declare -A COMMANDS_FOR_OPTION=()
read_commands_for_options() {
  local name commands
  while IFS=$'\t' read -r name commands _; do
    if [[ $name != '#'* ]]; then COMMANDS_FOR_OPTION[$name]=$commands; fi
  done <"$kit_dir/tools/core/options.tsv"
}
read_commands_for_options

# The settings that only some commands can honour. The others refuse one that is typed, and ignore
# one that is in a file.
declare -A COMMANDS_FOR_SETTING=(
  [SWEEP]='run submit sanitize profile'
  [CHECKPOINT]='run submit'
)

# What other kits, and the schedulers themselves, call the same settings.
declare -A OTHER_NAMES=(
  [PARTITION]=QUEUE [TIME]=MINUTES [WALLTIME]=MINUTES [TIME_LIMIT]=MINUTES [PROJECT]=ACCOUNT
  [ALLOCATION]=ACCOUNT [GRES]=GPU_REQUEST [ARCH]=CUDA_ARCHS [PROGRAM]=PROG [CXX]=HOST_CXX
  [CFLAGS]=HOST_FLAGS [CXXFLAGS]=HOST_FLAGS [LDFLAGS]=LDLIBS [LIBS]=LDLIBS [CLUSTER]=SITE
  [MEM]=MEMORY [RAM]=MEMORY [CORES]=CPUS [THREADS]=CPUS [CPUS_PER_TASK]=CPUS
  [OMP_NUM_THREADS]=CPUS [NTASKS_PER_NODE]=TASKS_PER_NODE [PPN]=TASKS_PER_NODE
  [ID]=JOB [JOBID]=JOB
)

declare -A setting_default=()
setting=() origin=() option=() setting_kind=() setting_names=() last_words=()

read_setting_table() {
  local name kind default
  while IFS=$'\t' read -r name kind default _; do
    if [[ $name == '#'* ]]; then continue; fi
    setting_names+=("$name")
    setting_kind[$name]=$kind
    # In the table, a dash stands for no default.
    setting_default[$name]=${default%-}
  done <"$kit_dir/tools/core/settings.tsv"
}
read_setting_table

is_option() { [[ -n $1 && -n ${COMMANDS_FOR_OPTION[$1]-} ]]; }

# command_takes COMMAND NAME: NAME is an option's or a setting's.
command_takes() {
  local takers=${COMMANDS_FOR_OPTION[$2]-${COMMANDS_FOR_SETTING[$2]-}}
  [[ -z $takers || " $takers " == *" $1 "* ]]
}

# refuse_unused_options COMMANDS [KEY=value...]: one of the commands must take each option.
refuse_unused_options() {
  local commands=$1 word name command takers
  for word in "${@:2}"; do
    if [[ $word == -- ]]; then break; fi
    name=${word%%=*}
    if [[ $word != [A-Z]*=* ]]; then continue; fi
    for command in $commands; do
      if command_takes "$command" "$name"; then continue 2; fi
    done
    takers=''
    for command in ${COMMANDS_FOR_OPTION[$name]-${COMMANDS_FOR_SETTING[$name]}}; do
      takers+=${takers:+, }$(suggest "$command")
    done
    die "$COMMAND_LINE: $name would be ignored here. It is for $takers" \
      "$(suggest help) lists the commands."
  done
}

# Each of these takes a setting's name.
adds_up() { [[ $1 == DIRECTIVE || $1 == DETECT ]]; }
is_typed() { [[ ${origin[$1]-} == "$COMMAND_LINE" ]]; }
is_given() { [[ ${origin[$1]} != 'the default' ]]; }
default_of() { printf '%s\n' "${setting_default[$1]}"; }
has_default_value() { [[ ${setting[$1]} == "${setting_default[$1]}" ]]; }

# is_kind KEY KIND
is_kind() { [[ ${setting_kind[$1]-} == "$2" ]]; }

# likely_name NAME CANDIDATE...: prints the name that was probably meant, if any is near.
likely_name() { echo "${OTHER_NAMES[${1^^}]-$(text_query closest "$@")}"; }

# require_known_setting KEY WHERE [OTHER_NAME...]
require_known_setting() {
  local key=$1 where=$2 meant
  if [[ -n ${setting_kind[$key]-} ]]; then return; fi
  meant=$(likely_name "$key" "${setting_names[@]}" "${@:3}")
  die "$where: there is no setting called $key" \
    "${meant:+Did you mean $meant? }$(suggest help settings) lists the settings."
}

# setting_fault KIND KEY PROBLEM [ADVICE...]: stops, and says where the setting was set.
setting_fault() {
  local kind=$1 key=$2 problem=$3
  die_of "$kind" "${origin[$key]}: $key = ${setting[$key]//[[:cntrl:]]/ } $problem" "${@:4}"
}

# setting_error KEY PROBLEM [ADVICE...]
setting_error() { setting_fault '' "$@"; }

# set_setting KEY VALUE [ORIGIN]: the value is not checked.
set_setting() {
  local key=$1 value=$2 where=${3-${origin[$1]}}
  setting[$key]=$value
  origin[$key]=$where
}

# reset_settings [KEY...]: puts back the defaults. With no key, it resets every setting.
reset_settings() {
  local key
  if (($# == 0)); then set -- "${setting_names[@]}"; fi
  for key; do
    setting[$key]=${setting_default[$key]}
    origin[$key]='the default'
  done
}
