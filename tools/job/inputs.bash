# What a job reads besides its program: standard input, and the files that its command names.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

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
        'To give it input, save that in a file, and end the command with:  < FILE'
      ;;
    rest-of-file)
      warn 'the job does not get standard input, since a part of that has already been read'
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
  make_job_folder
  # Opening /dev/stdin anew leaves the caller's position in the file as it is.
  keep_for_job /dev/stdin "${outputs}build/.input"
  job[input]=${job[folder]}/.input
  record INPUT "$(readlink /proc/$$/fd/0) sha256:$(sha256sum <"${job[input]}" | cut -d ' ' -f 1)"
}

# Prints the words of the job's command that are files here, such as train.py in  python train.py
files_named_in_command() {
  local word words=("${last_words[@]}") line
  line="${setting[ARGS]} ${option[CMD]-}"
  if [[ $line != ' ' ]]; then
    # These characters separate the commands of a shell line.
    mapfile -t -O "${#words[@]}" words < <(text_query words "${line//[$'|&;<>()\n']/ }")
  fi
  for word in "${words[@]}"; do
    # As in --config=a.yaml
    if [[ ! -f $word ]]; then word=${word#*=}; fi
    if [[ -f $word && -r $word && $word != *[[:cntrl:]]* && $word != /@(dev|proc|sys)/* ]]; then
      printf '%s\n' "$word"
    fi
  done
}

# note_named_files [SOURCE...]: the job checks at its start whether the named files have changed.
# The sources count for the record's UNCOMMITTED, together with those files.
note_named_files() {
  local files
  mapfile -t files < <(files_named_in_command | sort -u)
  if ((${#files[@]} > 0)); then job[files]=$("$kit_dir/tools/node/fingerprints" "${files[@]}"); fi
  record FILE "${job[files]}"
  record_commit "$@" "${files[@]:0:20}"
}
