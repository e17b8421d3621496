# Check your answer each time that you save an exercise
#
# When the exercise is solved, it moves on to the next. Ctrl-C stops it.
#
# Example: make watch
# Example: cuda-kit watch
# Manual: docs/exercises.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/teach"/*.bash; do source "$part"; done

# file_state FILE: prints something that changes at each save, or nothing if the file is missing.
# It looks by name, so an editor may save by renaming. It asks for no notice from the kernel, which
# hears nothing of a save on another machine. Listing the folder and reading the file make a
# network file system refresh what it has cached of them.
file_state() {
  local file=$1 listed
  for listed in "${file%/*}"/*; do
    if [[ $listed != "$file" ]]; then continue; fi
    cksum -- "$file" 2>/dev/null || true
    stat -L -c '%i %y' -- "$file" 2>/dev/null || true
  done
}

# wait_for_save FILE STATE: returns once the file has left that state. An editor may still be
# writing it, so the new state must be seen twice.
wait_for_save() {
  local file=$1 checked=$2 now=$2 before=$2
  until [[ -n $now && $now != "$checked" && $now == "$before" ]]; do
    sleep 0.3
    # If make leads the session, as under ssh -t, no signal says that the terminal has closed.
    if [[ $had_terminal == yes && ! -t 1 ]]; then exit 1; fi
    before=$now
    now=$(file_state "$file")
  done
}

# watch_exercise NAME: returns when it is solved.
watch_exercise() {
  local name=$1 file state is_first_check=yes hint
  file=$(answer_file "$name")
  hint=$(suggest hint "$(exercise_option "$name")")
  while true; do
    # This comes before the check, so that a save during the check is not missed.
    state=$(file_state "$file")
    forget_answers
    survey "${exercises[@]}"
    check_exercises "$name"
    if is_solved "$name"; then break; fi
    if [[ $is_first_check == yes ]]; then show_task "$name"; fi
    is_first_check=no
    show_check "$name"
    say "waiting for you to save $file. Ctrl-C stops this. Stuck?  $hint"
    wait_for_save "$file" "$state"
    printf '\n---- saved at %(%H:%M:%S)T ----\n' -1
  done
  show_check "$name"
  say_is_right "$name"
  echo
  show_progress "${exercises[@]}"
}

# exercises_from NAME: prints it and the later exercises, and then all of them from the start.
exercises_from() {
  printf '%s\n' "${exercises[@]}" | grep -A "${#exercises[@]}" -xF -- "$1"
  printf '%s\n' "${exercises[@]}"
}

read_command_line "$@"
list=$(list_exercises)
mapfile -t exercises <<<"$list"
begin_teaching
if wants_job; then
  die "$(suggest watch) submits no jobs, so it takes no DEVICE" \
    "To run an answer as a job:  $(suggest learn "DEVICE=${setting[DEVICE]}")"
fi
name=$(named_exercise "${exercises[@]}")
had_terminal=no
if [[ -t 1 ]]; then had_terminal=yes; fi
say 'checking the answers that have changed'
if [[ -z $name ]]; then
  survey "${exercises[@]}"
  check_exercises
  name=$(first_unsolved "${exercises[@]}")
fi

while [[ -n $name ]]; do
  watch_exercise "$name"
  mapfile -t later < <(exercises_from "$name")
  name=$(first_unsolved "${later[@]}")
done
say "all the exercises are solved. $(suggest learn) says what comes next."
