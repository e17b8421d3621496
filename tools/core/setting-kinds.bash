# Checks a setting's value against its kind in settings.tsv. Each check takes the setting's name.
# It stops at a bad value, and rewrites a good value in its usual spelling.
source "${BASH_SOURCE[0]%/*}/shared.bash"

declare -A MEGABYTES_PER=([M]=1 [G]=1024 [T]=1048576)

check_setting() {
  local key=$1 value=${setting[$1]}
  if [[ ${value//$'\t'/} == *[[:cntrl:]]* ]]; then
    setting_error "$key" 'has a line break or a control character'
  fi
  # A drafted site file has a ? for each open question. A higher layer may still answer it.
  if [[ -z $value || $value == '?' ]]; then return; fi
  # Arguments that are typed on the command line may be any text.
  if [[ $key != ARGS ]] || ! is_typed ARGS; then check_typography "$key"; fi
  case ${setting_kind[$key]} in
    text | code) ;;
    name) check_name "$key" ;;
    scheduler) set_setting "$key" "${value,,}" ;;
    device) check_choice "$key" gpu cpu auto ;;
    yes-no) check_choice "$key" yes no ;;
    count) check_count "$key" ;;
    number) check_number "$key" ;;
    minutes) check_minutes "$key" ;;
    size) check_size "$key" ;;
    tasks) check_tasks "$key" ;;
    archs) check_archs "$key" ;;
    words) check_words "$key" ;;
    options) check_options "$key" ;;
    path) check_unexpanded_path "$key" ;;
    detect) check_detect_rule "$key" ;;
    version) check_form "$key" '^[0-9]+\.[0-9]+$' 'is not a version such as 12.4' ;;
    folders)
      check_form "$key" '^(/[^ ]* *)+$' 'is not a list of absolute paths, such as /scratch /project'
      ;;
    *) die "tools/core/settings.tsv: $key has the unknown kind ${setting_kind[$key]}" ;;
  esac
}

# check_form KEY REGEX PROBLEM [ADVICE...]
check_form() {
  local key=$1 form=$2
  [[ ${setting[$key]} =~ $form ]] || setting_error "$key" "${@:3}"
}

check_name() {
  check_form "$1" "$PLAIN_NAME" 'is not a plain name' \
    'Use only letters, digits and these characters: _ . + -'
}

check_detect_rule() {
  check_form "$1" '^(env +[A-Za-z_][A-Za-z0-9_]*=.*|(host|cluster) +[^ ].*)$' \
    'must have one of these forms: env VARIABLE=value, host GLOB, cluster NAME'
}

check_words() {
  local key=$1
  if ! text_query words "${setting[$key]}" >/dev/null; then
    setting_error "$key" 'leaves a quote open' \
      "Add the closing quote. If the quote is a part of the text, write \\' or \\\"."
  fi
}

