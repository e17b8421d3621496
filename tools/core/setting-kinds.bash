# What each kind of setting in settings.tsv accepts.

# check_setting KEY: refuses a bad value, and puts a good one in its usual spelling.
check_setting() {
  local key=$1 value=${setting[$1]}
  [[ ${value//$'\t'/} != *[[:cntrl:]]* ]] || setting_error "$key" 'has a line break or a control character'
  # A drafted site's question, which a higher layer may yet answer.
  if [[ $value == '?' ]]; then return; fi
  if [[ $value == *$'\xe2'* ]] && ! { [[ $key == ARGS ]] && is_typed ARGS; }; then check_typography; fi
  case ${setting_kind[$key]} in
    name) [[ $value =~ $PLAIN_NAME ]] || setting_error "$key" 'is not a plain name' 'Use letters, digits and _ . + - alone.' ;;
    scheduler) value=${value,,} ;;
    device) choose_from gpu cpu auto ;;
    yes-no) choose_from yes no ;;
    count) check_count ;;
    minutes) check_minutes ;;
    archs) check_archs ;;
    version) [[ $value =~ ^[0-9]+\.[0-9]+$ ]] || setting_error "$key" 'is not a version such as 12.4' ;;
    words) text_query words "$value" >/dev/null || setting_error "$key" 'leaves a quote open' "Close it, or write \\' or \\\"." ;;
    options) check_options ;;
    path) [[ $value != '~'* ]] || setting_error "$key" 'has a ~, which is not expanded' "You probably mean:  $key = ${HOME-}${value:1}" ;;
    detect)
      [[ $value =~ ^(env\ +[A-Za-z_][A-Za-z0-9_]*=.*|(host|cluster)\ +[^\ ].*)$ ]] ||
        setting_error "$key" 'is none of: env VARIABLE=value, host GLOB, cluster NAME'
      ;;
  esac
  setting[$key]=$value
}

# Word processors and web pages turn -- into a dash, and straight quotes into curly ones.
check_typography() {
  local plain=${value//@($'\xe2\x80'[$'\x90'-$'\x94']|$'\xe2\x88\x92')/-} what='a typographic dash'
  [[ $plain != "$value" ]] || what='typographic quotes'
  if [[ $value != -* && $plain =~ ^-[a-z][a-z-]+(=|$) ]]; then plain=-$plain; fi
  plain=${plain//$'\xe2\x80'[$'\x9c\x9d']/\"} plain=${plain//$'\xe2\x80'[$'\x98\x99']/\'}
  [[ $plain == "$value" ]] || setting_fault non-ascii-in-directive "$key" "has $what" "You probably mean:  $key = $plain"
}

choose_from() {
  value=${value,,}
  [[ $value != *' '* && " $* " == *" $value "* ]] || setting_error "$key" "is not one of: $*"
}

check_count() {
  [[ $value =~ ^0*([1-9][0-9]{0,6})$ ]] || setting_error "$key" 'is not a whole number from 1 to 9999999' "$@"
  value=${BASH_REMATCH[1]}
}

check_minutes() {
  local short long
  if [[ $value == *[-:]* ]] && short=$(text_query minutes "$value" M:S); then
    long=$(text_query minutes "$value" H:M) || setting_error "$key" 'is not a number of minutes' "You probably mean:  MINUTES = $short"
    setting_error "$key" 'is ambiguous: Slurm reads it as minutes and seconds, LSF as hours and minutes' \
      "Write MINUTES = $short or MINUTES = $long."
  fi
  check_count 'Give the time in minutes, with no unit: two hours is  MINUTES = 120'
}

# Takes 80 90, and also 8.0;9.0 or sm_80,sm_90, as other build systems write them.
check_archs() {
  local arch archs
  value=${value,,}
  if [[ $value == native ]]; then return; fi
  read -ra archs <<<"${value//[,;]/ }"
  value=''
  for arch in "${archs[@]}"; do
    [[ ${arch/./} =~ ^(sm_?|compute_)?([1-9][0-9]{1,2}[af]?)$ ]] ||
      setting_error "$key" 'is not a list of compute capabilities' 'An A100 and an H100 are  CUDA_ARCHS = 80 90'
    value+=${value:+ }${BASH_REMATCH[2]}
  done
}

check_options() {
  [[ $value == -* ]] || setting_error "$key" 'is not a scheduler option' 'Write the option alone, starting with its dash.'
  local rest=${value//@GPUS@/}
  [[ ! ${rest//@TOTAL_GPUS@/} =~ $PLACEHOLDER ]] ||
    setting_error "$key" "has the unknown placeholder ${BASH_REMATCH[0]}" 'It may use @GPUS@ and @TOTAL_GPUS@.'
}
