# Submits an opened job again. It takes the script that was kept beside the log, so the binary, the
# input and the settings are the same, whatever has changed in the settings files since.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# These lines of a record hold for the new job too.
SAME_IN_RERUN='COMPILE|INPUT|JOB_FOLDER|MPI|COMMAND_PATH|PYTHON_ENVIRONMENT|SWEEP_CHECKSUM'
SAME_IN_RERUN+='|(MINUTES|MEMORY|CORES|GPUS)_ASKED'

HOW_TO_CHOOSE_TASKS='To run only some tasks, set ARRAY to a range: 2-5, or 4-4 for task 4 alone.'

# The record of the job that is being run again.
old_record=''
old_value() { last_record_value "$old_record" "$1"; }
old_values() { record_values "$old_record" "$1"; }
old_script() { printf '%s\n' "${old_record%.record}.sh"; }

sweep_file_has_changed() { is_sweep && [[ $(sweep_checksum) != "$(old_value SWEEP_CHECKSUM)" ]]; }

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
      "Submit a new job from the new folder:  $(command_afresh "$(failed_tasks_as_setting)")"
  fi
  if [[ ! $folder -ef . ]]; then say "the job runs again in its own folder, $folder"; fi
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
  before=$(old_values FILE)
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

# Submits the new job, which takes the opened job's place in `job`.
submit_again() {
  local script patterns
  job[numbers]=$(numbers_to_rerun)
  if is_array_job && [[ -n $(failed_tasks) ]]; then
    # shellcheck disable=SC2086 # It is a list of numbers.
    say "running again only the tasks that did not pass: $(as_ranges ${job[numbers]})"
  fi
  if sweep_file_has_changed; then
    warn "${setting[SWEEP]} has changed since job ${job[id]}, but this job uses the old lines" \
      'To use the new lines, submit the sweep again.' "$HOW_TO_CHOOSE_TASKS"
  fi
  use_scheduler "${setting[SCHEDULER]:-$(chosen_scheduler)}"
  require_same_cluster
  choose_numbering
  # A scheduler names a job after its script, if the script gives no name.
  mkdir "$scratch/again"
  script=$(old_value SCRIPT)
  script=$scratch/again/$(basename -- "${script:-script}")
  with_tasks_to_rerun "$(old_script)" >"$script"

  start_new_job
  job[folder]=$(old_value JOB_FOLDER)
  job[mpi]=$(old_value MPI)
  copy_record_lines
  if is_own_script; then
    say "this job uses the copy of $(old_value SCRIPT) that was kept when it was first submitted"
    mapfile -t patterns < <(old_values LOG_PATTERN)
    submit_own_script_as "$(old_value SCRIPT)" "$script" "$(old_value SCRIPT_ARGUMENTS)" \
      "${patterns[@]}"
  else
    if is_own_command; then record MODULES "${LOADEDMODULES-}"; fi
    note_files_again
    submit_rendered "$script"
  fi
}
