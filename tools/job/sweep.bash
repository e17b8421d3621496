# SWEEP: an array with one task for each line of a file. The lines go into the job script, so a
# later edit of the file changes no task.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

is_sweep() { [[ -n ${setting[SWEEP]-} ]]; }

# sweep_lines PART: see sweep.awk. Call load_sweep first.
sweep_lines() { kit_awk -v "part=$1" -f "${kit}tools/job/sweep.awk" "$scratch/sweep"; }

# Reads the file, and sets ARRAY to its tasks. An ARRAY that was typed chooses among them.
load_sweep() {
  local file=${setting[SWEEP]} reply count highest
  [[ ! -p $file ]] || setting_error SWEEP 'is a pipe' 'Save the lines in a file, and use that file.'
  if [[ $file == *.[ct]sv ]]; then
    warn "$file is not read as a table: each line, including the first, is split at spaces and tabs"
  fi
  read_text "$file" >"$scratch/sweep"
  if ! reply=$(sweep_lines count); then
    die "$file:${reply%%$'\n'*}" "${reply#*$'\n'}"
  fi
  count=$reply
  ((count > 0)) || die "$file has no task: each of its lines is blank or a comment"
  if ! is_typed ARRAY || [[ -z ${setting[ARRAY]} ]]; then
    set_setting ARRAY "$count" "${origin[SWEEP]}"
  fi
  highest=$(array_tasks | tail -n 1)
  if [[ ${setting[ARRAY]} == 0[-,]* ]] || ((highest > count)); then
    setting_error ARRAY "chooses tasks that $file does not have" "Its tasks are 1 to $count."
  fi
}

require_template_for_sweep() {
  if template_has @MODULES@ && template_has @COMMAND@; then return; fi
  setting_error SWEEP "needs @MODULES@ and @COMMAND@ in the template, $(template_path)"
}

# Prints the lines with which a task's shell finds its own words.
sweep_setup_lines() {
  echo "case $(task_number_code) in"
  sweep_lines script
  echo 'esac'
}

# with_sweep_words COMMAND...: prints the shell line that the command prints, and the task's words.
with_sweep_words() {
  # shellcheck disable=SC2016 # The job's shell expands it.
  if is_sweep; then printf '%s %s\n' "$("$@")" '"${sweep_words[@]}"'; else "$@"; fi
}

sweep_checksum() { cksum 2>/dev/null <"${setting[SWEEP]}" || true; }

record_sweep() {
  record SWEEP_CHECKSUM "$(sweep_checksum)"
  sweep_lines record | only_lines_of_tasks >>"${job[record]}"
  sweep_lines paths | note_task_files
}
