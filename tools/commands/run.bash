# make run: builds PROG or SOURCE=path, submits it and shows its output; succeeds only if the program did
# make run EXECUTABLE=path: the same for a program that you have built, with the site's modules
# make run CMD='...': the same for any command, in your environment
# make run SCRIPT=file: checks anybody's job script, submits it unchanged and follows it
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

run_program() {
  local name
  prepare_programs
  require_prog
  name=${setting[PROG]}
  warn_of_mistyped_headings
  check_before_queue
  take_standard_input
  prepare_for_job "$name"
  mention_edited_script "$name"
  if is_typed TASKS_PER_NODE && ((tasks_per_node > 1)) && ! program_needs "$name" mpi; then
    say "$name does not use MPI, so only one copy of it starts"
  fi
  run_job "$name" "$(unbuffered_command "$name")"
}

mention_edited_script() {
  local script=jobs/$1.sh
  if [[ -n $outputs${option[SOURCE]-}${option[EXECUTABLE]-} || ! -e $script ]]; then return; fi
  if is_unedited "$script"; then return; fi
  say "$(suggest run) does not use your edited $script"
  say "to submit that:  $(scheduler_submit_command "$script")"
}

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
    say "only a launcher in it, such as mpirun, reaches the other nodes"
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
    if [[ $word != @(SWEEP|ARRAY|MINUTES|NODES|GPUS|CPUS|MEMORY|QUEUE|CHECKPOINT)=* ]]; then continue; fi
    warn "${word%%=*} stands after --, so it is an argument. A setting goes before the --."
  done
}

# check_command_exists WORD
check_command_exists() {
  local word=$1 advice=()
  if [[ -n ${option[CMD]-} ]] || have "$word"; then return; fi
  if [[ $word == *' '* ]]; then
    advice=("Give each word by itself, or a line for a shell:  $(setting_as_typed "CMD=$word")")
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

run_command() {
  local word command path
  job[kind]='command' invocation[subject]='command'
  word=$(command_word)
  if [[ -z $(typed_value PROG) ]]; then read_typed_settings "PROG=$(name_from "${word##*/}")"; fi
  prepare_settings
  warn_of_mistyped_headings
  check_before_queue
  if [[ $word == */* && -f $word && ! -x $word ]]; then
    die "$word may not be run as a command" "Allow it:  chmod +x $(quote "$word")"
  fi
  take_standard_input
  command=$(own_command)
  if ((setting[NODES] > 1)); then say_how_far_command_reaches; fi
  if [[ $word != */* ]] && path=$(type -P -- "$word"); then
    record COMMAND_PATH "$(realpath -ms -- "$path")"
  fi
  check_command_exists "$word"
  run_job "${setting[PROG]}" "$command"
}

read_command_line "$@"
warn_of_settings_after_dashes
given=()
for name in SOURCE EXECUTABLE SCRIPT CMD; do
  if [[ -z ${option[$name]+typed} ]]; then continue; fi
  [[ ${option[$name]} == *[![:space:]]* ]] || die "the command line: $name is empty"
  given+=("$name")
done
((${#given[@]} < 2)) || die "the command line: give one of ${given[0]} and ${given[1]}"

if [[ ${given[0]-} == SCRIPT ]]; then
  for part in "$kit_dir/tools/check"/*.bash; do source "$part"; done
  run_script
elif [[ ${given[0]-} == CMD ]] || words_are_command; then
  run_command
else
  run_program
fi
