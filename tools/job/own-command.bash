# Looks at the user's own command before it is queued: what it runs, and what may be a mistake.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints the first word of the user's command that is not a VARIABLE=value.
command_word() {
  local word='' words=("${last_words[@]}") line=${option[CMD]-}
  # The kit suggests this start for a line, and it must not rename the job.
  line=${line/#'set +o pipefail;'/}
  if [[ -n $line ]]; then read -ra words <<<"$line"; fi
  for word in "${words[@]}"; do
    if [[ $word != [A-Za-z_]*=* ]]; then break; fi
  done
  printf '%s\n' "$word"
}

# command_has_word NAME...: true if one of the command's words is such a program.
command_has_word() {
  local names="$*"
  grep -qxE "(.*/)?(${names// /|})" < <(command_words | with_inner_words)
}

say_how_far_command_reaches() {
  local launchers site_launcher=${setting[MPI_LAUNCHER]%% *}
  read -ra launchers <<<"$(scheduler_says launcher) mpirun mpiexec ibrun aprun ${site_launcher##*/}"
  if command_has_word "${launchers[@]}"; then return; fi
  if command_has_word torchrun; then
    say "torchrun starts the workers of one node. For all nodes, see ${kit}docs/work/large-runs.md"
  else
    say 'the command starts once, on the first node.'
    say 'to use the other nodes, the command must include a launcher, such as mpirun'
  fi
}

# True if the words after -- are a command, and not the arguments of a program.
words_are_command() {
  local name word
  if ((${#last_words[@]} == 0)) || [[ -n ${option[SOURCE]-}${option[EXECUTABLE]-} ]]; then
    return 1
  fi
  name=$(typed_value PROG | tail -n 1)
  if [[ -z $name ]]; then return 0; fi
  # PROG=saxpy -- 1000  gives a program an argument.  PROG=train -- python train.py  names a command.
  word=$(command_word)
  if ! type -P -- "$word" >/dev/null; then return 1; fi
  if ! is_program_of_project "$name"; then return 0; fi
  warn "$name is a program of this project, so $word is taken as its first argument" \
    "To run $word as a command, choose another PROG."
  return 1
}

warn_of_settings_after_dashes() {
  local word
  for word in "${last_words[@]}"; do
    if [[ $word == @(SWEEP|ARRAY|MINUTES|NODES|GPUS|CPUS|MEMORY|QUEUE|CHECKPOINT)=* ]]; then
      warn "${word%%=*} comes after --, so it is an argument. Put a setting before the --."
    fi
  done
}

# check_command_exists WORD
check_command_exists() {
  local word=$1 advice=()
  if [[ -n ${option[CMD]-} ]] || have "$word"; then return; fi
  if [[ $word == *' '* ]]; then
    advice=("Give each word separately, or put the line in CMD:  $(setting_as_typed "CMD=$word")")
  elif [[ -f $word && $word != */* ]]; then
    advice=("For the file in this folder, write:  $(quote "./$word")")
  fi
  if [[ ${setting[SCHEDULER]} == local && $word != *@TASK@* ]]; then
    die "there is no command $word here" "${advice[@]}"
  fi
  warn "there is no command $word here, though the job's node may have it" "${advice[@]}"
}

is_program_of_project() {
  local name=$1 sources=({src,.}/"$1"/*.{cu,c,cpp,f90} {src,.}/"$1".@(cu|c|cuf))
  ((${#sources[@]} > 0)) || [[ -f exercises/$name/check.cu ]]
}

python_environment() { printf '%s\n' "${VIRTUAL_ENV:-${CONDA_PREFIX-}}"; }

# path_of_command NAME: prints the file that this shell would run, or nothing.
path_of_command() {
  local path
  if path=$(type -P -- "$1"); then realpath -ms -- "$path"; fi
}

# Notes which programs the command's words stand for, so that rerun can tell if that has changed.
record_command_paths() {
  local word
  record PYTHON_ENVIRONMENT "$(python_environment)"
  while IFS= read -r word; do
    if [[ $word == */* ]] || ! have "$word"; then continue; fi
    record COMMAND_PATH "$(path_of_command "$word")"
  done < <(command_words | with_inner_words | awk '!seen[$0]++')
}
