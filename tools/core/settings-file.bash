# Parses settings files and the command line into entries. Each file is parsed once, as data.
source "${BASH_SOURCE[0]%/*}/shared.bash"

MAX_SETTING_BYTES=8192

# An entry is one KEY = value. These arrays are indexed by the entry's number.
# Its heading is KEY=name, KEY>count or empty. Its value is as it was written until check_entry has run.
entry_key=() entry_value=() entry_origin=() entry_heading=() entry_is_checked=()
# By a file's path, or by $COMMAND_LINE: the numbers of its entries.
declare -A entries_of=()
# Each heading that has been read, as  KEY=name FILE:LINE  or  KEY>count FILE:LINE
headings_read=()

# add_entry SOURCE KEY VALUE ORIGIN [HEADING]
add_entry() {
  local source=$1
  entries_of[$source]+=" ${#entry_key[@]}"
  entry_key+=("$2")
  entry_value+=("$3")
  entry_origin+=("$4")
  entry_heading+=("${5-}")
}

# read_typed_settings [KEY=value...] [-- WORD...]
read_typed_settings() {
  local key
  while (($# > 0)); do
    if [[ $1 == -- ]]; then
      last_words=("${@:2}")
      return
    fi
    [[ $1 =~ ^[A-Za-z0-9_.-]+= ]] || die "$COMMAND_LINE: expected KEY=value, but found: $1"
    key=${1%%=*}
    if is_option "$key"; then
      option[$key]=${1#*=}
    else
      require_known_setting "$key" "$COMMAND_LINE" "${!COMMANDS_FOR_OPTION[@]}"
      add_entry "$COMMAND_LINE" "$key" "${1#*=}" "$COMMAND_LINE"
    fi
    shift
  done
}

# typed_value KEY: prints each value that the command line gives the key.
typed_value() {
  local key=$1 entry
  for entry in ${entries_of[$COMMAND_LINE]-}; do
    if [[ ${entry_key[entry]} == "$key" ]]; then printf '%s\n' "${entry_value[entry]}"; fi
  done
}

# Bash compiles a regular expression each time, so the usual cases are tried first.
is_comment_or_blank() {
  case $1 in
    '' | '#'*) true ;;
    [A-Z]*) false ;;
    *) [[ $1 =~ ^([[:blank:]]|$NO_BREAK_SPACE)*(#|$) ]] ;;
  esac
}

# read_settings_file FILE: does nothing if the file has been read, or does not exist.
read_settings_file() {
  local file=$1 lines line number=0 where heading='' key
  local -A line_of=()
  if [[ -n ${entries_of[$file]+read} || ! -e $file ]]; then return; fi
  load_text "$file"
  entries_of[$file]=''
  mapfile -t lines <<<"$loaded_text"
  for line in "${lines[@]}"; do
    number=$((number + 1))
    where=$file:$number
    if is_comment_or_blank "$line"; then continue; fi
    ((${#line} <= MAX_SETTING_BYTES)) || die "$where: this line is longer than the limit of 8 KB"
    # A no-break space comes with text that was pasted from a web page.
    line=${line//$NO_BREAK_SPACE/ }
    if [[ $line == *\[* && $line =~ ^[[:blank:]]*\[ ]]; then
      parse_heading "$line" "$where"
      # The entries below need the heading without its place.
      read -r heading _ <<<"${headings_read[${#headings_read[@]} - 1]}"
      continue
    fi
    parse_assignment "$line" "$where" "$heading"
    key=${entry_key[${#entry_key[@]} - 1]}
    if [[ -n ${line_of["$key $heading"]-} ]] && ! adds_up "$key"; then
      die "$where: $key is already set on line ${line_of["$key $heading"]}" \
        'Keep the line that you mean, and remove the other.'
    fi
    line_of["$key $heading"]=$number
  done
}

# For a file that another command has changed.
forget_settings_file() { unset "entries_of[$1]"; }

# parse_assignment LINE FILE:NUMBER HEADING: adds the line's entry.
parse_assignment() {
  local line=$1 where=$2 heading=$3 key value
  local form='^[[:blank:]]*(export[[:blank:]]+)?([A-Za-z][A-Za-z0-9_-]*)[[:blank:]]*=(.*)$'
  if [[ ! $line =~ $form ]]; then
    die "$where: expected KEY = value, but found: ${line//[[:cntrl:]]/ }" \
      'Write a setting as in  QUEUE = gpu  and start a comment with #.'
  fi
  key=${BASH_REMATCH[2]^^} value=${BASH_REMATCH[3]}
  require_known_setting "$key" "$where"
  if [[ -n $heading && $key == @(SITE|DETECT|SCHEDULER) ]]; then
    die "$where: $key cannot be set under the heading [${heading/=/ = }]" \
      'Move it above the first heading.'
  fi
  check_directive_as_value "$key" "$value" "$where"
  if [[ $value == *[\"\']* && $value == @(*#*|*([[:blank:]])[\"\']*) ]]; then
    value=$(value_in_file "$key" "$value")
  else
    read -r value <<<"${value%%[[:blank:]]#*}"
  fi
  add_entry "${where%:*}" "$key" "$value" "$where" "$heading"
}

# value_in_file KEY TEXT: prints the value that this text after the = gives.
value_in_file() {
  local key=$1 text=$2
  if [[ $key == ARGS ]]; then text_query quoted-value "$text"; else text_query value "$text"; fi
}

# A whole line that is pasted from a job script starts with a #, and so would be a comment.
check_directive_as_value() {
  local key=$1 value=$2 where=$3
  if [[ ! $value =~ ^[[:blank:]]*#[A-Z]+[[:blank:]]+(--?[A-Za-z].*) ]]; then return; fi
  if is_kind "$key" options; then
    die "$where: # starts a comment, so this would clear $key" \
      "You probably mean:  $key = ${BASH_REMATCH[1]}"
  fi
  warn "$where: # starts a comment, so this clears $key"
}

# parse_heading LINE FILE:NUMBER: adds the heading to `headings_read`.
parse_heading() {
  local line=$1 where=$2 key name
  local form='^[[:blank:]]*\[[[:blank:]]*([A-Za-z_]+)[[:blank:]]*=([^]]*)\][[:blank:]]*(#.*)?$'
  local size_form='^\[(NODES|GPUS|CPUS)>(0|[1-9][0-9]{0,6})\](#.*)?$' compact=${1//[[:blank:]]/}
  if [[ ${compact^^} =~ $size_form ]]; then
    headings_read+=("${BASH_REMATCH[1]}>${BASH_REMATCH[2]} $where")
    return
  fi
  if [[ ! $line =~ $form ]]; then
    die "$where: expected a heading, but found: ${line//[[:cntrl:]]/ }" \
      'Write it as in  [PROG = matmul],  [QUEUE = h100]  or  [NODES > 1]'
  fi
  key=${BASH_REMATCH[1]^^}
  read -r name <<<"${BASH_REMATCH[2]}"
  if [[ $key != @(PROG|QUEUE|SITE) ]]; then
    die "$where: a heading with = must name PROG, QUEUE or SITE, and not $key" \
      'A heading can also compare NODES, GPUS or CPUS with a number, as in  [NODES > 1]'
  fi
  if [[ $name == [\"\']* ]]; then name=$(text_query value "$name"); fi
  if [[ ! $name =~ ^[A-Za-z0-9_.+,@:/-]*$ || ($key != QUEUE && $name == @(*[,/]*|*.cu)) ]]; then
    die "$where: a heading takes one plain name, and not: ${name//[[:cntrl:]]/ }" \
      "Give each program or queue its own heading. Write a program's name without .cu or a folder."
  fi
  headings_read+=("$key=$name $where")
}

# check_entry NUMBER: checks its value, and rewrites it in the usual spelling.
check_entry() {
  local entry=$1 key=${entry_key[$1]}
  if [[ -n ${entry_is_checked[entry]-} ]]; then return; fi
  # The checks work on the setting itself, so put that back afterwards.
  local old_value=${setting[$key]-} old_origin=${origin[$key]-}
  set_setting "$key" "${entry_value[entry]}" "${entry_origin[entry]}"
  check_setting "$key"
  entry_value[entry]=${setting[$key]}
  entry_is_checked[entry]=yes
  set_setting "$key" "$old_value" "$old_origin"
}

# select_values FILE KEY: checks the values that a parsed file gives the key, and puts them in
# `selected_values`.
select_values() {
  local file=$1 key=$2 entry
  selected_values=()
  for entry in ${entries_of[$file]-}; do
    if [[ ${entry_key[entry]} != "$key" ]]; then continue; fi
    check_entry "$entry"
    selected_values+=("${entry_value[entry]}")
  done
}

# each_entry SOURCE FUNCTION: checks each entry, and calls  FUNCTION KEY VALUE ORIGIN HEADING.
each_entry() {
  local source=$1 callback=$2 entry
  for entry in ${entries_of[$source]-}; do
    check_entry "$entry"
    "$callback" "${entry_key[entry]}" "${entry_value[entry]}" "${entry_origin[entry]}" \
      "${entry_heading[entry]}"
  done
}

# Prints each heading that has been read, as  KEY=name FILE:LINE
list_headings() { printf '%s\n' "${headings_read[@]}"; }
