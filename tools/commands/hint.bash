# Show the next hint for an exercise
#
# If you name no exercise, the hint is for the first unsolved exercise.
#
# Example: make hint EXERCISE=3
# Example: cuda-kit hint 3
# Manual: docs/exercises.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/teach"/*.bash; do source "$part"; done

read_command_line "$@"
list=$(list_exercises)
mapfile -t exercises <<<"$list"
begin_teaching
name=$(named_exercise "${exercises[@]}")
if [[ -z $name ]]; then
  survey "${exercises[@]}"
  check_exercises
  name=$(first_unsolved "${exercises[@]}")
fi
if [[ -z $name ]]; then
  say "all the exercises are solved. $(suggest learn) says what comes next."
  exit
fi

hints=$(read_text "exercises/$name/hints.md")
if ! total=$(grep -c '^## ' <<<"$hints"); then
  die "exercises/$name/hints.md has no hints" 'Each hint begins with a line such as:  ## 1'
fi
counter=${outputs}build/.learn/$name.hints
number=$(grep -sxE '[0-9]+' "$counter") || number=0
number=$((number < total ? number + 1 : total))
write_output "$counter" <<<"$number"

say "$name, hint $number of $total"
awk -v wanted="$number" '/^## / { hint++; next } hint == wanted && NF { print "  " $0 }' <<<"$hints"
if ((number == total)); then
  echo "The earlier hints are in exercises/$name/hints.md."
  say_how_to_reset "$name"
fi
