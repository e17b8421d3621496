#!/usr/bin/env bats
# make watch and make reset.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/exercises

setup() { new_teaching_kit; }

teardown() {
  if [[ -n ${watcher-} ]]; then kill -- "-$watcher" 2>/dev/null || true; fi
}

has_waited() { (($(grep -c 'waiting for you' "$WORK/watch.out") == $1)); }

@test "make watch checks each save, however it is made, and moves on until all are solved" {
  keep_exercises 01 02 03
  file=$(answer_of 02)
  solve 03
  setsid make watch EXERCISE=2 &>"$WORK/watch.out" 3>&- &
  watcher=$!
  within 60 has_waited 1
  # As vim saves: for a moment there is no file. The new file has the old file's time.
  mv "$file" "$file~"
  sleep 0.7
  sed 's/<<</<</' "$(solution_of 02)" >"$file.new"
  touch -r "$file~" "$file.new"
  mv "$file.new" "$file"
  within 60 has_waited 2
  solve 02
  within 60 has_waited 3
  solve 01
  wait "$watcher"
  output=$(<"$WORK/watch.out")
  contains '[compile-error]' '02-global-index is right' 'save exercises/01-' 'all the exercises are solved'
  lacks 'no such file' 'save exercises/03-'
  [[ $(grep -c '## Rules' <<<"$output") == 2 ]]
  run -2 make watch DEVICE=gpu
  contains 'submits no jobs'
}

@test "make reset keeps every answer, and works in a working copy" {
  cp "$ROOT"/{.gitignore,.clangd,compile_flags.txt} .
  tools/cuda-kit init "$WORK/my course"
  for folder in "$KIT" "$WORK/my course"; do
    cd "$folder"
    file=$(answer_of 07)
    for answer in first second; do
      echo "$answer" >"$file"
      run -0 make reset EXERCISE=7
      cmp "$file" "$ROOT/$file"
    done
    contains "your answer is now in ${file%/*}/answer-2.cu"
    run -0 make reset EXERCISE=grid-2d
    contains 'already as it was handed out'
    rm "$file"
    make reset EXERCISE=7
    cmp "$file" "$ROOT/$file"
    [[ $(cat "${file%/*}"/answer-*) == $'first\nsecond' ]]
  done
}

@test "make reset changes nothing unless it can finish" {
  solve 01
  cp -r exercises/01-first-launch exercises/50-mine
  before=$(cksum exercises/*/*)
  run -2 make reset
  contains 'say which exercise'
  run -2 make reset EXERCISE=50
  contains 'the kit has no copy'
  run -2 bash -c 'trap "" XFSZ; ulimit -f 0; make reset EXERCISE=1'
  [[ $(cksum exercises/*/*) == "$before" ]]
}
