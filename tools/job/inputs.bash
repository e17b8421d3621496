# What a job reads besides its program: standard input, and the files that its command names.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

FINGERPRINTS=$kit_dir/tools/node/fingerprints

# Prints what standard input is: none, pipe, file (nothing of it has been read) or rest-of-file.
# It never reads from it, so a `while read` loop around the command keeps its lines.
standard_input_kind() {
  local position size
  if [[ -p /dev/stdin ]]; then
    echo pipe
    return
  fi
  if [[ ! -f /dev/stdin ]]; then
    echo none
    return
  fi
  position=$(sed -n 's/^pos:[[:blank:]]*//p' /proc/self/fdinfo/0)
  size=$(stat -L -c %s /dev/stdin)
  if ((position >= size)); then
    echo none
  elif ((position == 0)); then
    echo file
  else
    echo rest-of-file
  fi
}

# Gives the job a copy of a file that was redirected to this command, as in  run sum.c < in.txt
take_standard_input() {
  case $(standard_input_kind) in
    pipe)
      warn 'the job does not get what is piped to this command' \
        'To give the job input, save the input in a file, and end the command with:  < FILE'
      ;;
    rest-of-file)
      warn 'the job does not get standard input, since a part of it has already been read' \
        'To give the job a whole file as its input, end the command with:  < FILE'
      ;;
    file)
      if is_own_script; then
        warn 'the job does not get standard input, since the script is submitted unchanged' \
          'Redirect the file inside the script.'
      else
        copy_standard_input
      fi
      ;;
  esac
  # No compiler or scheduler that the kit starts may read it either.
  exec </dev/null
}

copy_standard_input() {
  local path
  path=$(readlink /proc/$$/fd/0)
  invocation[input]=$(as_typed "$(short_path "$path")")
  make_job_folder
  # Opening /dev/stdin anew leaves the caller's position in the file as it is.
  keep_for_job /dev/stdin "${outputs}build/.input"
  job[input]=${job[folder]}/.input
  record INPUT "$path sha256:$(sha256sum <"${job[input]}" | cut -d ' ' -f 1)"
}

# Prints the words of the job's command, one on each line.
command_words() {
  # These characters separate the commands of a shell line.
  local word separators=$'|&;<>()\n' line="${setting[ARGS]} ${option[CMD]-}"
  if [[ $line != ' ' ]]; then text_query words "${line//[$separators]/ }" || true; fi
  if [[ -n ${option[EXECUTABLE]-} ]]; then printf '%s\n' "${option[EXECUTABLE]}"; fi
  for word in "${last_words[@]}"; do printf '%s\n' "$word"; done
}

# Passes those words on. A word may be a line for another shell, as after bash -c, so its own
# words follow it.
with_inner_words() {
  local word words
  while IFS= read -r word; do
    printf '%s\n' "$word"
    read -ra words <<<"${word//[|&;<>()\"\']/ }"
    if ((${#words[@]} > 1)); then printf '%s\n' "${words[@]}"; fi
  done
}

# Prints each path that a word of the job's command may name, such as train.py in  python train.py
paths_in_command() {
  local word previous='' folder=. path
  while IFS= read -r word; do
    if [[ $previous == cd && $word == /* ]]; then folder=$word; fi
    if [[ $previous == cd && $word != /* ]]; then folder+=/$word; fi
    previous=$word
    # The second form is for a word such as --config=a.yaml.
    for path in "$word" "${word#*=}"; do
      if [[ $path != /* ]]; then path=$folder/$path; fi
      printf '%s\n' "${path#./}"
    done
  done < <(command_words | with_inner_words)
}

is_input_file() { [[ -f $1 && -r $1 && $1 != *[[:cntrl:]]* && $1 != /@(dev|proc|sys)/* ]]; }

# paths_of_tasks PATH: for a path with @TASK@ in it, prints  TASK PATH  for each task.
paths_of_tasks() {
  local path=$1 offset task
  offset=$(array_offset)
  for task in ${job[numbers]}; do printf '%s\n' "$task ${path//@TASK@/$((task - offset))}"; done
}

# Reads rows of  TASK PATH.  Each task then finds the fingerprints of its own files in the record.
note_task_files() {
  local task file line
  local -A tasks_of=()
  while IFS=' ' read -r task file; do
    if is_input_file "$file"; then tasks_of[$file]+=" $task"; fi
  done
  if ((${#tasks_of[@]} == 0)); then return; fi
  while IFS= read -r line; do
    for task in ${tasks_of[${line#* }]-}; do echo "TASK_${task}_FILE = $line"; done
  done < <(printf '%s\0' "${!tasks_of[@]}" | sort -zV | xargs -0 "$FINGERPRINTS" task) |
    only_lines_of_tasks >>"${job[record]}"
}

# note_files [FILE...]: for the files that all of the job's tasks have in common.
note_files() {
  if (($# > 0)); then job[files]=$("$FINGERPRINTS" job "$@"); fi
  record FILE "${job[files]}"
}

# note_named_files [SOURCE...]: the job checks at its start whether the named files have changed.
# The sources count for the record's UNCOMMITTED, together with those files.
note_named_files() {
  local path files=()
  while IFS= read -r path; do
    if [[ $path == *@TASK@* && -n ${setting[ARRAY]} ]]; then
      paths_of_tasks "$path" | note_task_files
    elif is_input_file "$path"; then
      files+=("$path")
    fi
  done < <(paths_in_command | sort -u)
  note_files "${files[@]}"
  record_commit "$@" "${files[@]:0:20}"
}
