# Words CPUS and MEMORY for the scheduler. It may refuse two such requests, so where a directive makes one too, only one stands.

# rivals_of KEY LINES: prints those of the directives that ask for the same thing.
rivals_of() {
  local pattern
  pattern=$(scheduler_says "asks-$1")
  [[ -z $pattern ]] || grep -E -e "(^|[[:blank:]])($pattern)" <<<"$2" || true
}

# request_stands KEY TEMPLATE_DIRECTIVES: true if the job is to ask for it. It overrules only a directive of a lower layer.
request_stands() {
  local rival lower
  [[ -n ${setting[$1]} ]] || return 1
  if [[ $1 == MEMORY ]] && is_given MEMORY_REQUEST && [[ ${setting[MEMORY_REQUEST]} != -* ]]; then
    ! is_users_own MEMORY || warn_once "MEMORY (${origin[MEMORY]}) is left out: site ${setting[SITE]} takes no request for memory"
    return 1
  fi
  lower=$(overruled_directives "$1")
  if is_users_own "$1"; then lower+=$'\n'$2; fi
  while IFS= read -r rival; do
    if [[ $'\n'$lower$'\n' != *$'\n'"$rival"$'\n'* ]]; then
      ! is_users_own "$1" || warn_once "$1 = ${setting[$1]} (${origin[$1]}) is left out, since this directive stands:  $rival" \
        "To use $1, take that out."
      return 1
    elif [[ ! $rival =~ ^(#[A-Z]+[[:blank:]]+)?-[^[:blank:],:]+([[:blank:]]+[^[:blank:],:-]+)?[[:blank:]]*(#.*)?$ ]]; then
      # Its other options must not be lost with it.
      is_users_own "$1" || return 1
      setting_error "$1" "cannot stand beside the directive:  $rival" 'Give each of its options a line of its own.'
    fi
  done < <(rivals_of "$1" "$2"$'\n'"${setting[DIRECTIVE]}"$'\n'"${setting[GPU_REQUEST]}")
}

# without_rivals KEY DIRECTIVES TEXT: prints the text, less those lines.
without_rivals() {
  local rivals
  rivals=$(rivals_of "$1" "$2")
  if [[ -z $rivals ]]; then printf '%s\n' "$3"; else grep -vxF -e "$rivals" <<<"$3" || true; fi
}

# memory_request CORES_OF_A_TASK: the site's words for MEMORY, or else the scheduler's.
memory_request() {
  local words=${setting[MEMORY_REQUEST]:-$(scheduler_says request-MEMORY)} megabytes cores=$(($1 * setting[GPUS]))
  megabytes=$(in_megabytes "${setting[MEMORY]}")
  words=${words//@MEMORY@/${setting[MEMORY]}} words=${words//@MEMORY_MB@/$megabytes}
  printf '%s\n' "${words//@MEMORY_PER_CPU_MB@/$(((megabytes + cores - 1) / cores))}"
}

# cores_in DIRECTIVES: how many they ask for, for each task.
cores_in() {
  local pattern
  pattern="(^|[[:space:]])($(scheduler_says asks-CPUS))([0-9]*)"
  if [[ $pattern != *'()'* && $1 =~ $pattern && ${BASH_REMATCH[0]} =~ [1-9][0-9]*$ ]]; then echo "${BASH_REMATCH[0]}"; else echo 1; fi
}
