# For the tests of make learn and make grade.

TEACHING_SEED=$SHARED/teaching/kit

# Builds the checker and every exercise's check in $TEACHING_SEED, once for all the test files.
build_teaching_seed() {
  [[ -e $TEACHING_SEED/ready ]] || (
    flock 9
    if [[ -e $TEACHING_SEED/ready ]]; then exit; fi
    BATS_TEST_TMPDIR=${TEACHING_SEED%/*} new_kit add_cuda
    add_exercises
    objects=()
    for check in exercises/*/check.cu; do
      folder=${check%/*}
      objects+=(".objects/${folder##*/}.check.o")
    done
    in_kit 'source tools/teach/judging.bash; load_settings; build_checks 2 "$@"' "${objects[@]}" \
      >/dev/null
    : >ready
  ) 9>"$SHARED/teaching.lock"
}

# Enters a fresh copy of that kit. Its path is the same for all the tests of a file, because
# helpers/bin/g++ can reuse the runtime's headers only under one path.
new_teaching_kit() {
  require untouched-exercises solutions
  build_teaching_seed
  plain_environment
  export KIT=$BATS_FILE_TMPDIR/kit
  rm -rf "$KIT"
  clone_seed "$TEACHING_SEED"
  cd "$KIT" || return
  rm -rf logs ready
}

name_of() {
  local folders=("$ROOT/exercises/$1"-*)
  echo "${folders[0]##*/}"
}

# solution_of NUMBER: prints the path of the kit's own solution.
solution_of() { echo "$ROOT/exercises/$1"-*/solution.*; }

# answer_of NUMBER: prints the path of the file that the learner edits.
answer_of() {
  local files=("$ROOT/exercises/$1"-*/exercise.*)
  echo "${files[0]#"$ROOT"/}"
}

# solve NUMBER [SED_SCRIPT]: puts the solution in the exercise's place, changed by the script.
solve() { sed "${2-}" "$(solution_of "$1")" >"$(answer_of "$1")"; }

# hand_in FOLDER STUDENT NUMBER [SED_SCRIPT]: the same, as that student's file. Sets $handin to its path.
hand_in() {
  handin=$1/$2/$(answer_of "$3")
  mkdir -p "${handin%/*}"
  sed "${4-}" "$(solution_of "$3")" >"$handin"
}

# said_of STUDENT: what logs/grades.txt has of that student, on one line.
said_of() { awk -v ORS=' ' -v head="==== $1: " '/^==== / { on = index($0, head) == 1 } on' logs/grades.txt; }

# grade_table: hands in each row on standard input, and requires its kind and its words.
# A row is as in tests/teach/answers/wrong.txt; one with no kind must pass.
grade_table() {
  local number student script kind words verdict rows failed=''
  rows=$(grep -v '^#')
  while IFS=@ read -r number student script _; do hand_in "$WORK/class" "$number $student" "$number" "$script"; done <<<"$rows"
  make grade "HANDINS=$WORK/class"
  output=$(grep -v ',missing,$' logs/grades.csv)
  while IFS=@ read -r number student script kind words; do
    verdict=passed
    if [[ -n $kind ]]; then verdict=failed; fi
    has_line "\"$number $student\",$(name_of "$number"),$verdict,$kind" &&
      [[ -z $kind || $(said_of "$number $student") =~ $words ]] ||
      fail "$number $student: expected [$kind] and $words" "$(said_of "$number $student")" || failed=yes
  done <<<"$rows"
  [[ -z $failed ]]
}

# keep_exercises NUMBER...: removes all the others.
keep_exercises() {
  local folder
  for folder in exercises/*; do
    if [[ " $* " != *" ${folder:10:2} "* ]]; then rm -r "$folder"; fi
  done
}
