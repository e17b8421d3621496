#!/usr/bin/env bats
# The kit removes or replaces only what it can show that it wrote.
# bats file_tags=slow

load ../helpers/kit

setup() {
  new_kit add_cuda
  write_program mine ''
}

@test "make clean leaves a file of the user's in any folder of build/, under any name" {
  mkdir src/many && cp src/mine.c src/many
  make
  find build -type d | while read -r folder; do echo mine | tee "$folder"/{notes.txt,saxpy,old.o} >/dev/null; done
  cp build/cpu/mine build/cpu/mine-before-my-change
  echo mine >build/cpu/many
  expected=$({ grep -rlx mine build && echo build/cpu/mine-before-my-change; } | sort)
  run -0 make clean
  contains 'kept the rest of build/'
  [[ $(find build -type f | sort) == "$expected" ]]
}

@test "with build/ a link to a scratch folder, make clean leaves the link and all else that is there" {
  rm src/add_cuda.cu
  mv build "$WORK/scratch" && ln -s "$WORK/scratch" build
  mkdir -p "$WORK"/scratch/{empty,data}
  echo mine >"$WORK/scratch/data/results"
  make
  make clean
  [[ -L build && $(cd "$WORK/scratch" && find . -mindepth 1 | sort | xargs) == './data ./data/results ./empty' ]]
  make run PROG=mine
}

@test "a file or a link of the user's that has a program's name is not built over" {
  rm src/add_cuda.cu
  echo mine >own
  for put in cp 'ln -sr'; do
    $put own build/cpu/mine
    run -2 make
    contains build/cpu/mine '[file-in-the-way]'
    [[ $(<build/cpu/mine) == mine ]]
    rm build/cpu/mine
  done
}

@test "a copy of a job script is the user's, even under another program's name" {
  rm src/add_cuda.cu
  write_program other ''
  make jobs
  cp jobs/other.sh jobs/long_run.sh
  cp jobs/other.sh jobs/mine.sh
  cp jobs/other.sh original
  make MINUTES=5 clean all clean
  cmp original jobs/long_run.sh
  cmp original jobs/mine.sh
}

@test "what the user sends to logs/build.out or logs/submit.out stays, whether make fails or not" {
  rm src/add_cuda.cu
  mkdir logs
  make >logs/build.out
  make run >logs/submit.out
  write_program mine oops
  run -2 make
  contains 'may run the old program from an earlier build'
  grep 'ready. Next' logs/build.out
  grep 'mine exited with status 0' logs/submit.out
}

@test "a failed build is kept for make explain, until a build succeeds" {
  rm src/add_cuda.cu
  write_program mine oops
  run -2 make
  run -0 make explain
  contains '[compile-error]'
  write_program mine '' && make
  run -0 make explain
  contains 'nothing to explain'
}

@test "make says what it changes in the job scripts, once, and only when it does" {
  make jobs SITE=h200 MINUTES=100
  run -0 make jobs SITE=h200
  contains 'changed jobs/add_cuda.sh jobs/mine.sh' local.conf
  [[ $(grep -E '^  (was|now): ' <<<"$output") == $'  was: #SBATCH --time=100\n  now: #SBATCH --time=15' ]]
  run -0 make jobs SITE=h200
  lacks changed
}
