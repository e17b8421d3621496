# Turns CPUS and MEMORY into directives. A scheduler may refuse two requests for the same thing.
# So where the site or the user also has a directive for it, a "rival", only one of them is kept.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# rivals_of KEY DIRECTIVES: prints the directives that ask for the same thing as the setting.
rivals_of() {
  local key=$1 directives=$2 pattern
  pattern=$(scheduler_says "asks-$key")
  if [[ -z $pattern ]]; then return; fi
  grep -E -e "(^|[[:blank:]])($pattern)" <<<"$directives" || true
}

# True for a directive such as --mem=4G, which can be dropped without losing another option.
has_one_option() {
  local prefix='(#[A-Z]+[[:blank:]]+)?' name='-[^[:blank:],:]+'
  local value='([[:blank:]]+[^[:blank:],:-]+)?' comment='[[:blank:]]*(#.*)?'
  [[ $1 =~ ^$prefix$name$value$comment$ ]]
}

# warn_if_users KEY TEXT [ADVICE]: the site's own settings are left out without a word.
warn_if_users() { if is_set_by_user "$1"; then warn_once "${@:2}"; fi; }

# should_request KEY TEMPLATE_DIRECTIVES: true if the job is to ask for CPUS or MEMORY.
# The setting beats only a rival that comes from a lower layer.
should_request() {
  local key=$1 in_template=$2 rival lower all_directives
  [[ -n ${setting[$key]} ]] || return 1
  if [[ $key == MEMORY ]] && is_given MEMORY_REQUEST && [[ ${setting[MEMORY_REQUEST]} != -* ]]; then
    warn_if_users MEMORY \
      "MEMORY (${origin[MEMORY]}) is left out: site ${setting[SITE]} takes no request for memory"
    return 1
  fi
  lower=$(overruled_directives "$key")
  if is_set_by_user "$key"; then lower+=$'\n'$in_template; fi
  all_directives=$in_template$'\n'${setting[DIRECTIVE]}$'\n'${setting[GPU_REQUEST]}
  while IFS= read -r rival; do
    if [[ $'\n'$lower$'\n' != *$'\n'"$rival"$'\n'* ]]; then
      warn_if_users "$key" \
        "$key = ${setting[$key]} (${origin[$key]}) is left out, because of the directive:  $rival" \
        "To use $key, remove that directive."
      return 1
    elif ! has_one_option "$rival"; then
      is_set_by_user "$key" || return 1
      setting_error "$key" "conflicts with this directive:  $rival" \
        "Put each of the directive's options on its own line, so that $key can replace one option."
    fi
  done < <(rivals_of "$key" "$all_directives")
}

# without_rivals KEY DIRECTIVES TEXT: prints the text without the rivals among those directives.
without_rivals() {
  local key=$1 directives=$2 text=$3 rivals
  rivals=$(rivals_of "$key" "$directives")
  if [[ -z $rivals ]]; then
    printf '%s\n' "$text"
  else
    grep -vxF -e "$rivals" <<<"$text" || true
  fi
}

# memory_request CORES_OF_A_TASK: prints the site's words for MEMORY, or else the scheduler's.
memory_request() {
  local cores=$(($1 * tasks_per_node)) words megabytes
  words=${setting[MEMORY_REQUEST]:-$(scheduler_says request-MEMORY)}
  megabytes=$(in_megabytes "${setting[MEMORY]}")
  words=${words//@MEMORY@/${setting[MEMORY]}}
  words=${words//@MEMORY_MB@/$megabytes}
  printf '%s\n' "${words//@MEMORY_PER_CPU_MB@/$(((megabytes + cores - 1) / cores))}"
}

# cores_in DIRECTIVES: prints how many cores they ask for, for each task.
cores_in() {
  local directives=$1 pattern cores=1
  pattern=$(scheduler_says asks-CPUS)
  if [[ -n $pattern && $directives =~ (^|[[:space:]])($pattern)[0-9]* ]]; then
    if [[ ${BASH_REMATCH[0]} =~ [1-9][0-9]*$ ]]; then cores=${BASH_REMATCH[0]}; fi
  fi
  echo "$cores"
}

# Notes what the rendered template asks for, for the report of what the job used.
record_resources_asked() {
  local cores=${setting[CPUS]}
  record MINUTES_ASKED "${setting[MINUTES]}"
  if [[ ${placeholder[MEMORY_REQUEST]} == -* ]]; then record MEMORY_ASKED "${setting[MEMORY]}"; fi
  if [[ -z ${placeholder[CPUS]} && ${setting[SCHEDULER]} != local ]]; then
    cores=$(cores_in "$template"$'\n'"${placeholder[DIRECTIVE]}")
  fi
  if [[ -n $cores ]]; then record CORES_ASKED $((cores * tasks_per_node)); fi
  record GPUS_ASKED "${setting[GPUS]}"
}
