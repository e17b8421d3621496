#!/usr/bin/env bats
# make learn and make hint: which exercise, the progress, and the learner's files.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit
load ../helpers/exercises

setup() { new_teaching_kit; }

@test "the first make learn names the first file, and a mistake is shown with its thread" {
  run --separate-stderr -2 make learn
  contains 'next, open exercises/01-first-launch/exercise.cu. Then:  make learn   Stuck?  make hint'
  solve 01 's/<<<1, n>>>/<<<1, n - 1>>>/'
  run --separate-stderr -2 make learn
  as_shown_in docs/exercises.md
}

@test "progress follows the files as they stand, and none of them is written" {
  solve 01 && solve 02 && solve 05
  before=$(cksum exercises/*/*)
  run -2 make learn
  contains '[x] 01-' '[x] 02-' '[ ] 03-' '[x] 05-' '3 of 32 solved' 'open exercises/03-bounds-guard/exercise.cu'
  # The same length and the same time.
  solve 01 's/in\[i\] \* in/in[i] + in/'
  touch -r exercises/01-*/check.cu exercises/01-*/exercise.cu
  run -2 make learn
  contains '[ ] 01-' '2 of 32 solved' '[wrong-answer]'
  solve 01
  run -2 make learn
  contains '01-first-launch is right' '3 of 32 solved' 'you have solved 01-first-launch.'
  make hint clean
  [[ $(cksum exercises/*/*) == "$before" && ! -e build ]]
}

@test "a changed check judges again what was solved" {
  solve 01
  run -0 make learn EXERCISE=1
  sed -i 's/return in\[i\] \* in\[i\]/return in[i]/' exercises/01-*/check.cu
  solve 02 '1s/.*/#include "mine.h"/'
  : >src/include/mine.h
  run -0 make learn EXERCISE=2
  contains '[ ] 01-' '[x] 02-'
  echo '#define blockIdx threadIdx' >src/include/mine.h
  run -2 make learn EXERCISE=1
  contains '[ ] 02-'
}

@test "EXERCISE is a number, a name or both, and its verdict is make's" {
  exercise_for() {
    source tools/teach/exercises.bash
    option[EXERCISE]=$1
    mapfile -t names < <(list_exercises)
    named_exercise "${names[@]}"
  }
  check_table exercise_for <<'END'
9|=09-atomic-counter
09|=09-atomic-counter
atomic-counter|=09-atomic-counter
09-atomic-counter|=09-atomic-counter
histogam|Did you mean histogram?
0|there is no exercise 0
99|there is no exercise 99
END
  solve 09
  run -0 make learn EXERCISE=exercises/09-atomic-counter/
  contains '09-atomic-counter is right' 'next, open exercises/01-'
  run -2 make learn EXERCISE=10
  contains 'make learn EXERCISE=10' 'make hint EXERCISE=10'
  for name in '*' '$(touch ran)'; do
    run -2 make learn "EXERCISE=$name"
    contains "there is no exercise $name"
  done
  [[ ! -e ran ]]
  run -2 make run EXERCISE=1
  contains 'It is for make learn, make watch, make hint, make reset, make grade'
}

@test "with all solved it succeeds, and sends the learner to a job" {
  # docs/teaching/class.md solves them all, and docs.bats runs that page.
  keep_exercises 01 16 26
  solve 01 && solve 16 && solve 26
  run -0 make learn
  contains '3 of 3 solved' 'make learn EXERCISE=16 DEVICE=gpu' 'make sandbox'
  run -0 make hint
  contains 'all the exercises are solved'
}

@test "make hint gives one more each time, for the first unsolved or the one named" {
  solve 01
  for number in 1 2 3; do
    run -0 make hint
    contains "02-global-index, hint $number of 4"
    lacks solution.cu
  done
  contains 'n / threads'
  lacks 'hint 2'
  run -0 make hint EXERCISE=7
  contains '07-grid-2d, hint 1 of'
  for _ in 1 2; do
    run -0 make hint
    contains 'hint 4 of 4' exercises/02-global-index/solution.cu 'make reset EXERCISE=02'
  done
}

@test "a file as editors save it is the same answer, or its fault is named" {
  file=exercises/01-first-launch/exercise.cu
  solve 01 '1s/^/\xef\xbb\xbf/; s/$/\r/'
  run -0 make learn EXERCISE=1
  iconv -t UTF-16 exercises/01-*/solution.cu >"$file"
  run -2 make learn
  contains 'Save it as UTF-8' '[source-not-utf8]'
  solve 01 's/threadIdx.x;/threadIdx.x/'
  echo 'scribbled on' >>exercises/01-first-launch/solution.cu
  run -2 make learn
  contains "$file:5:3: error" '[compile-error]'
  rm "$file"
  run -2 make learn
  contains 'there is no such file' 'make reset EXERCISE=01'
  [[ ! -e $file ]]
}

@test "a machine that cannot run the checker is not blamed on the learner" {
  run -2 bash -c 'ulimit -v 8000000 && make learn'
  contains 'solution.cu fails its own check, so no answer can be judged here' ulimit
  lacks solved
}

@test "the environment cannot switch the checker off" {
  solve 10 /__syncthreads/d
  run -2 env CUDA_KIT_TRAFFIC= make learn EXERCISE=10
  contains '[missing-barrier]'
}

@test "on a login node it submits nothing, whatever the settings files say and the modules do" {
  for command in sbatch squeue srun; do write_command "$command" "touch '$WORK/asked'"; done
  write_command scontrol 'sleep 60'
  echo 'DEVICE = gpu' >local.conf
  solve 01
  run -0 timeout 30 make learn EXERCISE=1
  for settings in SITE=vista 'SITE=perlmutter BUILD_IN_JOB=yes'; do
    # shellcheck disable=SC2086
    run -0 make learn EXERCISE=1 $settings
  done
  [[ ! -e $WORK/asked && ! -e logs ]]
  run -2 make learn SITE=nowhere
  contains 'has no file'
}

@test "it takes the compiler that the site's modules give" {
  mkdir pinned
  printf '#!/bin/sh\ntouch "%s/used"\nexec %s "$@"\n' "$WORK" "$(command -v g++)" >pinned/g++
  chmod +x pinned/g++
  echo "MODULE_INIT = PATH=$PWD/pinned:\$PATH" >local.conf
  solve 01
  run -0 make learn EXERCISE=1
  [[ -e $WORK/used ]]
}

@test "an answer is built with the compiler and the flags that its check has" {
  ln -s "$(command -v g++)" mine++
  solve 01
  run -0 make learn EXERCISE=1 HOST_CXX=./mine++ HOST_FLAGS=-fsanitize=null,shift
}

@test "a DEVICE on the command line adds a job, and both must pass" {
  solve 01
  run -0 make learn DEVICE=auto
  contains 'next, open exercises/02-'
  grep -q 'every answer is right' logs/01-first-launch.*.out
  run -2 make learn EXERCISE=13 DEVICE=auto
  contains '[bank-conflict]' '13-bank-conflict exited with status 0' 'must still fix'
  solve 01 's/square<<<.*/exit(0);/'
  run -2 make learn EXERCISE=1 DEVICE=auto
  grep -qF '[ended-early]' logs/01-first-launch.*.out
}

@test "DEVICE=gpu with no GPU fails, and says so" {
  use_nvcc
  solve 01
  run -2 make learn EXERCISE=1 DEVICE=gpu CUDA_ARCHS=90
  contains 'no GPU here'
}

@test "a plain make builds no exercise" {
  run -0 make -n
  lacks exercise
}

@test "a new exercise is one folder, even with no page and with a number that is taken" {
  cp -r exercises/03-bounds-guard exercises/17-Clamp
  rm exercises/17-Clamp/task.md
  run -2 make learn EXERCISE=Clamp
  contains '[ ] 17-Clamp' '0 of 33 solved' 'make hint EXERCISE=17-Clamp'
  cp exercises/17-Clamp/{solution,exercise}.cu
  run -0 make learn EXERCISE=17-Clamp
}

@test "the task is shown until it is solved, and a failed traffic rule leads to the page" {
  run -2 make learn EXERCISE=12
  contains '## Rules' '(docs/course/transpose.md)' '[uncoalesced-access]'
  run -0 bash -c "$(grep '^ *make profile PROG=12-coalesce' <<<"$output" | tail -n 1)"
  contains 'The worst line is exercises/12-coalesce/exercise.cu:' .traffic.html 'judges only the numbers'
  solve 12
  run -0 make learn EXERCISE=12
  lacks '## Rules' 'make profile' 'only the numbers'
}

@test "a job script is checked with no compiler, and DEVICE submits nothing" {
  rm -r build
  write_command g++ 'exit 1'
  write_command sbatch "touch '$WORK/asked'"
  run -2 make learn EXERCISE=26
  contains 'next, open exercises/26-first-job/exercise.sh'
  solve 26 's/$/\r/'
  run -2 make learn EXERCISE=26
  contains '[dos-line-ends]'
  solve 26
  run -0 make learn EXERCISE=26 DEVICE=gpu
  contains '[x] 26-' 'submits nothing'
  [[ ! -e $WORK/asked && ! -e logs ]]
}

@test "it works under a path with spaces" {
  mv "$KIT" "$WORK/my kit's folder"
  cd "$WORK/my kit's folder"
  solve 10 /__syncthreads/d
  run -2 make learn EXERCISE=10
  contains 'CPU runtime: exercises/10-barrier/exercise.cu:'
  lacks "$WORK"
}
