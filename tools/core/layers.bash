# Works out each setting from its layers: the default, the settings files and the command line.
source "${BASH_SOURCE[0]%/*}/shared.bash"

# One person's settings for all their projects.
PERSONAL_CONF=${XDG_CONFIG_HOME:-${HOME-}/.config}/cuda-kit/local.conf

# Headings that still select others after this many passes are in a loop.
MAX_PASSES=6

HEADING_KEYS=(PROG QUEUE SITE NODES GPUS CPUS)

# By each of those keys: the value that selects the headings, and a name that the kit has fixed.
declare -A selected_name=() fixed_name=()
# By a heading, in lower case: the keys that are set under it.
declare -A keys_under=()
# By a setting: the DIRECTIVE lines of the layers below the layer that set it. CPUS and MEMORY
# replace such a line if it asks for the same thing: see job/requests.bash.
declare -A directives_below=()
# The file and heading of the entry that was applied last, and the DIRECTIVE lines below those.
current_layer='' current_lower_directives=''
program_heading_arguments=''

# select_headings_for KEY NAME: for a name that no layer gives, such as a detected site's.
select_headings_for() { fixed_name[$1]=$2; }

# has_heading KEY=name [KEYS]: true if a setting stands under that heading. KEYS is a pattern
# such as CC|FC, which limits the settings that count.
has_heading() { [[ ${keys_under[${1,,}]-} == *" "@(${2-*})" "* ]]; }

overruled_directives() { printf '%s\n' "${directives_below[$1]-}"; }

# Prints the ARGS that stand under the heading of this program.
headed_arguments() { printf '%s\n' "$program_heading_arguments"; }

# heading_applies KEY=name|KEY>count: the case of a name does not matter.
heading_applies() {
  local key=${1%%[=>]*} name=${1#*[=>]} selected
  [[ -n ${selected_name[$key]+known} ]] || return 1
  selected=${selected_name[$key]}
  if [[ $1 == "$key>"* ]]; then return $((${selected:-0} <= name)); fi
  if [[ $name == "$selected" ]]; then return 0; fi
  [[ ${name,,} == "${selected,,}" ]] || return 1
  # Two programs may have names that differ only in case.
  [[ $key != PROG ]] || [[ ! -e src/$name && ! -e src/$name.cu && ! -e src/$name.c ]]
}

# apply_entry KEY VALUE ORIGIN HEADING
apply_entry() {
  local key=$1 value=$2 where=$3 heading=$4
  if [[ $current_layer != "${where%:*}$heading" ]]; then
    current_layer=${where%:*}$heading
    current_lower_directives=${setting[DIRECTIVE]}
  fi
  if [[ -n $heading ]]; then
    keys_under[${heading,,}]+=" $key "
    if ! heading_applies "$heading"; then return; fi
  fi
  if [[ $key == ARGS && $heading == PROG=* ]]; then program_heading_arguments=$value; fi

  if [[ -z $value && $key != @(MINUTES|NVCCFLAGS|HOST_FLAGS) ]]; then
    # An empty value clears a setting, but the kit cannot do without the other defaults.
    value=$(default_of "$key")
  elif adds_up "$key" && [[ -n ${setting[$key]} ]]; then
    value=${setting[$key]}$'\n'$value
  fi
  set_setting "$key" "$value" "$where"
  directives_below[$key]=$current_lower_directives
}

# apply_entries FILE...: one pass over the layers, with the headings that are selected now.
apply_entries() {
  local file
  reset_settings
  keys_under=() directives_below=() current_layer='' program_heading_arguments=''
  for file; do each_entry "$file" apply_entry; done
  if [[ -n ${CUDA_KIT_SITE-} ]]; then
    set_setting SITE "$CUDA_KIT_SITE" CUDA_KIT_SITE
    check_setting SITE
  fi
  each_entry "$COMMAND_LINE" apply_entry
}

# True if other headings apply now than in the last pass over the layers.
headings_have_changed() {
  local key old new
  for key in "${HEADING_KEYS[@]}"; do
    old=${selected_name[$key]-not selected}
    new=${fixed_name[$key]-${setting[$key]}}
    if [[ $old == "$new" ]]; then continue; fi
    if has_heading "$key=$old" || has_heading "$key=$new"; then return 0; fi
    if [[ " ${!keys_under[*]}" == *" ${key,,}>"* ]]; then return 0; fi
  done
  return 1
}

select_headings() {
  local key
  for key in "${HEADING_KEYS[@]}"; do
    selected_name[$key]=${fixed_name[$key]-${setting[$key]}}
  done
}

# apply_layers [FILE...]: from lowest to highest, the defaults, the files that exist, and the
# command line. A setting under one heading can select another heading, so it may take a few passes.
apply_layers() {
  local file key passes
  for file; do read_settings_file "$file"; done
  selected_name=()
  apply_entries "$@"
  for ((passes = 1; ; passes++)); do
    if ! headings_have_changed; then break; fi
    if ((passes == MAX_PASSES)); then
      die "the headings in the settings select each other in an endless loop: ${!keys_under[*]}" \
        'Do not set QUEUE under a [QUEUE = ...] heading.'
    fi
    select_headings
    apply_entries "$@"
  done
  for key in "${setting_names[@]}"; do
    if [[ $'\n'${setting[$key]}$'\n' == *$'\n?\n'* ]]; then
      setting_error "$key" 'is still a question' \
        'Replace the ? with the answer. The comment above that line says how to find the answer.'
    fi
  done
  for key in "${!COMMANDS_FOR_SETTING[@]}"; do
    if ! command_takes "${invocation[command]}" "$key"; then reset_settings "$key"; fi
  done
  tasks_per_node=${setting[TASKS_PER_NODE]:-$((setting[GPUS] > 0 ? setting[GPUS] : 1))}
  log_dir=${setting[LOG_DIR]%/}
  if [[ $log_dir != /* ]]; then log_dir=$project_dir/$log_dir; fi
}

# apply_user_layers [LOWER_FILE...]: as apply_layers, with the user's own two files on top.
apply_user_layers() { apply_layers "$@" "$PERSONAL_CONF" local.conf; }

# Only the local.conf of the folder that a command is typed in is read.
warn_of_settings_above() {
  local folder=$project_dir
  if [[ -e local.conf ]]; then return; fi
  # A project ends at the top of its repository, and at the user's home.
  while [[ -n ${folder%/*} && ! -e $folder/.git && ! $folder -ef ${HOME-/} ]]; do
    folder=${folder%/*}
    if [[ ! -f $folder/local.conf ]]; then continue; fi
    warn "$folder/local.conf is not being read, since this is a subfolder" \
      "To use those settings, work in that folder:  cd $(quote "$folder")"
    return
  done
}

# is_set_by_user KEY: true unless the value is the site's or the default.
is_set_by_user() { [[ ${origin[$1]} == @(local.conf:*|"$PERSONAL_CONF":*|"$COMMAND_LINE") ]]; }

# how_to_keep LINE: says how to add the line to local.conf.
how_to_keep() {
  local line=$1
  # At the end of the file, the line would stand under the last heading.
  if grep -qs '^[[:blank:]]*\[' local.conf; then
    echo "put  $line  in local.conf, above its first heading"
  else
    echo "echo '$line' >> local.conf"
  fi
}
