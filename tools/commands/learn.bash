# Show an exercise, and check your answer
#
# If you name no exercise, it takes the first unsolved exercise. It needs no
# GPU. With DEVICE=gpu, it also runs your answer as a job.
#
# Settings: DEVICE
# Example: make learn
# Example: make learn EXERCISE=3
# Example: cuda-kit learn
# Example: cuda-kit learn 3
# Manual: docs/exercises.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/teach"/*.bash; do source "$part"; done

run_exercise_as_job() {
  local name=$1 seconds=30
  prepare_programs
  if [[ -n ${setting[ARRAY]} ]]; then
    setting_error ARRAY 'cannot be used with an exercise, which is a single job'
  fi
  use_program "$name"
  add_exercise "$name"
  check_before_queue
  build_for_job "$name"
  require_good_build
  run_job "$name" "$(quote "${kit}tools/node/exercise" "$seconds" "${job[folder]:-$build_dir}/$name")"
}

# add_job NAME
add_job() {
  local name=$1
  echo
  if is_script_exercise "$name"; then
    say "the check of $name submits nothing. Its task says how to run it in the sandbox."
    return
  fi
  run_exercise_as_job "$name"
  if ! is_solved "$name"; then
    say 'the job checks only the results. You must still fix what the CPU runtime found above.'
  fi
}

# last_kernel_exercise NAME...
last_kernel_exercise() {
  local name last=$1
  for name; do
    if ! is_script_exercise "$name"; then last=$name; fi
  done
  echo "$last"
}

# say_try_again NAME NEXT
say_try_again() {
  local name=$1 next=$2 exercise='' commands
  if [[ $name != "$next" ]]; then exercise=$(exercise_option "$name"); fi
  commands="Then:  $(suggest learn "$exercise")   Stuck?  $(suggest hint "$exercise")"
  say "next, open $(answer_file "$name"). $commands"
}

# say_all_solved KERNEL_EXERCISE
say_all_solved() {
  local learn
  learn=$(suggest learn "$(exercise_option "$1")")
  say 'all are solved. If you have not yet run an exercise as a job, that is the last step.'
  echo "  On a cluster, or with a GPU:  $learn DEVICE=gpu"
  echo "  With neither:  $(suggest sandbox)   and in it:  $learn DEVICE=auto"
}

# report_exercise NAME NEXT JUST_SOLVED: it ends the command if that exercise is unsolved.
report_exercise() {
  local name=$1 next=$2 just_solved=$3
  if ! is_solved "$name"; then show_task "$name"; fi
  if was_checked "$name"; then show_check "$name"; fi
  if wants_job; then add_job "$name"; fi
  if ! is_solved "$name"; then
    # The new task has pushed that news off the screen.
    if [[ -n $just_solved ]]; then say "you have solved $just_solved. The task above is $name."; fi
    say_try_again "$name" "$next"
    exit 1
  fi
  say_is_right "$name"
}

read_command_line "$@"
list=$(list_exercises)
mapfile -t exercises <<<"$list"
begin_teaching
named=$(named_exercise "${exercises[@]}")
last=$(last_kernel_exercise "${exercises[@]}")

# `first` is the first unsolved exercise before the checks, and `next` is the first after them.
survey "${exercises[@]}"
first=$(first_unsolved "${exercises[@]}")
check_exercises "${named:-$first}"
next=$(first_unsolved "${exercises[@]}")

if [[ -n $named ]]; then
  shown=$named
elif wants_job; then
  # The job is for the answer that the learner has been working on, even if it is now right.
  shown=${first:-$last}
else
  shown=${next:-$first}
fi

show_progress "${exercises[@]}"
just_solved=''
if [[ -n $first && $first != "$shown" ]] && is_solved "$first"; then
  just_solved=$first
  say_is_right "$first"
fi
if [[ -n $shown ]]; then report_exercise "$shown" "$next" "$just_solved"; fi

if [[ -n $next ]]; then
  say "next, open $(answer_file "$next"). For its task:  $(suggest learn)"
elif wants_job && ! is_script_exercise "$shown"; then
  say 'all are solved, and one has run as a job. docs/first-job.md explains how a job works.'
else
  say_all_solved "$last"
fi
