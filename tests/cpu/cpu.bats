#!/usr/bin/env bats
# The CPU runtime as programs see it. The programs are in tests/cpu/.
# bats file_tags=cxx,slow

load ../helpers/kit

setup_file() {
  new_kit add_cuda
  cp "$ROOT"/tests/cpu/*.{cu,h} src
  make -j2 build/cpu/{syntax,declarations,threads,groups,halves,memory,mistakes,error_codes,launch_cost,pipelines,pipeline_mistakes} \
    build/cpu/{branches,waiting,graphs,kernel_heap} SITE=local
}

setup() {
  cd "$KIT" || return
}

NOTICE='cuda-kit: running on the CPU runtime, not a GPU'

# is_right PROGRAM NAME: it passes its own checks, and the runtime says only that it is no GPU.
is_right() {
  run -0 --separate-stderr "$1"
  [[ $output == "$2: right" ]]
  [[ $stderr == "$NOTICE" ]]
}

@test "every lesson builds for the CPU runtime with no warning" {
  new_built_kit
  run -0 cat "$SHARED/lessons.log"
  contains '-Xcompiler "-Wall -Wextra"' src/reduce.cu src/add_serial.c
  [[ ${output,,} != *warning* ]]
}

@test "kernels and launches work in headers, macros, templates and lambdas" {
  is_right build/cpu/syntax syntax
}

@test "unusual declarations and names mean what they do to nvcc" {
  is_right build/cpu/declarations declarations
}

@test "grids, shared memory, barriers, shuffles, votes and atomics are right in both orders" {
  is_right build/cpu/threads threads
  CUDA_KIT_THREAD_ORDER=reverse is_right build/cpu/threads threads
}

@test "device variables, pitched and pinned memory, streams, events and maths are right" {
  is_right build/cpu/memory memory
}

@test "cooperative groups of blocks and tiles are right in both orders" {
  is_right build/cpu/groups groups
  CUDA_KIT_THREAD_ORDER=reverse is_right build/cpu/groups groups
}

@test "pipelines of asynchronous copies are right in both orders" {
  is_right build/cpu/pipelines pipelines
  CUDA_KIT_THREAD_ORDER=reverse is_right build/cpu/pipelines pipelines
}

@test "half precision is right, and NVTX does nothing" {
  is_right build/cpu/halves halves
}

@test "only lanes that came the same way are active, and __CUDA_ARCH__ tells the sides apart" {
  is_right build/cpu/branches branches
  CUDA_KIT_THREAD_ORDER=reverse is_right build/cpu/branches branches
}

@test "threads and blocks can wait for each other in loops and at the grid's barrier, in both orders" {
  is_right build/cpu/waiting waiting
  CUDA_KIT_THREAD_ORDER=reverse is_right build/cpu/waiting waiting
}

@test "a wait that never ends is named within seconds" {
  line=$(grep -n '// never ends' src/waiting.cu | cut -d: -f1)
  run -1 timeout 30 build/cpu/waiting writer
  contains "src/waiting.cu:$line: wait_for_ever seems to hang" '[deadlock]'
}

@test "launches through pointers, pools and captured graphs are right" {
  is_right build/cpu/graphs graphs
}

@test "a kernel's malloc gives device memory, and a program may have 50,000 arrays" {
  is_right build/cpu/kernel_heap kernel_heap
}

@test "arithmetic that C++ leaves undefined stops a kernel, with its line" {
  while IFS='|' read -r mistake comment words; do
    line=$(grep -n "// $comment" src/mistakes.cu | cut -d: -f1)
    run -1 build/cpu/mistakes "$mistake"
    contains "CPU runtime: src/mistakes.cu:$line: " "$words" '[undefined-arithmetic]'
  done <<'END'
cast|no unsigned|converts a number to an integer type that cannot hold it
shift|all bits|shifts by
divide|by zero|divides an integer by 0
END
}

@test "a launch takes no longer beside much device memory, or many arrays" {
  is_right build/cpu/launch_cost launch_cost
}

@test "managed memory is open to both sides" {
  run -0 build/cpu/mistakes managed
  has_line 'total 9'
}

@test "error codes, names and strings are those recorded on a real GPU" {
  run -0 --separate-stderr build/cpu/error_codes
  diff "$ROOT/tests/cpu/error_codes.txt" - <<<"$output"
}

@test "a real GPU passes the same programs and gives the same error codes" {
  require gpu
  use_real_device
  nvcc --version | grep -q 'release 13' || skip 'needs a GPU with CUDA 13, whose codes were recorded'
  names=(syntax declarations kernel_heap threads groups halves memory orderings calls pipelines)
  names+=(branches waiting graphs blas tensor_cores random textures thrust)
  printf '%s\n' "${names[@]}" error_codes |
    xargs -P "$(nproc)" -I NAME nvcc -arch=native src/NAME.cu -lcublas -lcublasLt -lcurand -o NAME-gpu
  for name in "${names[@]}"; do
    run -0 "./$name-gpu"
    [[ $output == "$name: right" ]]
  done
  ./error_codes-gpu | diff "$ROOT/tests/cpu/error_codes.txt" -
}

@test "a program with no mistake draws no finding" {
  for name in '' nothing-found; do
    run -0 build/cpu/mistakes "$name"
    [[ $output == "$NOTICE"$'\ncudaSuccess, out[0] = 6' ]]
  done
}

@test "each mistake is named in plain words, and gives an error" {
  while IFS='|' read -r mistake error words; do
    run -1 build/cpu/mistakes "$mistake"
    contains "$error" "CPU runtime: $words"
  done <<'END'
backward-copy|cudaErrorInvalidValue|cudaMemcpy: the destination should be device memory
long-copy|cudaErrorInvalidValue|cudaMemcpy: 400 bytes overrun the destination, which has room for 396
device-pointer|make sanitize|the host used a device pointer
host-pointer|cudaErrorIllegalAddress|twice was handed a host pointer as 'in'
restrict|cudaErrorIllegalAddress|restricted was handed a host pointer as 'in'
assert|cudaErrorAssert|assert(in[threadIdx.x] > 0) failed at src/mistakes.cu:
far-address|cudaErrorIllegalAddress|twice touched a bad address
freed|cudaErrorIllegalAddress|twice touched a bad address
big-block|cudaErrorInvalidValue|twice was not launched: a block can have at most 1024 threads, not 2048
no-shared-size|cudaErrorIllegalAddress|fill_shared wrote past its 0 bytes of extern __shared__ memory
much-shared|[compile-error]|the __shared__ variables of hoard_shared have 80000 bytes
half-a-shuffle|cudaErrorLaunchFailure|half_a_shuffle would hang
END
}

@test "an asynchronous copy that lacks its commit, its wait or a barrier gives a wrong answer" {
  for order in forward reverse; do
    CUDA_KIT_THREAD_ORDER=$order run -0 build/cpu/pipeline_mistakes
    for mistake in no-commit no-wait own-element lax-wait no-barrier early-barrier no-second-barrier; do
      CUDA_KIT_THREAD_ORDER=$order run -1 build/cpu/pipeline_mistakes "$mistake"
      has_line 'wrong answer'
    done
  done
}

@test "an asynchronous copy with a bad argument is named, and gives an error" {
  while IFS='|' read -r mistake error words; do
    run -1 build/cpu/pipeline_mistakes "$mistake"
    contains 'CPU runtime: __pipeline_memcpy_async of' "$words" "$error"
  done <<'END'
size|cudaErrorLaunchFailure|the size is not 4, 8 or 16
zfill|cudaErrorLaunchFailure|zfill is more than the size
odd-target|cudaErrorMisalignedAddress|the target is misaligned
odd-source|cudaErrorMisalignedAddress|the source is misaligned
past-target|cudaErrorIllegalAddress|the target is not inside a shared array
global-target|cudaErrorIllegalAddress|the target is not shared memory
local-target|cudaErrorIllegalAddress|the target is not shared memory
shared-source|cudaErrorIllegalAddress|the source is not global memory
local-source|cudaErrorIllegalAddress|the source is not global memory
END
}

# A NaN would pass the usual check, fabs(got - expected) > tolerance.
@test "a forgotten copy gives a huge number, and is named" {
  run build/cpu/mistakes forgotten-copy
  [[ $output == *'out[0] = '[1-9].*e+17 ]]
  contains "the kernel set_or_add got 'in', device memory that holds no data. Is a cudaMemcpy missing?"
  lacks "'out'"
}

@test "a missing barrier shows in the reverse order" {
  CUDA_KIT_THREAD_ORDER=forward run -0 build/cpu/mistakes no-barrier
  contains 'out[0] = 20'
  CUDA_KIT_THREAD_ORDER=reverse run -0 build/cpu/mistakes no-barrier
  [[ $output == *'out[0] = '[1-9].*e+16 ]]
}

@test "an unknown order of threads is refused" {
  CUDA_KIT_THREAD_ORDER=backward run -1 build/cpu/mistakes
  contains "CUDA_KIT_THREAD_ORDER is 'backward'. Set it to forward or reverse"
}

@test "a program that is killed keeps what it had printed" {
  run -137 build/cpu/mistakes killed
  has_line 'so far'
}
