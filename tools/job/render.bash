# Fills in the loaded template. Each value is quoted for the place where it lands, so that a user's
# text stays text.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# render NAME [COMMAND [SETUP]]: prints a job script. SETUP holds lines to run after the modules.
# With no command, it is the program's script for jobs/. Call load_template first.
render() {
  local script
  script=$(set_program_placeholders "$@" && render_lines) || exit
  scheduler_join_directives "$script"
}

# The placeholders that differ from one program to the next.
PROGRAM_PLACEHOLDERS='@(PROG|COMMAND|MODULES|LOG|JOB_NAME|ARGS)'

# The template in pieces. An even piece is already rendered. An odd piece is a line of the template
# that has such a placeholder.
template_pieces=()

# Renders, once for all programs, the lines that are the same for them all.
split_template() {
  local text
  text=$(render_shared_lines) || exit
  IFS=$FIELD read -rd '' -a template_pieces <<<"$text" || true
}

render_shared_lines() {
  local line
  while IFS= read -r line; do
    # shellcheck disable=SC2053 # It is a pattern.
    if [[ $line == *@$PROGRAM_PLACEHOLDERS@* ]]; then
      printf %s "$FIELD$line$FIELD"
    else
      render_template_line "$line"
    fi
  done <<<"$template"
}

# It takes the arguments of render, and is meant for a subshell.
set_program_placeholders() {
  local name=$1 log=${placeholder[LOG]}
  placeholder[PROG]=$name
  if (($# > 1)); then
    placeholder[COMMAND]=$2
    add_setup_lines "${3-}"
  else
    placeholder[COMMAND]=$(program_command "$name")
    if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
      add_setup_lines "$(make_line "${placeholder[FOLDER]}" "$name")"
    fi
  fi
  if [[ -n ${placeholder[CPUS]} ]]; then
    add_setup_lines "$(lines_for_cores "${placeholder[COMMAND]}")"
  fi
  # Only the file's name counts, because a folder may be called @PROG@ too.
  if [[ ${log##*/} == @PROG@.* ]]; then placeholder[LOG]=${log%@PROG@*}$name${log##*@PROG@}; fi
  # LSF asks for an array in the job's name.
  placeholder[JOB_NAME]=$name
  if [[ -n ${setting[ARRAY]} ]]; then placeholder[JOB_NAME]+=[$(array_ranges)]$(array_limit); fi
  if [[ $name != "${setting[PROG]}" ]] || is_own_command; then
    placeholder[ARGS]=''
  elif ((${#last_words[@]} > 0)); then
    placeholder[ARGS]=${last_words[*]}
  else
    placeholder[ARGS]=${setting[ARGS]}
  fi
}

render_lines() {
  local piece
  for piece in "${!template_pieces[@]}"; do
    if ((piece % 2 == 0)); then
      printf %s "${template_pieces[piece]}"
    else
      render_template_line "${template_pieces[piece]}"
    fi
  done
}

# A directive with @DIRECTIVE@ in it is repeated for each of the setting's lines.
render_template_line() {
  local line=$1 directive directives=${placeholder[DIRECTIVE]}
  if [[ $line != '#'[A-Z]*@DIRECTIVE@* ]]; then
    render_line "$line"
    return
  fi
  while IFS= read -r directive; do
    placeholder[DIRECTIVE]=$directive
    render_line "$line"
  done <<<"$directives"
  placeholder[DIRECTIVE]=$directives
}

# render_line LINE: prints it filled in, unless an empty value leaves it nothing to say.
render_line() {
  local line=$1 rest=$1 place=shell rendered='' before='' text key value
  case $line in
    '#'+([A-Z])+([[:blank:]])[-@]*) place=directive ;;
    *([[:blank:]])'#'*) place=comment ;;
  esac
  while [[ $rest == *@*@* && $rest =~ $PLACEHOLDER ]]; do
    key=${BASH_REMATCH[1]}
    if [[ -z ${placeholder[$key]+known} ]]; then refuse_placeholder "$key"; fi
    text=${rest%%"@$key@"*}
    rest=${rest#*"@$key@"}
    # The template's own text so far tells which quotes are open.
    before+=$text
    value=${placeholder[$key]}
    if [[ -z $value ]]; then
      if [[ $place == directive || ${line//[[:blank:]]/} == "@$key@" ]]; then return; fi
    elif [[ $key == ARGS ]] || ! is_plain_word "$value"; then
      value=$("quote_for_$place" "$key" "$value" "$before") || exit
    fi
    rendered+=$text$value
    before+=x
  done
  printf '%s\n' "$rendered$rest"
}

refuse_placeholder() {
  local key=$1 path line meant
  path=$(template_path)
  line=$(read_text "$path" | grep -nF "@$key@" | sed -n '1s/:.*//p')
  meant=$(likely_name "$key" "${!placeholder[@]}")
  die "$path:$line: there is no placeholder @$key@" \
    "${meant:+Did you mean @$meant@? }docs/reference/templates.md lists the placeholders."
}

# Each quote_for_ function takes  KEY VALUE BEFORE,  and prints the value as it must stand after
# the text BEFORE.

quote_for_comment() { printf '%s\n' "${2//$'\n'/ }"; }

quote_for_directive() {
  local key=$1 value=${2//$'\n'/ } before=$3
  # These are already in the scheduler's own words.
  if [[ $key != @(GPU_REQUEST|MEMORY_REQUEST|DIRECTIVE) ]]; then
    value=$(scheduler_escape "$key" "$value") || exit
    case $(open_quote_in "$before") in
      '') value=\"$value\" ;;
      \') value=\'\"$value\"\' ;;
    esac
  fi
  printf '%s\n' "$value"
}

quote_for_shell() {
  local key=$1 value=$2 before=$3 indent=${3%%[![:blank:]]*} open
  if [[ $key == @(MODULES|COMMAND) ]] || is_kind "$key" code; then
    printf '%s\n' "${value//$'\n'/$'\n'$indent}"
    return
  fi
  open=$(open_quote_in "$before")
  if [[ $key == ARGS && -z $open ]]; then
    with_arguments
  else
    # Inside the template's quotes, close them before the value and open them again after it.
    printf '%s\n' "$open$(quote "$value")$open"
  fi
}

open_quote_in() { if [[ $1 == *[\"\']* ]]; then text_query open-quote "$1"; fi; }
