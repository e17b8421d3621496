#!/usr/bin/env bats
# SOLUTIONS=no, for make dist, make install and cuda-kit init.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/exercises

setup() {
  require untouched-exercises solutions
  plain_environment
  copy_release "$WORK/clone"
  cd "$WORK/clone" || return
  # An instructor has tried two exercises, and has reset one of them.
  solve 06 && solve 07
  make reset EXERCISE=7
}

# has_no_solutions FOLDER
has_no_solutions() {
  local file
  run -0 find "$1" -name 'solution.*' -o -name 'answer-*' -o -name answers
  [[ -z $output ]]
  run -1 grep -riE 'spoiler|solution' "$1"/exercises/*/hints.md
  [[ $(grep -lx '## 2' "$1"/exercises/*/hints.md | wc -l) == 32 ]]
  for file in exercises/*/exercise.*; do cmp "$1/$file" "$ROOT/$file"; done
}

@test "a tarball has no solution and no answer, and a class can still learn and be graded" {
  run -2 make dist SOLUTIONS=non
  run -0 make dist SOLUTIONS=no
  contains 'exercises/06-grid-stride/exercise.cu may hold an answer'
  cmp exercises/06-grid-stride/{exercise,solution}.cu
  tar -xf build/*.tar.gz
  has_no_solutions cuda-kit-*

  mv cuda-kit-* "$WORK/class"
  new_teaching_kit
  rm -r exercises
  cp -r "$WORK/class/exercises" .
  solve 01
  run -0 make learn EXERCISE=1
  lacks solution
  run -0 make hint EXERCISE=2
  hand_in handins right 02 && hand_in handins leaves 02 '/<<</s/.*/exit(0);/'
  make grade HANDINS=handins EXERCISE=2
  output=$(<logs/grades.csv)
  has_line right,02-global-index,passed, leaves,02-global-index,failed,ended-early
  run -2 bash -c 'ulimit -v 8000000 && make grade HANDINS=handins EXERCISE=2'
  contains 'no answer can be judged here'
}

@test "an install loses its solutions, and an upgrade does not bring them back" {
  share=$WORK/apps/share/cuda-kit
  make install "PREFIX=$WORK/apps"
  echo '// ours' >>"$share/exercises/03-bounds-guard/solution.cu"
  run -0 make install "PREFIX=$WORK/apps" SOLUTIONS=no
  contains '03-bounds-guard/solution.cu is your own file, so it stays'
  rm "$share/exercises/03-bounds-guard/solution.cu"
  has_no_solutions "$share"
  run -0 make install "PREFIX=$WORK/apps"
  contains 'SOLUTIONS=yes'
  has_no_solutions "$share"
}

@test "a working copy has no solutions, and says that its kit has them" {
  run -0 tools/cuda-kit init "$WORK/course" SOLUTIONS=no
  contains "the kit in $PWD, which has them"
  has_no_solutions "$WORK/course"
}
