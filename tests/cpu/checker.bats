#!/usr/bin/env bats
# The checker behind make sanitize on the CPU runtime: what it finds, and what it lets be.
# bats file_tags=cxx,slow

load ../helpers/kit
load ../helpers/mistakes

build_checked() { tools/cpu/nvcc --runtime build/cpu/.runtime -Xcompiler -fsanitize=address "$@"; }

setup_file() {
  new_kit add_cuda
  cp "$ROOT"/tests/cpu/*.{cu,h} src
  make build/cpu/mistakes SITE=local HOST_FLAGS=-fsanitize=address
  for name in syntax declarations kernel_heap groups halves memory orderings calls pipelines pipeline_mistakes \
    waiting graphs; do
    build_checked "src/$name.cu" -o "build/cpu/$name"
  done
}

setup() {
  cd "$KIT" || return
}

# run_checked FILE [OPTION...]: builds it for the checker, and runs it.
run_checked() {
  build_checked "$@" -o "$BATS_TEST_TMPDIR/program" && "$BATS_TEST_TMPDIR/program"
}

# Prints a source that holds the whole corpus. Its argument says which program's main to run.
join_corpus() {
  local file name
  echo '#include <cstring>'
  echo "#include \"$ROOT/tests/mistakes/arrays.h\""
  for file in "$ROOT"/tests/mistakes/*.cu; do
    name=$(basename "$file" .cu)
    printf '%s\n' "namespace $name {" "#include \"$file\"" '}'
  done
  echo 'int main(int, char **argv) {'
  for file in "$ROOT"/tests/mistakes/*.cu; do
    name=$(basename "$file" .cu)
    echo "if (strcmp(argv[1], \"$name\") == 0) return $name::main();"
  done
  echo 'return 2; }'
}

@test "each program of the corpus fails with its kind and its lines" {
  # Each of them includes these. Named here, they are precompiled: see helpers/bin/g++.
  headers=(-include cstdio -include cstdlib -include vector)
  for file in "$ROOT"/tests/mistakes/*.cu; do
    run -1 run_checked "$file" "${headers[@]}"
    names_mistake "$file"
  done
}

@test "the fixed twin of each program of the corpus is clean" {
  # As one program, because most of a compilation goes on the headers.
  join_corpus >"$BATS_TEST_TMPDIR/twins.cu"
  build_checked -DMENDED "$BATS_TEST_TMPDIR/twins.cu" -o "$BATS_TEST_TMPDIR/twins"
  for file in "$ROOT"/tests/mistakes/*.cu; do
    run -0 "$BATS_TEST_TMPDIR/twins" "$(basename "$file" .cu)"
    [[ ${lines[-1]} == right ]]
  done
}

@test "the page's table has each program of the corpus, with its kind" {
  for file in "$ROOT"/tests/mistakes/*.cu; do
    grep -qF "/${file##*/}) | \`$(kind_of "$file")\` |" "$ROOT/docs/reference/checker-results.md" || fail "no row for $file"
  done
}

@test "on a GPU compute-sanitizer finds what the page's table says, and each twin is right" {
  require gpu
  use_real_device
  # A row that says "not run" needs managed memory, and one that says nvcc does not build.
  while IFS='|' read -r _ link _ tool _; do
    source=$ROOT/tests/mistakes/${link##*/} source=${source%)*} found=nothing
    nvcc -arch=native -O2 -lineinfo -DMENDED "$source" -o twin &
    nvcc -arch=native -O2 -lineinfo "$source" -o wrong && wait $!
    for check in memcheck initcheck racecheck synccheck; do
      run tools/node/sanitize "$check" ./wrong
      if [[ $output == *'SUMMARY: '[1-9]* ]]; then found=$check && break; fi
    done
    [[ $tool == " $found " ]] || fail "$source: the table says$tool, but it was $found"
    ./twin
  done < <(grep -E 'tests/mistakes/.*\| ([a-z]+check|nothing) \|' "$ROOT/docs/reference/checker-results.md")
}

@test "right programs draw no finding" {
  for name in syntax declarations kernel_heap groups halves memory orderings calls pipelines waiting graphs; do
    run -0 "build/cpu/$name"
    [[ ${lines[1]} == "$name: right" && ${#lines[@]} == 2 ]]
  done
  for name in '' nothing-found managed; do run -0 build/cpu/mistakes "$name"; done
}

@test "without the one thing that made it right, each is a finding" {
  while read -r left_out kind words; do
    program=$(grep -lF "has(\"$left_out\")" src/{orderings,calls,waiting,graphs,kernel_heap}.cu)
    run -1 "build/cpu/$(basename "$program" .cu)" "$left_out"
    contains "$words [$kind]"
  done <<'END'
half-warp missing-barrier race for values[16]
shuffle missing-barrier race for values[15]
barrier-before-atomic missing-barrier race for count
barrier-after-fence missing-barrier race for values[0]
one-barrier divergent-barrier
whole-block divergent-barrier thread (32, 0, 0) of block (0, 0, 0) has gone past it
same-value data-race race for flag[0]
no-read missing-barrier race for flag[0]
own-byte data-race race for bytes[0]
atomic-max data-race race for most[0]
fence data-race race for parts[0]
device-fence data-race race for parts[0]
fence-first data-race race for parts[0]
fence-before-flag data-race race for words[0]
fence-after-lock data-race race for count[0]
fence-before-unlock data-race race for count[0]
same-thread data-race race for words[0]
same-address data-race race for words[0]
device-atomic data-race race for count[0]
grid-barrier data-race race for values[64]
fork-late data-race two streams race for in[0]
heap-index illegal-address byte 4 of the memory from malloc or new is out of bounds
small-index illegal-address array[16] is out of bounds
wait-for-pageable missing-synchronize reads the target of a copy before it has waited for the GPU
pinned-source data-race two streams race for in[0]
sizeof uninitialised-read count[0] is read, but nothing has written all of it
count uninitialised-read brings kept[32] to the host, but nothing has written it
plain-struct misaligned-address which is 8 bytes past a multiple of 16
blocking data-race two streams race for in[0]
event data-race two streams race for out[0]
legacy data-race two streams race for in[0]
last-recording data-race two streams race for out[0]
right-stream missing-synchronize the host reads pinned[0] before it has waited for the GPU
late-event missing-synchronize the host writes pinned[0] before it has waited for the GPU
wait-for-event missing-synchronize before it has waited for that event
field uninitialised-read array[0] is read, but nothing has written all of it
written-part uninitialised-read brings second[3] to the host, but nothing has written it
look-at-result invalid-device-ordinal failed with cudaErrorInvalidDevice
look-at-error invalid-launch-configuration at most 1024 threads, not 2048
END
}

@test "a finding points to its cause" {
  place_of() { grep -Hn "// $2\$" "src/$1.cu" | cut -d: -f1,2; }
  run -1 build/cpu/orderings device-fence
  contains "$(place_of orderings 'the fence'): the fence after that access is only for its own block"
  run -1 build/cpu/calls narrow-rows
  contains "$(place_of calls 'the index'): column gets its value here"
  run -1 build/cpu/calls every-row
  contains "$(place_of calls 'the grid'): grid gets its value here" 'with a grid of (3, 1, 1)'
  run -1 build/cpu/calls pitch
  contains 'in rows of 32 bytes with a pitch of 512' 'Pass the pitch to the kernel'
  lacks cudaMemset
}

@test "a shuffle from a lane that has ended draws one warning with its line, and the run goes on" {
  line=$(grep -n '// ended lanes' src/mistakes.cu | cut -d: -f1)
  run -0 build/cpu/mistakes ended-lanes
  contains "src/mistakes.cu:$line: warning: in sum_of_twenty, thread (4, 0, 0)" 'from lane 20'
  [[ $(grep -c warning <<<"$output") == 1 ]]
}

@test "a kernel is checked under any optimisation, and one that cannot be gets no verdict" {
  cd "$BATS_TEST_TMPDIR"
  ln -s "$KIT"/{tools,build} .
  cat >racy.cu <<'END'
#pragma GCC optimize("O0")
__attribute__((optimize("O0"))) __device__ void count(int *p) { *p += 1; }
__global__ void kernel(int *p) { count(p); }
int main() { int *p; cudaMalloc(&p, 4); cudaMemset(p, 0, 4); kernel<<<1, 2>>>(p); }
END
  run -1 run_checked racy.cu
  contains '[data-race]'
  tools/cpu/nvcc --runtime build/cpu/.runtime -c racy.cu
  run -1 run_checked racy.o
  contains 'the checker cannot see the accesses of kernel [not-checked]'
}

@test "a mistake ends the program, with its line, its kind and its cause" {
  while IFS='|' read -r mistake comment kind words; do
    line=$(grep -n "// $comment" src/mistakes.cu | cut -d: -f1)
    run -1 timeout 60 build/cpu/mistakes "$mistake"
    [[ $output == *"CPU runtime: src/mistakes.cu:$line: "*"$words"*" [$kind]"$'\n'* ]] || fail "$mistake" "$output"
  done <<'END'
no-guard|no guard|illegal-address|in[100] is out of bounds
wrapped|wraps|illegal-address|in[4294967295] is out of bounds
local|past the local|illegal-address|at its local array few
two-tiles|into the next|illegal-address|first[1024] is out of bounds
no-shared-size|past the tile|illegal-address|tile[0] is out of bounds
host-pointer|no guard|illegal-address|the host pointer that it was handed as in
struct|in a struct|illegal-address|the host's variable host_table
freed|no guard|illegal-address|in[0] is used after it was freed
library|no room|illegal-address|the host writes text[7]
freed-copy|fills freed|illegal-address|in, was freed
device-pointer|on the host|device-pointer-on-host|a device pointer, which points to out
device-variable|not from the symbol|device-pointer-on-host|the host reads device_total
managed-fill|before the fill|missing-synchronize|before it has waited
host-overflow|the host's own|segmentation-fault|stack-buffer-overflow
short-host|short array|invalid-copy|400 bytes overrun the host's array, which has room for 396
free|not cudaFree|invalid-free|the host calls free() on in,
big-block|big block|invalid-launch-configuration|twice was not launched
half-a-shuffle|half of them|divergent-barrier|lanes that never come
assert|asserts|device-side-assert|in thread (1, 0, 0) of block (0, 0, 0)
divide|by zero|undefined-arithmetic|divides an integer by 0
endless|for ever|uninitialised-read|never_written[0] is read
huge|too large|too-large-to-check|limit of 256 MiB
huge-host|before the device|too-large-to-check|limit of 256 MiB
many|too many|too-large-to-check|limit of 1 GiB
huge-grid|too wide|too-large-to-check|2147483648 threads
END
}

@test "a mistake with an asynchronous copy is named in both orders, with the copy's line too" {
  line_of() { grep -n "// $1\$" src/pipeline_mistakes.cu | cut -d: -f1; }
  for order in forward reverse; do
    export CUDA_KIT_THREAD_ORDER=$order
    run -0 build/cpu/pipelines
    run -0 build/cpu/pipeline_mistakes
    while IFS='|' read -r mistake comment kind words; do
      run -1 build/cpu/pipeline_mistakes "$mistake"
      contains "$words" "[$kind]" "src/pipeline_mistakes.cu:"{"$(line_of starts)","$(line_of "$comment")"}:
    done <<'END'
no-commit|reads|data-race|is read before the wait for a copy to it
no-wait|reads|data-race|is read before the wait for a copy to it
own-element|reads|data-race|is read before the wait for a copy to it
lax-wait|reads|data-race|is read before the wait for a copy to it
no-barrier|reads|missing-barrier|Put __syncthreads() after __pipeline_wait_prior
early-barrier|reads|missing-barrier|Put __syncthreads() after __pipeline_wait_prior
no-second-barrier|reads|missing-barrier|before the next copy into it starts
one-buffer|starts|data-race|is written before the wait for a copy to it
reused|reuses|data-race|is written before the wait for a copy to it
changed-source|changes|data-race|is written before the wait for a copy from it
one-place|starts|data-race|two threads race for tiles[0][0]
past-target|starts|illegal-address|tiles[2][0] is out of bounds
past-source|starts|illegal-address|in[1024] is out of bounds
global-target|starts|illegal-address|the target is not shared memory
odd-source|starts|misaligned-address|the source is misaligned
size|starts|invalid-copy|the size is not 4, 8 or 16
END
  done
}

@test "every kind that the runtime prints is in the catalogue" {
  run -0 grep -ohE '^    "[a-z-]+",' tools/cpu/runtime/advice.h tools/cpu/libraries/*
  for kind in "${lines[@]//[ \",]/}"; do grep -qxF "[$kind]" tools/diagnose/faults/*.faults || fail "no [$kind]"; done
}