check_unexpanded_path() {
  local key=$1 value=${setting[$1]}
  if [[ $value == '~'* ]]; then
    setting_error "$key" 'has a ~, which is not expanded' \
      "You probably mean:  $key = ${HOME-}${value:1}"
  elif [[ $value == \$?(\{)[A-Z]* ]]; then
    warn_once "$key = $value is not expanded, so it names a folder with a \$ in its name" \
      'Write the whole path.'
  fi
}

# Word processors and web pages turn -- into a dash, and straight quotes into curly ones.
check_typography() {
  local key=$1 value=${setting[$1]} plain found='typographic quotes'
  local dash=$'@(\xe2\x80[\x90-\x94]|\xe2\x88\x92)'
  local double_quote=$'\xe2\x80[\x9c\x9d]' single_quote=$'\xe2\x80[\x98\x99]'
  if [[ $value != *$'\xe2'* ]]; then return; fi
  plain=${value//$dash/-}
  if [[ $plain != "$value" ]]; then found='a typographic dash'; fi
  # A dash before a long option was two hyphens.
  if [[ $value != -* && $plain =~ ^-[a-z][a-z-]+(=|$) ]]; then plain=-$plain; fi
  plain=${plain//$double_quote/\"}
  plain=${plain//$single_quote/\'}
  if [[ $plain != "$value" ]]; then
    setting_fault non-ascii-in-directive "$key" "has $found" "You probably mean:  $key = $plain"
  fi
}

# check_choice KEY CHOICE...
check_choice() {
  local key=$1 choice
  for choice in "${@:2}"; do
    if [[ ${setting[$key],,} == "$choice" ]]; then
      set_setting "$key" "$choice"
      return
    fi
  done
  setting_error "$key" "is not one of: ${*:2}"
}

COUNT_FORM='^0*[1-9][0-9]{0,6}$'
NOT_A_COUNT='is not a whole number from 1 to 9999999'

# check_count KEY [ADVICE]
check_count() {
  local key=$1
  check_form "$key" "$COUNT_FORM" "$NOT_A_COUNT" "${@:2}"
  set_setting "$key" $((10#${setting[$key]}))
}

check_number() {
  local key=$1
  check_form "$key" '^0*[0-9]{1,7}$' 'is not a whole number from 0 to 9999999'
  set_setting "$key" $((10#${setting[$key]}))
}

check_minutes() {
  local key=$1 value=${setting[$1]} as_slurm as_lsf
  if [[ $value == *[-:]* ]] && as_slurm=$(text_query minutes "$value" M:S); then
    if as_lsf=$(text_query minutes "$value" H:M); then
      setting_error "$key" \
        'is ambiguous: Slurm reads it as minutes and seconds, LSF as hours and minutes' \
        "Write $key = $as_slurm or $key = $as_lsf."
    fi
    setting_error "$key" 'is not a number of minutes' "You probably mean:  $key = $as_slurm"
  fi
  check_count "$key" "Give the time in minutes, with no unit: two hours is  $key = 120"
}

# Takes 16G, 16 GB, 1.5g or 500MiB. As for the schedulers, a G is 1024M.
check_size() {
  local key=$1 value=${setting[$1]} whole decimals unit thousandths
  # A size such as 16G is already in its usual spelling.
  if [[ $value == [1-9]?([0-9])G ]]; then return; fi
  if [[ $value =~ ^[0-9.]+$ ]]; then
    setting_error "$key" 'has no unit, and different schedulers assume different units' \
      "Write $key = ${value}G or $key = ${value}M."
  fi
  if [[ ! ${value^^} =~ ^([0-9]{1,7})(\.([0-9]{1,3}))?\ *([MGT])(I?B)?$ ]]; then
    setting_error "$key" 'is not a size such as 500M or 16G'
  fi
  whole=${BASH_REMATCH[1]} decimals=${BASH_REMATCH[3]}000 unit=${BASH_REMATCH[4]}
  thousandths=$((10#$whole${decimals:0:3} * ${MEGABYTES_PER[$unit]}))
  # To Slurm, a size of 0 would mean all that the node has.
  ((thousandths > 0)) || setting_error "$key" 'must be more than zero'
  set_setting "$key" "$(as_size $(((thousandths + 999) / 1000)))"
}

# as_size MEGABYTES: prints a size such as 500M or 16G.
as_size() {
  local megabytes=$1
  if ((megabytes % 1024 == 0)); then echo "$((megabytes / 1024))G"; else echo "${megabytes}M"; fi
}

# in_megabytes SIZE: the reverse of as_size. An empty size is 0.
in_megabytes() {
  local size=${1:-0M}
  echo $((${size%?} * ${MEGABYTES_PER[${size: -1}]}))
}

# Takes a count, or ranges such as 0-9, 0-90:10 and 3,7. Either may end in %MOST_AT_ONCE.
check_tasks() {
  local key=$1 value=${setting[$1]} tasks limit
  local advice='Give a count, as in ARRAY = 10, or task numbers in rising order, as in 0-9 or 3,7.'
  advice+=' To run at most two tasks at once:  ARRAY = 0-9%2'
  tasks=${value%%%*}
  limit=${value:${#tasks}}
  if [[ -z $tasks || ! $limit =~ ^(%[1-9][0-9]{0,6})?$ ]]; then
    setting_error "$key" 'is not a set of tasks' "$advice"
  elif [[ $tasks == *[0-9][-,]* ]]; then
    are_rising_ranges "$tasks" || setting_error "$key" 'is not a set of tasks' "$advice"
  elif [[ $tasks =~ $COUNT_FORM ]]; then
    set_setting "$key" "$((10#$tasks))$limit"
  else
    setting_error "$key" "$NOT_A_COUNT" "$advice"
  fi
}

are_rising_ranges() {
  local list=$1 range ranges first last previous=-1 number='(0|[1-9][0-9]{0,6})'
  [[ $list != *, ]] || return 1
  IFS=, read -ra ranges <<<"$list"
  for range in "${ranges[@]}"; do
    [[ $range =~ ^$number(-$number(:[1-9][0-9]{0,6})?)?$ ]] || return 1
    first=${BASH_REMATCH[1]}
    last=${BASH_REMATCH[3]:-$first}
    ((previous < first && first <= last)) || return 1
    previous=$last
  done
}

# Takes 80 90, and also 8.0;9.0 or sm_80,sm_90, as other build systems write them.
check_archs() {
  local key=$1 value=${setting[$1],,} word words archs=()
  if [[ $value == native ]]; then
    set_setting "$key" native
    return
  fi
  read -ra words <<<"${value//[,;]/ }"
  for word in "${words[@]}"; do
    if [[ ! ${word/./} =~ ^(sm_?|compute_)?([1-9][0-9]{1,2}[af]?)$ ]]; then
      setting_error "$key" 'is not a list of compute capabilities' \
        'For example, to build for an A100 and an H100, write:  CUDA_ARCHS = 80 90'
    fi
    archs+=("${BASH_REMATCH[2]}")
  done
  set_setting "$key" "${archs[*]}"
}

check_options() {
  local key=$1 value=${setting[$1]} placeholders='GPUS TOTAL_GPUS'
  case $key in
    MEMORY_REQUEST)
      if [[ ${value,,} == none ]]; then
        set_setting "$key" none
        return
      fi
      placeholders='MEMORY MEMORY_MB MEMORY_PER_CPU_MB'
      check_form "$key" '@.*@' 'has no placeholder for the size' \
        'Write it as in  --mem=@MEMORY@  or write  none'
      ;;
    ACCOUNT_REQUEST)
      placeholders=ACCOUNT
      check_form "$key" '@.*@' 'has no placeholder for the account' 'Write it as in  -P @ACCOUNT@'
      ;;
  esac
  check_form "$key" '^-' 'is not a scheduler option' \
    'Write only the option, starting with its dash.'
  local known="@@(${placeholders// /|})@"
  if [[ ${value//$known/} =~ $PLACEHOLDER ]]; then
    setting_error "$key" "has the unknown placeholder ${BASH_REMATCH[0]}" \
      "$key may use only @${placeholders// /@ and @}@."
  fi
}
