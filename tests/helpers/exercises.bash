# For the tests of make learn and make grade.

# A kit with the checker, and every exercise's check, built.
new_teaching_kit() {
  require untouched-exercises
  local folder seed=$SHARED/teaching
  (
    flock 9
    if [[ ! -e $seed/kit/logs/grades.csv ]]; then
      BATS_TEST_TMPDIR=$seed new_kit
      for folder in exercises/*; do hand_in "$seed/class" solved "${folder:10:2}"; done
      make grade "HANDINS=$seed/class" >&2
    fi
  ) 9>"$seed.lock"
  plain_environment
  export KIT=$WORK/kit
  clone_seed "$seed/kit"
  cd "$KIT" || return
  rm -r logs
}

name_of() { basename "$ROOT/exercises/$1"-*; }

# solve NUMBER [SED_SCRIPT]: puts the solution in the exercise's place, changed by the script.
solve() { sed "${2-}" "exercises/$(name_of "$1")/solution.cu" >"exercises/$(name_of "$1")/exercise.cu"; }

# hand_in FOLDER STUDENT NUMBER [SED_SCRIPT]: the same, as that student's file. Sets $handin to its path.
hand_in() {
  handin=$1/$2/exercises/$(name_of "$3")/exercise.cu
  mkdir -p "${handin%/*}"
  sed "${4-}" "$ROOT/exercises/$(name_of "$3")/solution.cu" >"$handin"
}

# said_of STUDENT: what logs/grades.txt has of that student, on one line.
said_of() { awk -v head="==== $1: " '/^==== / { on = index($0, head) == 1 } on' logs/grades.txt | tr '\n' ' '; }

# grade_table: hands in each row on standard input, and requires its kind and its words.
# A row is as in tests/fixtures/wrong-answers.txt; one with no kind must pass.
grade_table() {
  local number student script kind words rows failed=''
  rows=$(grep -v '^#')
  while IFS=@ read -r number student script _; do hand_in "$WORK/class" "$number $student" "$number" "$script"; done <<<"$rows"
  make grade "HANDINS=$WORK/class"
  while IFS=@ read -r number student script kind words; do
    grep -qxF "\"$number $student\",$(name_of "$number"),$([[ -n $kind ]] && echo failed || echo passed),$kind" logs/grades.csv &&
      [[ -z $kind || $(said_of "$number $student") =~ $words ]] ||
      fail "$number $student: expected [$kind] and $words" "$(said_of "$number $student")" || failed=yes
  done <<<"$rows"
  [[ -z $failed ]]
}
