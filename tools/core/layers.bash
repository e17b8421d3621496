# Lays the settings files and the command line over each other, and judges their headings.

# One person's settings for all their projects.
PERSONAL_CONF=${XDG_CONFIG_HOME:-${HOME-}/.config}/cuda-kit/local.conf

# under[KEY=value]: the settings that stand under that heading. judged[KEY]: the value that headings are held against,
# which is assumed[KEY] where the kit has chosen it. overruled[KEY]: the DIRECTIVE lines from below that setting's layer.
declare -A under=() judged=() assumed=() overruled=()

assume() { assumed[$1]=$2; }

# has_heading KEY=value [SETTING_PATTERN]: true if that heading has any such setting under it.
has_heading() { [[ ${under[$1]-} == *" "@(${2-*})" "* ]]; }

overruled_directives() { printf '%s\n' "${overruled[$1]-}"; }

# The ARGS that a [PROG = name] heading gives. Any others are meant for one program, and may not suit this one.
headed_arguments() { printf '%s\n' "$arguments_under_heading"; }

# apply_line KEY VALUE ORIGIN [HEADING]
apply_line() {
  local heading=${4-}
  if [[ $layer != "${3%:*}$heading" ]]; then layer=${3%:*}$heading lower_directives=${setting[DIRECTIVE]}; fi
  if [[ -n $heading ]]; then
    [[ $1 != @(SITE|DETECT|SCHEDULER) ]] ||
      die "$3: $1 cannot stand under the heading [${heading/=/ = }]" 'Move it above the first heading.'
    under[$heading]+=" $1 "
    [[ ${judged[${heading%%=*}]-none yet} == "${heading#*=}" ]] || { check_unused "$@" && return; }
  fi
  assign "$1" "$2" "$3"
  overruled[$1]=$lower_directives
  if [[ $1 == ARGS && $heading == PROG=* ]]; then arguments_under_heading=$2; fi
}

# A slip under a heading is found now, and not on the day that the heading holds.
check_unused() {
  local -A setting=() origin=()
  assign "$1" "$2" "$3"
}

apply_once() {
  local file word layer='' lower_directives=''
  reset_settings
  under=() overruled=() arguments_under_heading=''
  for file; do [[ ! -e $file ]] || each_setting "$file" apply_line; done
  if [[ -n ${CUDA_KIT_SITE-} ]]; then assign SITE "$CUDA_KIT_SITE" CUDA_KIT_SITE; fi
  for word in "${typed_words[@]}"; do apply_line "${word%%=*}" "${word#*=}" 'the command line'; done
}

# True if every heading has been judged rightly. If not, it notes the values to go by next time.
headings_are_settled() {
  local key value status=0
  for key in PROG QUEUE SITE; do
    value=${assumed[$key]-${setting[$key]}}
    if [[ ${judged[$key]-none yet} != "$value" && -n ${under["$key=$value"]-}${under["$key=${judged[$key]-none yet}"]-} ]]; then status=1; fi
    judged[$key]=$value
  done
  return "$status"
}

# apply_layers [FILE...]: lowest to highest, the defaults, those of the files that exist, and the command line.
# A line under one heading can make another hold, so that may take several passes.
apply_layers() {
  local key passes=0
  judged=()
  until apply_once "$@" && headings_are_settled; do
    ((++passes < 6)) || die "the headings in the settings change each other for ever: ${!under[*]}" 'Do not set QUEUE under a [QUEUE = ...] heading.'
  done
  for key in "${setting_names[@]}"; do
    [[ $'\n'${setting[$key]}$'\n' != *$'\n?\n'* ]] ||
      setting_error "$key" 'is still a question' 'Answer it there: the comment above that line says how.'
  done
  log_dir=${setting[LOG_DIR]%/}
  [[ $log_dir == /* ]] || log_dir=$project_dir/$log_dir
}

# apply_own_layers [LOWER_FILE...]
apply_own_layers() { apply_layers "$@" "$PERSONAL_CONF" local.conf; }

is_users_own() { [[ ${origin[$1]} == @(local.conf:*|"$PERSONAL_CONF":*|'the command line') ]]; }

# how_to_keep LINE: a line that is added to the end of a file would stand under its last heading.
how_to_keep() {
  if grep -qs '^[[:blank:]]*\[' local.conf; then echo "put  $1  in local.conf, above its first heading"; else echo "echo '$1' >> local.conf"; fi
}
