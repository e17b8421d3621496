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

# A stand-in that shows its arguments, and runs nothing. Its help lists $2.
write_checker() { write_command "$1" "if [[ \$1 == --help ]]; then echo '$2'; else echo \"$1 \$*\"; fi"; }

@test "a right program passes in one run, and make run's binary is left alone" {
  before=$(cksum build/cpu/add_cuda)
  run -0 make sanitize ARGS=1001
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
  for name in add_block add_fast cuda_hello reduce saxpy streams sweep transpose vector_add; do
    run -0 make sanitize "PROG=$name" ARGS=132
  done
  for name in histogram matmul matmul_fast; do run -0 make sanitize "PROG=$name" ARGS=67; done
}

@test "2^24 elements are checked, and a size past the limit is refused at once" {
  run -0 make sanitize ARGS=16777216
  SECONDS=0
  run ! make sanitize ARGS=1000000000
  contains '[too-large-to-check]' 'Try a smaller size'
  ((SECONDS < 10))
}

@test "a program that fails in its own words is sent to no support desk" {
  write_program mine 'puts("mismatch at 3"); return 1;'
  for command in run sanitize; do
    run ! make "$command" PROG=mine
    contains '> mismatch at 3' 'it was mine that failed'
    lacks ticket
  done
  lacks 'make sanitize DEVICE'
}

# on_node LINE...: the node's script, when compute-sanitizer prints these lines and fails.
on_node() {
  printf '========= %s\n' "$@" >"$WORK/said"
  write_command compute-sanitizer "cat '$WORK/said'; exit 1"
  run tools/node/sanitize --go-on memcheck program
}

@test "a finding on a GPU is said again at the end, with its line and its kind" {
  while IFS='|' read -r first last kind; do
    on_node "$first" '    at add(float *, int)+0x100 in add.cu:14' '    by thread (1,0,0) in block (0,0,0)' "$last" \
      '    Host Frame: main in add.cu:30' 'ERROR SUMMARY: 1 error'
    ((status == 1))
    [[ ${lines[-1]} == "sanitize: add.cu:14: $first [$kind]" ]]
  done <<'END'
Invalid __global__ write of size 4 bytes|    Access to 0x10 is out of bounds|illegal-address
Invalid __global__ read of size 16 bytes|    Access at 0x18 is misaligned|misaligned-address
Uninitialized __global__ memory read of size 4 bytes|    Address 0x10|uninitialised-read
Barrier error detected. Divergent thread(s) in block.||divergent-barrier
END
}

@test "on a GPU a race that is only a warning fails" {
  write_command compute-sanitizer 'printf "========= %s\n" "Warning: Race reported between Write access at f()+0x10 in a.cu:7" \
    "RACECHECK SUMMARY: 1 hazard displayed (0 errors, 1 warning)"'
  run -1 tools/node/sanitize racecheck program
  [[ ${lines[-1]} == 'sanitize: a.cu:7: a race in shared memory [missing-barrier]' ]]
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
  write_checker compute-sanitizer '--padding --require-cuda-init --force-synchronization-limit'
  PATH=$BIN:$PATH
  write_program plain ''
  run -0 make sanitize PROG=plain DEVICE=gpu 'ARGS=a;b'
  options='--error-exitcode 1 --print-limit 3 --require-cuda-init no --force-synchronization-limit 1'
  has_line "compute-sanitizer --tool memcheck $options --padding 4096 build/plain a;b" \
    "compute-sanitizer --tool "{init,race,sync}"check $options build/plain a;b"
}

@test "an old stack gets cuda-memcheck, and no option that it lacks" {
  write_checker cuda-memcheck ''
  run -0 tools/node/sanitize memcheck program
  has_line 'cuda-memcheck --tool memcheck --error-exitcode 1 --print-limit 3 program'
}

@test "a node with no checker fails, and says what to do" {
  run -1 tools/node/sanitize memcheck true
  contains 'neither compute-sanitizer nor cuda-memcheck' 'DEVICE=cpu'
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
