# Reads a file of `KEY = value` lines as data, however an editor or a habit has dressed it.

MAX_SETTING_BYTES=8192

# each_setting FILE FUNCTION: calls FUNCTION KEY VALUE FILE:LINE HEADING for each setting in the file.
# HEADING is the KEY=value that it stands under, if any.
each_setting() {
  local text lines line number=0 key value where heading=''
  local assignment='^[[:blank:]]*(export[[:blank:]]+)?([A-Za-z][A-Za-z0-9_-]*)[[:blank:]]*=(.*)$'
  local comment='^([[:blank:]]|'$'\xc2\xa0'')*(#|$)'
  local -A first_line=()
  text=$(read_text "$1") || exit
  mapfile -t lines <<<"$text"
  for line in "${lines[@]}"; do
    where=$1:$((++number))
    if [[ $line =~ $comment ]]; then continue; fi
    ((${#line} <= MAX_SETTING_BYTES)) || die "$where: this line is longer than the limit of 8 KB"
    if [[ ${line//$'\xc2\xa0'/ } =~ ^[[:blank:]]*\[(.*) ]]; then
      heading=$(read_heading "${BASH_REMATCH[1]}" "$where") || exit
      continue
    fi
    # A no-break space comes with text that was pasted from a web page.
    [[ ${line//$'\xc2\xa0'/ } =~ $assignment ]] ||
      die "$where: expected KEY = value, but found: ${line//[[:cntrl:]]/ }" \
        'Write a setting as in  QUEUE = gpu  and start a comment with #.'
    key=${BASH_REMATCH[2]^^} value=${BASH_REMATCH[3]}
    require_known_setting "$key" "$where"
    [[ -z ${first_line["$key $heading"]-} ]] || adds_up "$key" ||
      die "$where: $key is already set on line ${first_line["$key $heading"]}" 'Keep the line that you mean, and remove the other.'
    first_line["$key $heading"]=$number
    if [[ $value =~ ^[[:blank:]]*#[A-Z]+[[:blank:]]+(--?[A-Za-z].*) ]]; then
      ! is_kind "$key" options || die "$where: # starts a comment, so this would clear $key" "You probably mean:  $key = ${BASH_REMATCH[1]}"
      warn "$where: # starts a comment, so this clears $key"
    fi
    if [[ $value == *[\#\"\']* ]]; then value=$(value_in_file "$key" "$value"); else read -r value <<<"$value"; fi
    "$2" "$key" "$value" "$where" "$heading"
  done
}

# read_heading TEXT WHERE: prints KEY=value. TEXT follows the opening bracket.
read_heading() {
  local key value form='^[[:blank:]]*([A-Za-z_]+)[[:blank:]]*=([^]]*)\][[:blank:]]*(#.*)?$'
  [[ $1 =~ $form ]] || die "$2: expected a heading, but found: [${1//[[:cntrl:]]/ }" 'Write it as in  [PROG = matmul]  or  [QUEUE = h100]'
  key=${BASH_REMATCH[1]^^}
  read -r value <<<"${BASH_REMATCH[2]}"
  [[ $key == @(PROG|QUEUE|SITE) ]] || die "$2: a heading names PROG, QUEUE or SITE, and not $key"
  if [[ $value == [\"\']* ]]; then value=$(value_in_file "$key" "$value"); fi
  [[ $value =~ ^[A-Za-z0-9_.+,@:/-]*$ && ($key == QUEUE || $value != @(*[,/]*|*.cu)) ]] ||
    die "$2: a heading takes one plain name, and not: ${value//[[:cntrl:]]/ }" 'Give each program, with no ending, or each queue a heading of its own.'
  echo "$key=$value"
}

# value_in_file KEY TEXT: prints the value that this text after the = gives.
value_in_file() { if [[ $1 == ARGS ]]; then text_query quoted-value "$2"; else text_query value "$2"; fi; }
