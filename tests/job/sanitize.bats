#!/usr/bin/env bats
# make sanitize: the checker on the CPU runtime, and compute-sanitizer where there is a GPU.
# shellcheck disable=SC2030,SC2031 # Each test has a PATH of its own.
load ../helpers/kit
# bats file_tags=slow

setup_file() {
  new_kit
  cp "$ROOT/tests/fixtures/course/no_barrier.cu" src
  sed 's/if (i < n) c\[i\]/c[i]/' src/add_cuda.cu >src/no_guard.cu
  GUARD_LINE=$(grep -n '^ *c\[i\] =' src/no_guard.cu | cut -d: -f1)
  export GUARD_LINE
}

setup() {
  plain_environment
  cd "$KIT" || return
}

@test "a right program passes in one run, at 2^24 elements, and make run's binary is left alone" {
  before=$(cksum build/cpu/add_cuda)
  run -0 make sanitize ARGS=16777216
  [[ $(grep -c 'array sum is correct' <<<"$output") == 1 ]]
  has_line 'cuda-kit: add_cuda is clean under both checks'
  [[ $(cksum build/cpu/add_cuda) == "$before" ]]
}

@test "a missing bounds guard is reported with its file and line" {
  run ! make sanitize PROG=no_guard ARGS=1000
  [[ $output == *'[illegal-address]'*"src/no_guard.cu:$GUARD_LINE"*'bounds guard'* ]]
  lacks 'is clean' 'Shadow bytes' ticket
  [[ $(grep -c '\[illegal-address\]' <<<"$output") == 1 ]]
  # The page makes the same edit in add_cuda itself.
  output=${output//no_guard/add_cuda} as_shown_in docs/course/tools.md
}

@test "a race fails a program that succeeds, and make explain has its line" {
  run ! make sanitize PROG=no_barrier ARGS=trust
  contains 'src/no_barrier.cu:8: written by thread (0, 0, 0)' 'src/no_barrier.cu:9: read by thread (1, 0, 0)'
  run -0 make explain
  contains '[missing-barrier] Threads' '> CPU runtime: src/no_barrier.cu:9: '
}

@test "every lesson that runs here is clean" {
  lessons=(add_block add_fast cuda_hello reduce saxpy streams sweep transpose vector_add)
  slow_lessons=(histogram matmul matmul_fast)
  make -j2 "${lessons[@]/#/build/cpu/}" "${slow_lessons[@]/#/build/cpu/}" HOST_FLAGS=-fsanitize=address
  for name in "${lessons[@]}"; do run -0 tools/node/sanitize cpu "build/cpu/$name" 132; done
  for name in "${slow_lessons[@]}"; do run -0 tools/node/sanitize cpu "build/cpu/$name" 67; done
}

@test "a size past the limit is refused at once" {
  SECONDS=0
  run ! make sanitize ARGS=1000000000
  contains '[too-large-to-check]' 'Try a smaller size'
  ((SECONDS < 10))
}

@test "a program that fails in its own words is sent to no support desk" {
  write_program mine 'puts("mismatch at 3"); return 1;'
  for command in run sanitize; do
    run ! make "$command" PROG=mine
    contains '> mismatch at 3' 'but mine failed'
    lacks ticket
  done
  lacks 'make sanitize DEVICE'
}

@test "on a GPU a wrong answer goes on to the later checks, and still fails" {
  use_nvcc
  PATH=$BIN:$PATH
  # shellcheck disable=SC2016
  write_command compute-sanitizer 'echo "========= ERROR SUMMARY: 0 errors"; [[ $2 != memcheck ]]'
  write_program plain ''
  run ! make sanitize PROG=plain DEVICE=gpu
  contains 'the program failed, but memcheck found nothing' '--tool synccheck' 'failed in some runs'
  lacks 'is clean'
}

@test "a program that cannot run here is skipped, not called clean" {
  write_program cannot 'return 77;'
  run ! make sanitize PROG=cannot
  contains 'cannot was skipped'
  lacks 'is clean'
}

@test "on a GPU it asks for all four tools, and ARGS stay text" {
  use_nvcc
  # shellcheck disable=SC2016
  write_command compute-sanitizer 'if [[ $1 == --help ]]; then
    echo --padding --require-cuda-init --force-synchronization-limit; else echo "compute-sanitizer $*"; fi'
  PATH=$BIN:$PATH
  write_program plain ''
  run -0 make sanitize PROG=plain DEVICE=gpu 'ARGS=a;b'
  options='--error-exitcode 1 --print-limit 3 --require-cuda-init no --force-synchronization-limit 1'
  program=$(grep -om 1 'build/\.jobs/[^/]*/plain' <<<"$output")
  has_line "compute-sanitizer --tool memcheck $options --padding 4096 $program a;b" \
    "compute-sanitizer --tool "{init,race,sync}"check $options $program a;b"
}

@test "on a GPU a missing bounds guard is reported with its file and line" {
  require gpu
  use_real_device
  run ! make sanitize PROG=no_guard ARGS=1000
  contains 'Invalid __global__' "no_guard.cu:$GUARD_LINE"
}

@test "on a GPU a race fails, though the program succeeds and never waits for the kernel" {
  require gpu
  use_real_device
  run ! make sanitize PROG=no_barrier ARGS=trust
  contains 'Race reported' 'no_barrier.cu:'
}

@test "on a GPU every lesson is clean" {
  require gpu
  use_real_device
  make -j "$(nproc)" all
  for program in build/*; do
    name=${program#build/}
    # These two need a display and a launcher.
    [[ -f $program && $name != @(heat_live|mpi_add) && -n $(compgen -G "$ROOT/src/$name*") ]] || continue
    run -0 make sanitize "PROG=$name" ARGS=131
  done
}

@test "a C program that crashes keeps what it has printed" {
  write_program crashes 'puts("step 1 reached"); return *(volatile int *)(long)(8 * argc);'
  run -2 make sanitize PROG=crashes
  has_line 'step 1 reached'
}
