# The settings, which only core/ writes. ${setting[KEY]} is a value, and ${origin[KEY]} says where it was set.
# ${option[NAME]} is there only if it was typed: options stand in no file.

OPTIONS=(CMD SCRIPT SOURCE JOB LOG EXERCISE HANDINS PREFIX DESTDIR)
declare -A setting=() origin=() option=() setting_kind=() setting_default=()
setting_names=() typed_words=()
# What followed -- on the command line, word for word.
last_words=()
read_setting_table() {
  local name kind default
  while IFS=$'\t' read -r name kind default _; do
    [[ $name == '#'* ]] || setting_names+=("$name") setting_kind[$name]=$kind setting_default[$name]=${default%-}
  done <"${kit}tools/core/settings.tsv"
}
read_setting_table

# What other kits, and the schedulers themselves, call the same things.
declare -A OTHER_NAMES=(
  [PARTITION]=QUEUE [TIME]=MINUTES [WALLTIME]=MINUTES [TIME_LIMIT]=MINUTES [PROJECT]=ACCOUNT
  [ALLOCATION]=ACCOUNT [GRES]=GPU_REQUEST [ARCH]=CUDA_ARCHS [PROGRAM]=PROG [CXX]=HOST_CXX
  [CFLAGS]=HOST_FLAGS [CXXFLAGS]=HOST_FLAGS [LDFLAGS]=LDLIBS [LIBS]=LDLIBS [CLUSTER]=SITE
  [MEM]=MEMORY [RAM]=MEMORY [CORES]=CPUS [THREADS]=CPUS [CPUS_PER_TASK]=CPUS [OMP_NUM_THREADS]=CPUS
)

# likely_name NAME CANDIDATE...
likely_name() { echo "${OTHER_NAMES[${1^^}]-$(text_query closest "$@")}"; }

adds_up() { [[ $1 == DIRECTIVE || $1 == DETECT ]]; }
is_kind() { [[ ${setting_kind[$1]-} == "$2" ]]; }
is_typed() { [[ ${origin[$1]-} == 'the command line' ]]; }
is_given() { [[ ${origin[$1]} != 'the default' ]]; }
default_of() { printf '%s\n' "${setting_default[$1]}"; }

# typed_value KEY: prints only what the command line gave, also of a setting that adds up.
typed_value() { printf '%s\n' "${typed_words[@]}" | sed -n "s/^$1=//p"; }

# require_known_setting KEY WHERE [OTHER_NAME...]
require_known_setting() {
  [[ -z ${setting_kind[$1]-} ]] || return 0
  local meant
  meant=$(likely_name "$1" "${setting_names[@]}" "${@:3}")
  die "$2: there is no setting called $1" "${meant:+Did you mean $meant? }make help lists the settings."
}

# setting_fault KIND KEY PROBLEM ADVICE...
setting_fault() { die_of "$1" "${origin[$2]}: $2 = ${setting[$2]//[[:cntrl:]]/ } $3" "${@:4}"; }
setting_error() { setting_fault '' "$@"; }

# read_typed_settings KEY=value... [-- WORD...]
read_typed_settings() {
  local word count=0
  for word; do
    count=$((count + 1))
    if [[ $word == -- ]]; then last_words=("${@:count+1}") && break; fi
    [[ $word =~ ^[A-Za-z0-9_.-]+= ]] || die "the command line: expected KEY=value, but found: $word"
    if [[ " ${OPTIONS[*]} " == *" ${word%%=*} "* ]]; then
      option[${word%%=*}]=${word#*=}
    else
      require_known_setting "${word%%=*}" 'the command line' "${OPTIONS[@]}"
      typed_words+=("$word")
    fi
  done
}

# set_setting KEY VALUE [ORIGIN]: a value of the kit's own making, taken as it is.
set_setting() { setting[$1]=$2 origin[$1]=${3-${origin[$1]}}; }

# reset_settings [KEY...]: by default, all.
reset_settings() {
  local key
  (($# > 0)) || set -- "${setting_names[@]}"
  for key; do set_setting "$key" "${setting_default[$key]}" 'the default'; done
}

# assign KEY VALUE ORIGIN: a user's value. Those of a setting that adds up are kept one to a line.
assign() {
  local earlier=${setting[$1]-}
  set_setting "$@"
  if [[ -n $2 ]]; then
    check_setting "$1"
    if adds_up "$1" && [[ -n $earlier ]]; then setting[$1]=$earlier$'\n'${setting[$1]}; fi
  elif [[ $1 != @(MINUTES|NVCCFLAGS|HOST_FLAGS) ]]; then
    # The kit cannot do without the others that have a default.
    setting[$1]=${setting_default[$1]}
  fi
}

# shown PATH: as it is written from the project folder.
shown() { printf '%s\n' "${1#"$project_dir"/}"; }
