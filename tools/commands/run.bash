# Build a program, run it as a job and show its output
#
# It can also run a program that is already built, any command, or a job script.
# It succeeds only if the job succeeds. Ctrl-C cancels the job.
#
# Settings: PROG ARGS DEVICE MINUTES GPUS CPUS MEMORY QUEUE ACCOUNT
# Settings: NODES TASKS_PER_NODE ARRAY SWEEP AT_ONCE CHECKPOINT
# Example: make run PROG=saxpy ARGS=1000
# Example: make run CMD='python train.py' CPUS=4 MEMORY=16G MINUTES=60
# Example: cuda-kit run mine.cu -- 1000
# Example: cuda-kit run ./solver
# Example: cuda-kit run job.sh
# Example: cuda-kit run CPUS=4 MEMORY=16G MINUTES=60 -- python train.py
# Manual: docs/work/run.md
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
  say "to submit that script:  $(scheduler_submit_command "$script")"
}

run_command() {
  local word command
  job[kind]='command' invocation[subject]='command'
  word=$(command_word)
  if [[ -z $(typed_value PROG) ]]; then read_typed_settings "PROG=$(name_from "${word##*/}")"; fi
  prepare_settings
  warn_of_mistyped_headings
  check_before_queue
  if [[ $word == */* && -f $word && ! -x $word ]]; then
    die "$word is not executable" "Make it executable:  chmod +x $(quote "$word")"
  fi
  take_standard_input
  command=$(own_command)
  if ((setting[NODES] > 1)); then say_how_far_command_reaches; fi
  record_command_paths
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
((${#given[@]} < 2)) || die "the command line: give one of ${given[0]} and ${given[1]}, not both"

if [[ ${given[0]-} == SCRIPT ]]; then
  for part in "$kit_dir/tools/check"/*.bash; do source "$part"; done
  run_script
elif [[ ${given[0]-} == CMD ]] || words_are_command; then
  run_command
else
  run_program
fi
