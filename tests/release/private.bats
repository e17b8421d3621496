#!/usr/bin/env bats
# What make dist and make install leave out, and the two lists of checksums.
# bats file_tags=slow

load ../helpers/kit

setup() {
  plain_environment
  copy_release "$WORK/clone"
  cd "$WORK/clone" || return
}

@test "hidden files, private files and hand-ins are left out, and named" {
  mkdir -p "$WORK"/{private,home/data} exercises/handins/guest01
  chmod 700 "$WORK"/{private,home}
  echo secret | tee src/{.env,notes.txt} "$WORK"/{private,home/data}/key jobs/sites/.token \
    exercises/{handins/guest01/exercise.cu,01-first-launch/guest02.cu} >/dev/null
  chmod 600 src/{.env,notes.txt}
  ln -s "$WORK/private" "$WORK/home/data" src
  cp -r exercises/{03-bounds-guard,50-clamp}
  cp -r exercises/01-first-launch{,-guest03}
  echo '#include "more.h"' >>exercises/50-clamp/check.cu
  touch exercises/50-clamp/more.h
  run -0 make dist
  contains 'left out '{src/{.env,notes.txt,private,data},jobs/sites/.token}, \
    'left out exercises/'{handins,01-first-launch{/guest02.cu,-guest03}},
  [[ $(grep -c 'left out' <<<"$output") == 8 ]]
  mkdir "$WORK/unpacked" && tar -xf build/*.tar.gz -C "$WORK/unpacked"
  run -1 grep -rx secret "$WORK/unpacked"
  ls "$WORK"/unpacked/*/{exercises/50-clamp/more.h,modules/cuda-kit/.version,.gitignore}
}

@test "a private site file stops an install, unless the whole kit is as private" {
  chmod 600 jobs/sites/{della,vista}.conf
  run -2 make install "PREFIX=$WORK/apps"
  contains {della,vista}'.conf is more private' "chmod -R go+rX $PWD/jobs/sites/vista.conf"
  [[ ! -e $WORK/apps ]]
  chmod -R go= .
  run -0 make dist
  lacks 'left out'
}

@test "make checksums adds to both lists, keeps their old lines, and refuses a solved exercise" {
  require solutions
  printf '1 2 exercises/50-clamp/exercise.cu' >>tools/teach/handed-out.txt
  before=$(cat tools/{release/shipped,teach/handed-out}.txt)
  echo '# new' | tee -a jobs/sites/vista.conf >>exercises/02-global-index/exercise.cu
  echo '// my answer' >>exercises/03-bounds-guard/exercise.cu
  run -0 make checksums EXERCISE=2
  contains 'left out exercises/03-'
  run -1 grep -r 'my answer' tools/teach
  output=$(cat tools/{release/shipped,teach/handed-out}.txt)
  has_line "$(cksum jobs/sites/vista.conf)" "$(cksum exercises/02-global-index/exercise.cu)"
  run -1 grep -vxFe "$output" <<<"$before"
  cmp exercises/02-global-index/exercise.cu tools/teach/handed-out/02-global-index.cu
  cp exercises/01-first-launch/{solution,exercise}.cu
  run -2 make checksums EXERCISE=1
  contains 'holds the solution'
}
