# Loads the job template, and works out the value of each placeholder.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

DASHED_DIRECTIVE='^#[A-Z]+[[:blank:]]+(‐|‑|‒|–|—|−)'

template='' placeholder=()

template_has() { [[ $template == *"$1"* ]]; }

template_path() {
  local path=${setting[TEMPLATE]:-${kit}jobs/templates/${setting[SCHEDULER]}.sh.in}
  if [[ ! -f $path && -f $kit$path ]]; then path=$kit$path; fi
  printf '%s\n' "$path"
}

# load_template [FOLDER]: given a folder, the scripts name it in place of the real folders.
load_template() {
  local folder=${1-} text
  read_template
  scheduler_check
  require_gpu_count_in_request
  settle_tasks_per_node
  set_placeholders "$folder"
  add_requests
  if [[ -n ${setting[CHECKPOINT]} ]]; then allow_requeue; fi
  # The log's name depends on the other directives, so first render the script without it.
  split_template
  text=$(render trial :) || exit
  folder=${log_dir/#"$project_dir"\//${placeholder[FOLDER]}/}
  placeholder[LOG]=$(scheduler_log_pattern "$folder" @PROG@ "$text")
}

read_template() {
  local path dash
  path=$(template_path)
  if [[ ! -f $path ]]; then
    setting_error TEMPLATE "is not a file; a relative path starts at $project_dir"
  fi
  load_text "$path"
  template=$loaded_text
  if [[ $template != '#!'* ]]; then
    die_of shebang-missing "$path:1: a job script must start with a line such as #!/bin/bash"
  fi
  # No-break spaces and long dashes come with text that was pasted from a web page.
  template=${template//$NO_BREAK_SPACE/ }
  if [[ $template == *[![:ascii:]]* ]] &&
    dash=$(grep -nE -m 1 "$DASHED_DIRECTIVE" <<<"$template"); then
    die_of non-ascii-in-directive "$path:${dash%%:*}: this option starts with a typographic dash" \
      'Retype the dash as a plain - or --.'
  fi
  if template_has @KIT@ || template_has @ARRAY@; then
    template=$(update_old_template <<<"$template")
  fi
  template=$(scheduler_update_template <<<"$template")
  if [[ -n ${setting[ACCOUNT_REQUEST]} ]]; then template=$(with_account_request <<<"$template"); fi
}

# A template of version 1.0 knew only one folder, and only arrays that start at 1.
update_old_template() {
  sed -E -e 's/\b(cd|pushd)( +"?)@KIT@("?( |;|$))/\1\2@FOLDER@\3/g' \
    -e 's/(--array=|-a +)1-@ARRAY@/\1@ARRAY_TASKS@/' \
    -e 's/@PROG@\[1-@ARRAY@\]/@JOB_NAME@/g'
}

# Puts the site's words for the account in place of the template's directive.
with_account_request() {
  local line
  while IFS= read -r line; do
    if [[ $line =~ ^(#[A-Z]+)[[:blank:]]+-[^@]*@ACCOUNT@[^@]*$ ]]; then
      line="${BASH_REMATCH[1]} ${setting[ACCOUNT_REQUEST]}"
    fi
    printf '%s\n' "$line"
  done
}

require_gpu_count_in_request() {
  if ((setting[GPUS] <= 1)) || [[ ${setting[SCHEDULER]} == local ]]; then return; fi
  if [[ ${setting[GPU_REQUEST]} == *@(GPUS@|per-task)* ]]; then return; fi
  setting_error GPUS "cannot be asked for at site ${setting[SITE]}" \
    "The site's GPU_REQUEST (${origin[GPU_REQUEST]}) has no @GPUS@ or @TOTAL_GPUS@ for the count."
}

# set_placeholders FOLDER: those that are the same for every program.
set_placeholders() {
  local folder=$1 key tasks=$((setting[NODES] * tasks_per_node)) minutes=${setting[MINUTES]}
  placeholder=([WALLTIME]='' [ARRAY_TASKS]='' [MODULES]='')
  # render fills these in for each program.
  placeholder+=([COMMAND]='' [JOB_NAME]='' [LOG]='')
  for key in "${setting_names[@]}"; do placeholder[$key]=${setting[$key]}; done
  if ((tasks_per_node != setting[GPUS])); then fit_gpu_request; fi
  for key in GPU_REQUEST DIRECTIVE; do
    if [[ ${placeholder[$key]} == *@* ]]; then
      placeholder[$key]=$(with_gpu_counts "${placeholder[$key]}")
    fi
  done
  if [[ -n ${setting[MPI_LAUNCHER]} ]]; then placeholder[MPI_LAUNCHER]=$(mpi_launcher); fi
  placeholder[FOLDER]=${folder:-$project_dir}
  placeholder[KIT]=${folder:-$kit_dir}
  # An install has the same path for every user.
  if is_install; then placeholder[KIT]=$kit_dir; fi
  placeholder[TASKS]=$tasks
  placeholder[TOTAL_GPUS]=$((setting[NODES] * setting[GPUS]))
  placeholder[TASKS_PER_NODE]=''
  if ((tasks > 1)); then placeholder[TASKS_PER_NODE]=$tasks_per_node; fi
  if [[ -n $minutes ]]; then
    printf -v 'placeholder[WALLTIME]' %02d:%02d:00 $((minutes / 60)) $((minutes % 60))
  fi
  if [[ -n ${setting[ARRAY]} ]]; then placeholder[ARRAY_TASKS]=$(array_ranges)$(array_limit); fi
  if is_own_command; then
    add_setup_lines "$(own_environment_lines)"
  else
    add_setup_lines "$(module_lines "${placeholder[KIT]}")"
  fi
  add_setup_lines "$(lines_across_nodes "${placeholder[KIT]}")"
  if ((setting[GPUS] == 0)); then add_setup_lines "$HIDE_GPUS"; fi
}

# add_setup_lines TEXT: adds it to what @MODULES@ stands for.
add_setup_lines() {
  if [[ -n $1 ]]; then placeholder[MODULES]+=${placeholder[MODULES]:+$'\n'}$1; fi
}

# lines_across_nodes KIT_PATH: a site that names its own launcher knows how that reaches the nodes.
lines_across_nodes() {
  if ((setting[NODES] > 1)) && [[ -z ${setting[MPI_LAUNCHER]} ]]; then
    scheduler_across_nodes "$1"
  fi
}

# Adds the requests for CPUS and MEMORY to the template, unless it places them itself.
add_requests() {
  local key prefix directives others cores
  placeholder[MEMORY_REQUEST]=''
  if [[ -z ${setting[CPUS]}${setting[MEMORY]} ]]; then return; fi
  prefix=\#$(scheduler_says word)
  directives=$(grep "^${prefix}[[:blank:]]*-" <<<"$template") || true
  for key in CPUS MEMORY; do
    if should_request "$key" "$directives"; then
      template=$(without_rivals "$key" "$directives" "$template")
      others=${placeholder[DIRECTIVE]}
      placeholder[DIRECTIVE]=$(without_rivals "$key" "$others" "$others")
    else
      placeholder[$key]=''
    fi
  done
  cores=${placeholder[CPUS]:-$(cores_in "$directives"$'\n'"${placeholder[DIRECTIVE]}")}
  if [[ -n ${placeholder[MEMORY]} ]]; then
    placeholder[MEMORY_REQUEST]=$(memory_request "$cores")
  fi

  # With no scheduler there are no directives.
  if [[ $prefix != '#' ]]; then
    if [[ -n ${placeholder[CPUS]} ]]; then add_cpu_request "$prefix" "$directives"; fi
    if [[ $directives != *@MEMORY@* ]] && ! template_has @MEMORY_REQUEST@; then
      add_below_directives "$prefix" "$prefix @MEMORY_REQUEST@"
    fi
  fi
  if [[ -z ${placeholder[CPUS]} ]]; then return; fi
  # It goes after the modules, which may set the variable too.
  add_setup_lines "export OMP_NUM_THREADS=$cores"
  if ! template_has @MODULES@; then
    add_below_directives "$prefix" "export OMP_NUM_THREADS=$cores"
  fi
}

# add_cpu_request PREFIX DIRECTIVES
add_cpu_request() {
  local prefix=$1 directives=$2 on_a_node=$((tasks_per_node * setting[CPUS]))
  if has_trait counts-cores; then
    template=$(sed -e "/^$prefix/s/@TASKS@/$((setting[NODES] * on_a_node))/" \
      -e "/^$prefix/s/@TASKS_PER_NODE@/$on_a_node/" <<<"$template")
  elif [[ $directives != *@CPUS@* ]]; then
    add_below_directives "$prefix" "$prefix $(scheduler_says request-CPUS)"
  fi
}

# add_below_directives PREFIX LINE: with no directives, the line goes below the template's first.
add_below_directives() {
  local prefix=$1 line=$2 lines number last=0
  mapfile -t lines <<<"$template"
  for number in "${!lines[@]}"; do
    if [[ $prefix != '#' && ${lines[number]} == "$prefix"* ]]; then last=$number; fi
  done
  template=$(printf '%s\n' "${lines[@]:0:last+1}" "$line" "${lines[@]:last+1}")
}
