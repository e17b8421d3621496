#!/usr/bin/env bats
# Each job runs what its own build produced, whatever is built, edited or cleaned before it starts.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit
load ../helpers/lsf
load ../helpers/pbs

setup() {
  new_kit add_cuda
  write_program tile 'printf("TILE=%d\n", TILE);'
}

teardown() { cancel_jobs && end_lsf && end_pbs; }

# queue COMMAND...: submits the job, and leaves it queued with nobody watching.
queue() {
  start_command "$@"
  kill -TERM -- "-$runner"
  finish_run
}

# log_shows NAME ID LINE
log_shows() {
  within 40 grep -qs 'exited with status' "logs/$1.$2.out"
  output=$(<"logs/$1.$2.out")
  has_line "$3"
}

# two_sizes_survive [SETTING...]: queues two builds of one program, and then rebuilds and cleans.
two_sizes_survive() {
  queue tools/cuda-kit run tile HOST_FLAGS=-DTILE=8 "$@"
  first=$job
  queue tools/cuda-kit run tile HOST_FLAGS=-DTILE=16 "$@"
  lacks 'has been rebuilt'
  run -0 make clean
  contains "kept the files that job $first needs" "kept the files that job $job needs"
  [[ ! -e build/cpu/tile ]]
}

@test "Slurm: queued jobs keep their own binaries, until make clean finds that they have ended" {
  shared_sandbox_cluster
  two_sizes_survive DIRECTIVE=--hold
  scontrol release "$first,$job"
  log_shows tile "$first" TILE=8
  log_shows tile "$job" TILE=16
  within 20 no_job_is_left
  make clean
  [[ ! -e build && -s logs/tile.$first.record ]]
}

@test "LSF: queued jobs keep their own binaries" {
  new_lsf_site
  echo Later >"$LSF_STAND_IN/pending"
  two_sizes_survive
  rm "$LSF_STAND_IN/pending"
  log_shows tile "$first" TILE=8
  log_shows tile "$job" TILE=16
  grep -x 'EXIT_STATUS = 0' "logs/tile.$job.record"
}

@test "PBS: queued jobs keep their own binaries" {
  new_pbs_stand_in && write_pbs_site
  echo 'Not Running: later' >"$PBS_STAND_IN/pending"
  two_sizes_survive SITE=head
  rm "$PBS_STAND_IN/pending"
  log_shows tile "$first" TILE=8
  log_shows tile "$job" TILE=16
  within 10 grep -x 'EXIT_STATUS = 0' "logs/tile.$job.record"
}

@test "builds that race each run their own binary, and link their own objects" {
  mkdir src/parts
  mv src/tile.c src/parts
  # Every build has replaced the shared object file before any of them links.
  write_command racing-cxx '[[ $* != *tile.c.o* ]] || { : >"$WORK/linking.$$"
    until (($(ls "$WORK"/linking.* | wc -l) >= 3)); do sleep 0.1; done; }
    exec g++ "$@"'
  for n in 1 2 3; do
    tools/cuda-kit run parts "HOST_FLAGS=-DTILE=$n" HOST_CXX=racing-cxx >"$WORK/run.$n" 2>&1 3>&- &
    runners+=($!)
  done
  wait "${runners[@]}"
  for n in 1 2 3; do grep -x "TILE=$n" "$WORK/run.$n" || fail "$(<"$WORK/run.$n")"; done
}

@test "jobs with the same binary share one file, which finds a library through \$ORIGIN" {
  mkdir lib
  gcc -shared -fPIC -x c -o lib/libseven.so - <<<'int seven(void) { return 7; }'
  write_program tile 'int seven(void); printf("%d\n", seven());'
  printf '%s\n' 'PROG = tile' "LDLIBS = -Llib -lseven -Wl,-rpath,'\$ORIGIN/../../lib'" >local.conf
  for _ in 1 2; do
    run -0 make run
    has_line 7
  done
  [[ $(readlink build/.jobs/*/tile | uniq -c | xargs) == '2 ../../cpu/.tile.'* ]]
}

@test "sanitize, profile and verify run the job's own binary too" {
  rm src/tile.c
  for command in sanitize profile verify; do make "$command" ARGS=10; done
  run -0 grep -l 'build/\.jobs/....../add_cuda' logs/*.sh
  ((${#lines[@]} == 3))
  run -1 grep 'build/cpu' logs/*.sh
  [[ $(grep -l '^BINARY = add_cuda sha256:' logs/*.record | wc -l) == 3 ]]
}

@test "under BUILD_IN_JOB the job compiles the sources and the settings as they were" {
  shared_sandbox_cluster
  mkdir -p common "$WORK/far"
  echo '#define TILE (NEAR + CHOSEN + FAR + FLAG)' >common/tile.h
  echo '#define NEAR 1' >src/include/near.h
  echo '#define CHOSEN 20' >src/chosen.inc
  echo '#define FAR 300' >"$WORK/far/far.h"
  sed -i '1i #include "../common/tile.h"\n#include <near.h>\n#include NAME\n#include "far.h"' src/tile.c
  printf '%s\n' 'BUILD_IN_JOB = yes' 'DIRECTIVE = --hold' 'PROG = tile' \
    "HOST_FLAGS = -DFLAG=4000 -DNAME='\"chosen.inc\"' -I$WORK/far" >local.conf
  queue make run
  first=$job
  queue make run
  sed -i 's/[0-9]/9/' src/include/near.h src/chosen.inc local.conf
  rm -r common src/tile.c
  scontrol release "$first"
  log_shows tile "$first" TILE=4321
  grep '^COMPILE = gcc .*-DFLAG=4000' "logs/tile.$first.record"

  # A header that is named by an absolute path cannot be copied for the job.
  echo '#define FAR 900' >"$WORK/far/far.h"
  scontrol release "$job"
  log_shows tile "$job" "cuda-kit: $WORK/far/far.h has changed since the job was submitted [source-changed]"
  lacks TILE=
}

@test "a template that names the binary itself still works, and is said to share it" {
  sed 's|@COMMAND@|build/cpu/@PROG@|' jobs/templates/local.sh.in >own.in
  run -0 make run PROG=tile HOST_FLAGS=-DTILE=5 TEMPLATE=own.in
  has_line TILE=5
  contains 'the template has no @COMMAND@'
  run -1 grep BINARY logs/tile.*.record
}
