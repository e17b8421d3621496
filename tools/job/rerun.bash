# Submits an opened job again. It takes the script that was kept beside the log, so the binary, the
# input and the settings are the same, whatever has changed in the settings files since.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# These lines of a record hold for the new job too.
SAME_IN_RERUN='COMPILE|INPUT|JOB_FOLDER|MPI|COMMAND_PATH|(MINUTES|MEMORY|CORES|GPUS)_ASKED'

# The record of the job that is being run again.
old_record=''
old_value() { last_record_value "$old_record" "$1"; }

# Goes to the job's folder, and takes on its command. Stops if the job cannot run again.
prepare_rerun() {
  local folder logs
  old_record=${job[record]}
  folder=$(old_value FOLDER)
  adopt_invocation "$old_record"
  invocation[folder]=$project_dir
  # The kept script names the folder and the log's path, so a copy would work in the original.
  logs=${setting[LOG_DIR]}
  if [[ $logs != /* ]]; then logs=$folder/$logs; fi
  if [[ ! -d $folder || ! $logs -ef $log_dir ]]; then
    die "job ${job[id]} ran in $folder, and that folder or its logs have been moved or copied" \
      "Submit it afresh, from the new folder:  $(command_afresh "$(failed_tasks_as_setting)")"
  fi
  if [[ ! $folder -ef . ]]; then say "the job runs again in $folder, where the paths below start"; fi
  enter_project "$folder" "$(old_value OUTPUTS)"
  require_repeatable_command
  require_job_files
  if is_own_command; then require_same_environment; fi
}

# command_afresh [CHANGES]: prints the command that makes the job anew, from wherever the user is.
command_afresh() {
  if [[ ${invocation[folder]} != "$project_dir" ]]; then
    printf 'cd %s && ' "$(quote "$project_dir")"
  fi
  if [[ -n ${1-} ]]; then
    suggest_again run "$1"
  else
    printf '%s\n' "${invocation[line]}${invocation[input]:+ < ${invocation[input]}}"
  fi
}

# These commands go on working after their job has ended, and so must be typed again.
require_repeatable_command() {
  local command=${job[made_by]}
  if [[ $command == @(run|submit|sanitize|build) ]]; then return; fi
  if [[ $command == profile && ${setting[DEVICE]} != cpu ]]; then return; fi
  die "job ${job[id]} was one step of $(suggest "$command")" "Type that again:  $(command_afresh)"
}

require_job_files() {
  local folder link script=${old_record%.record}.sh
  if [[ ! -f $script ]]; then
    die "the script of job ${job[id]}, $(short_path "$script"), is no longer there" \
      "To submit it afresh:  $(command_afresh)"
  fi
  folder=$(old_value JOB_FOLDER)
  if [[ -z $folder ]]; then return; fi
  for link in "$folder"/{.job,*}; do
    # Under BUILD_IN_JOB, the job itself makes the binary.
    if [[ -e $link || -d $folder/.sources ]]; then continue; fi
    die "the binary or the input of job ${job[id]} is gone, as after $(suggest clean)" \
      "To build it afresh and run it:  $(command_afresh "$(failed_tasks_as_setting)")"
  done
}

# A command runs in the environment of the shell that submits it, which is now another shell.
require_same_environment() {
  local before now modules
  before=$(old_value COMMAND_PATH)
  now=$(type -P -- "${before##*/}") || true
  if [[ -n $before && $(realpath -ms -- "${now:-/}") != "$before" ]]; then
    die "job ${job[id]} ran $before, but in this shell ${before##*/} is ${now:-not found}" \
      'Activate the same environment, or load the same modules, and type this again.'
  fi
  modules=$(old_value MODULES)
  if [[ $modules != "${LOADEDMODULES-}" ]]; then
    warn "job ${job[id]} had other modules than this shell has: ${modules:-none}"
  fi
}

# Prints the numbers of the tasks to run again: those that failed, or else all of them.
numbers_to_rerun() {
  local tasks
  if ! is_array_job; then return; fi
  tasks=$(failed_tasks)
  if [[ -z $tasks ]]; then tasks=$(tasks_in_order); fi
  task_numbers "$tasks"
}

# Prints ARRAY= for the failed tasks, in the user's numbers, if only some of them have failed.
failed_tasks_as_setting() {
  local number numbers=() offset ranges
  if ! is_array_job || is_own_script || [[ -z $(failed_tasks) ]]; then return; fi
  offset=$(array_offset)
  for number in $(numbers_to_rerun); do numbers+=($((number - offset))); done
  ranges=$(as_ranges "${numbers[@]}")
  # ARRAY=7 would be a count.
  if ((${#numbers[@]} == 1)); then ranges+=-$ranges; fi
  echo "ARRAY=$ranges$(array_limit)"
}

are_evenly_spaced() {
  awk 'NR > 2 && $1 - last != gap { exit 1 } { gap = $1 - last; last = $1 }' <<<"${job[numbers]}"
}

# Prints the ranges that the array's directive must have for ${job[numbers]}.
ranges_to_rerun() {
  local numbers count first
  mapfile -t numbers <<<"${job[numbers]}"
  count=${#numbers[@]} first=${numbers[0]}
  if [[ -n ${job[renumbered]} ]]; then
    echo "1-$count"
  elif ((count == 1)); then
    # Not every scheduler takes a single number, or a range with equal ends.
    if has_trait even-arrays; then echo "$first-$((first + 1)):2"; else echo "$first-$first"; fi
  elif has_trait even-arrays; then
    echo "$first-${numbers[count - 1]}:$((numbers[1] - first))"
  else
    as_ranges "${numbers[@]}"
  fi
}

# with_tasks_to_rerun SCRIPT: prints the script, with those tasks in its array's directive.
with_tasks_to_rerun() {
  local script=$1 prefix pattern
  prefix=\#$(scheduler_says word)
  if [[ -z ${job[numbers]} || $prefix == '#' ]]; then
    cat "$script"
    return
  fi
  pattern="^($prefix.*$(scheduler_says before-ranges))[0-9][-0-9,:]*"
  if ! grep -qE "$pattern" "$script"; then
    die "the script of job ${job[id]} has no directive for its array, so its tasks cannot be chosen"
  fi
  sed -E "s/$pattern/\\1$(ranges_to_rerun)/" "$script"
}

# Where an array must be evenly spaced, other tasks are submitted as 1 to N, and renumbered.
choose_numbering() {
  job[renumbered]=''
  if [[ -z ${job[numbers]} ]] || ! has_trait even-arrays || are_evenly_spaced; then return; fi
  if is_own_script; then
    die "$(scheduler_says title) takes only evenly spaced tasks, and these have failed:" \
      "$(xargs <<<"${job[numbers]}")" 'Submit your script once for each evenly spaced range.'
  fi
  job[renumbered]=yes
}

copy_record_lines() {
  local keys=$SAME_IN_RERUN
  if [[ ${job[kind]} == program ]]; then keys+='|BINARY|COMMIT|UNCOMMITTED'; fi
  if [[ ${job[kind]} == @(program|executable) ]]; then keys+='|MODULES'; fi
  record RERUN_OF "$(old_value ID)"
  grep -aE "^($keys|TASK_[0-9]+_ARGUMENTS) = " "$old_record" |
    only_lines_of_tasks >>"${job[record]}" || true
  record RENUMBERED "${job[renumbered]}"
}

# The files that the command names are not copied, so the new job sees them as they are now.
note_files_again() {
  local before line files=()
  before=$(record_values "$old_record" FILE)
  while IFS= read -r line; do
    if [[ -n $line ]]; then files+=("${line#* }"); fi
  done <<<"$before"
  note_files "${files[@]}"
  while IFS= read -r line; do
    if [[ -z $line || $'\n'${job[files]}$'\n' == *$'\n'"$line"$'\n'* ]]; then continue; fi
    warn "${line#* } has changed since job $(old_value ID), and this job sees the change"
  done <<<"$before"
  sed -n 's/^TASK_\([0-9]*\)_FILE = [^ ]* \(.*\)/\1 \2/p' "$old_record" | note_task_files
  if [[ ${job[kind]} != program ]]; then record_commit "${files[@]:0:20}"; fi
  if [[ ${job[kind]} == executable ]]; then record_executable_again; fi
}

record_executable_again() {
  local path
  path=$(old_value EXECUTABLE)
  [[ -f $path ]] || die "$path, which job $(old_value ID) ran, is no longer there"
  record_executable "$path"
}

# A scheduler may tell of another cluster's job, but would queue the new job here.
require_same_cluster() {
  local script=${old_record%.record}.sh
  if [[ $(old_value SCHEDULER) == local || -z ${job[cluster]} ]]; then return; fi
  if [[ ${job[cluster]} == "$(scheduler_job_cluster)" ]]; then return; fi
  # A directive may send it there.
  if grep -qwF "${job[cluster]}" < <(grep "^#$(scheduler_says word)" "$script"); then return; fi
  die "job ${job[id]} ran on ${job[cluster]}, so type this command there"
}

# Submits the new job, which takes the opened job's place in `job`.
submit_again() {
  local script patterns
  job[numbers]=$(numbers_to_rerun)
  if is_array_job && [[ -n $(failed_tasks) ]]; then
    # shellcheck disable=SC2086 # It is a list of numbers.
    say "running again only the tasks that did not pass: $(as_ranges ${job[numbers]})"
  fi
  use_scheduler "${setting[SCHEDULER]:-$(chosen_scheduler)}"
  require_same_cluster
  choose_numbering
  # A scheduler names a job after its script, if the script gives no name.
  mkdir "$scratch/again"
  script=$(old_value SCRIPT)
  script=$scratch/again/$(basename -- "${script:-script}")
  with_tasks_to_rerun "${old_record%.record}.sh" >"$script"

  start_new_job
  job[folder]=$(old_value JOB_FOLDER)
  job[mpi]=$(old_value MPI)
  copy_record_lines
  if is_own_script; then
    say "this is the copy of $(old_value SCRIPT) that was kept when it was first submitted"
    mapfile -t patterns < <(record_values "$old_record" LOG_PATTERN)
    submit_own_script_as "$(old_value SCRIPT)" "$script" "$(old_value SCRIPT_ARGUMENTS)" \
      "${patterns[@]}"
  else
    if is_own_command; then record MODULES "${LOADEDMODULES-}"; fi
    note_files_again
    submit_rendered "$script"
  fi
}
