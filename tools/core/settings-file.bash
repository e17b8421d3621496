# Reads a file of `KEY = value` lines as data, however an editor or a habit has dressed it.

MAX_SETTING_BYTES=8192

# each_setting FILE FUNCTION: calls FUNCTION KEY VALUE FILE:LINE for each setting in the file.
each_setting() {
  local text lines line number=0 key value where
  local assignment='^[[:blank:]]*(export[[:blank:]]+)?([A-Za-z][A-Za-z0-9_-]*)[[:blank:]]*=(.*)$'
  local comment='^([[:blank:]]|'$'\xc2\xa0'')*(#|$)'
  local -A first_line=()
  text=$(read_text "$1") || exit
  mapfile -t lines <<<"$text"
  for line in "${lines[@]}"; do
    where=$1:$((++number))
    if [[ $line =~ $comment ]]; then continue; fi
    ((${#line} <= MAX_SETTING_BYTES)) || die "$where: this line is longer than the limit of 8 KB"
    # A no-break space comes with text that was pasted from a web page.
    [[ ${line//$'\xc2\xa0'/ } =~ $assignment ]] ||
      die "$where: expected KEY = value, but found: ${line//[[:cntrl:]]/ }" \
        'Write a setting as in  QUEUE = gpu  and start a comment with #.'
    key=${BASH_REMATCH[2]^^} value=${BASH_REMATCH[3]}
    require_known_setting "$key" "$where"
    [[ -z ${first_line[$key]-} ]] || adds_up "$key" ||
      die "$where: $key is already set on line ${first_line[$key]}" 'Keep the line that you mean, and remove the other.'
    first_line[$key]=$number
    if [[ $value =~ ^[[:blank:]]*#[A-Z]+[[:blank:]]+(--?[A-Za-z].*) ]]; then
      ! is_kind "$key" options || die "$where: # starts a comment, so this would clear $key" "You probably mean:  $key = ${BASH_REMATCH[1]}"
      warn "$where: # starts a comment, so this clears $key"
    fi
    if [[ $value == *[\#\"\']* ]]; then value=$(value_in_file "$key" "$value"); else read -r value <<<"$value"; fi
    "$2" "$key" "$value" "$where"
  done
}

# value_in_file KEY TEXT: prints the value that this text after the = gives.
value_in_file() { if [[ $1 == ARGS ]]; then text_query quoted-value "$2"; else text_query value "$2"; fi; }
