#!/usr/bin/env bats
# tools/cpu/nvcc: nvcc's command line, the compiler's messages, and what it refuses.
# bats file_tags=slow

load ../helpers/kit

setup_file() {
  new_kit
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

cpu_nvcc() {
  "$KIT/tools/cpu/nvcc" --runtime "$KIT/build/cpu/.runtime" "$@"
}

@test "the runtime's headers draw no warning, in C++11 or C++20" {
  for standard in c++11 c++20; do
    run -0 cpu_nvcc "-std=$standard" -Xcompiler '-Wall -Wextra' -c "$ROOT/tests/cpu/syntax.cu" -o syntax.o
    [[ -z $output ]]
  done
}

# bats test_tags=old-shell
@test "a warning or an error has the user's file and line, after a launch of several lines" {
  cat >lines.cu <<'END'
#include <stdio.h>
__global__ void kernel(int) {
  __shared__ int tile[4];
#pragma unroll
  for (int i = 0; i < 4; i++) tile[i] = 0;
  int unused;
}
int main() {
  kernel<<<1,
           1>>>(
      2);
  return missing;
}
END
  run -1 cpu_nvcc -Xcompiler -Wall lines.cu -o lines
  contains 'lines.cu:6:7: warning: unused variable' 'lines.cu:12:10: error:'
  lacks pragma 'CPU runtime'
  [[ ! -e lines ]]
}

@test "what the runtime lacks is refused by name, and points to a real GPU" {
  while IFS='|' read -r source words; do
    printf '\n%s\n' "$source" >lacking.cu
    run -1 cpu_nvcc -c lacking.cu
    has_line "lacking.cu:2: error: the CPU runtime does not have $words"
    contains 'needs a real GPU'
    lacks 'No such file'
  done <<'END'
#include "cufft.h"|cuFFT (<cufft.h>)
void f() { cudaGraphAddKernelNode(0); }|graphs that are built node by node (cudaGraphAddKernelNode)
#include <cuda/pipeline>|libcu++ (<cuda/pipeline>)
#include <cooperative_groups/memcpy_async.h>|asynchronous copies other than __pipeline_memcpy_async (<cooperative_groups/memcpy_async.h>)
__device__ void f() { __pipeline_arrive_on(0); }|split arrive/wait barriers (__pipeline_arrive_on)
__device__ void f() { asm volatile("exit;"); }|inline PTX (asm)
__global__ void f() { f<<<1, 1>>>(); }|launches from inside a kernel (f)
END
}

@test "with nvcc's options for them, a kernel may call constexpr functions and take lambdas" {
  cat >options.cu <<'END'
#include <algorithm>
template <class F> __global__ void apply(F f) { printf("%d\n", std::min(f(), 900)); }
int main() {
  apply<<<1, 1>>>([] __device__() {
#ifdef __CUDA_ARCH__
    return __CUDA_ARCH__;
#else
    return 0;
#endif
  });
}
END
  run -0 cpu_nvcc --expt-relaxed-constexpr --extended-lambda -arch=sm_86 -run options.cu
  has_line 860
}

@test "with --use_fast_math, a negative number has no power in a kernel, as on a GPU" {
  cat >power.cu <<'END'
__global__ void k(float x) { printf("%d %d %g\n", isnan(powf(x, -x)), isnan(pow(x, -x)), pow(1.0 * x, 2)); }
int main() { k<<<1, 1>>>(-2); return cudaDeviceSynchronize(); }
END
  run -0 cpu_nvcc --use_fast_math -run power.cu
  has_line '1 1 4'
}

@test "printf and pow build however they are written" {
  cat >written.cu <<'END'
#include <cmath>
#include <cstdio>
__global__ void k(int n) {
  switch (n) { case 1:printf("case "); default:printf("default "); }
  do ::printf("do "); while (0);
  const int count = ::std::printf("%s ", "full");
  printf("%d %d\n", count, isnan(n > 5 ? 0:powf(-2.0f * n, n + 1.0f)));
}
int main() { k<<<1, 1>>>(1); return cudaDeviceSynchronize(); }
END
  run -0 cpu_nvcc --use_fast_math -run written.cu
  has_line 'case default do full 1 1'
}

@test "a program may have its own printf or pow, unless a call could mean two different answers" {
  cat >own.cu <<'END'
#include <cmath>
__device__ float2 pow(float2 v, float e) { return {powf(v.x, e), std::pow(v.y, e)}; }
struct Log {
  __device__ int printf(int n) { return n + 2; }
};
__global__ void k(float x) { printf("%.0f %d\n", pow(x, -x), Log().printf(0)); }
int main() { k<<<1, 1>>>(-2); return cudaDeviceSynchronize(); }
END
  run -0 cpu_nvcc -run own.cu
  has_line '4 2'
  run -1 cpu_nvcc --use_fast_math -run own.cu
  contains "own.cu:6: error: the CPU runtime cannot tell whether this is CUDA's pow or your own"
  lacks 'own.cu:2:'
}

# nvcc finds this only when it links, so verdicts.txt cannot hold it.
@test "a host function cannot read a thread's index, but may have a variable of that name" {
  cat >index.cu <<'END'
int index_of_thread() { return threadIdx.x; }
int own(dim3 blockIdx) { int a = 0, threadIdx = 1; return a + threadIdx + blockIdx.x; }
__host__ __device__ int both() { return blockIdx.x; }
int main() { return index_of_thread(); }
END
  run -1 cpu_nvcc -run index.cu
  contains 'index.cu:1: error: the host uses threadIdx' '__global__ or __device__'
  lacks 'index.cu:2:' 'index.cu:3:'
}

@test "a header that only the device reads is a dependency, and a constant for each side is refused" {
  echo 'constexpr int kSide = 1;' >device.h
  printf '%s\n' '#ifdef __CUDA_ARCH__' '#include "device.h"' '#endif' >sides.cu
  run -0 cpu_nvcc -M sides.cu
  contains device.h
  printf '%s\n' '#ifdef __CUDA_ARCH__' 'const int n = 1;' '#else' 'const int n = 2;' '#endif' >sides.cu
  run -1 cpu_nvcc -c sides.cu
  contains 'sides.cu:4: error: the CPU runtime does not have a constant or a type that depends on'
}

@test "too large a variable, or a write to constant memory, stops the build at its line" {
  while IFS='|' read -r source words; do
    printf '\n%s\n' "$source" >wrong.cu
    run -1 cpu_nvcc -c wrong.cu
    [[ $output == *wrong.cu:2:*error:*"$words"* ]]
  done <<'END'
__global__ void k() { __shared__ float tile[128][128]; }|tile is too large
__constant__ float table[20000];|table is too large
__constant__ int c[4]; __global__ void k() { c[0] = 1; }|read-only __constant__ memory
END
}

@test "what CUDA 13 removed builds, with a warning that names the line and what to use" {
  printf '%s\n' 'int main() {' 'cudaThreadSynchronize();' 'return cudaDeviceProp().clockRate; }' >old.cu
  run -0 cpu_nvcc old.cu -o old
  [[ $output == *old.cu:2:*warning*'CUDA 13 removed'*cudaDeviceSynchronize*old.cu:3:*warning*clockRate*'CUDA 13 removed'* ]]
}

@test "a CUDA call that no list names is named too" {
  echo 'int main() { return cudaCtxResetPersistingL2Cache(0); }' >unlisted.cu
  run -1 cpu_nvcc -c unlisted.cu
  contains 'The CPU runtime has no cudaCtxResetPersistingL2Cache' 'real GPU'
}

@test "a missing header of the user's own is the compiler's error" {
  echo '#include "cuda_utils.h"' >own.cu
  run -1 cpu_nvcc -c own.cu
  contains 'own.cu:1:10: fatal error: cuda_utils.h'
  lacks 'real GPU'
}

@test "source that breaks off gets the compiler's error" {
  for source in '__global__ void f(' '__global__ void f() { extern __shared__ int a[' \
    'int main() { <<<1, 1>>>(' 'int main() { f<<<1, 1>>(); }' '__device__ int a[] = {"'; do
    echo "$source" >broken.cu
    run -1 cpu_nvcc -c broken.cu
    contains 'broken.cu:1:' error
  done
}

@test "the real CUDA headers on CPATH are never used" {
  use_nvcc
  headers=$(nvcc_variable INCLUDES | sed 's/^"-I\([^"]*\)".*/\1/')
  [[ -f $headers/cuda_runtime.h ]]
  CPATH=$headers run -0 cpu_nvcc -M -MT target "$ROOT/tests/cpu/syntax.cu"
  contains 'target:' tests/cpu/expect.h tools/cpu/include/cuda.h
  lacks "$headers"
  echo '#include <cuda_fp8.h>' >half.cu
  CPATH=$headers run -1 cpu_nvcc -c half.cu
  contains 'half.cu:1: error: the CPU runtime does not have small floating-point types'
}

# bats test_tags=old-shell
@test "nvcc's options, several files and paths with spaces all work" {
  mkdir 'my files'
  echo 'extern __device__ int base; __device__ int plus(int);' >'my files/plus.h'
  echo '__device__ int base = FIRST; __device__ int plus(int x) { return base + x; }' >'my files/plus.cu'
  cat >main.cu <<'END'
#include <plus.h>
__global__ void kernel() { const int list[] = {LIST}; printf("%d\n", plus(list[1] + SECOND)); }
extern "C" int in_c();
int main() { kernel<<<1, 1>>>(); return in_c(); }
END
  echo 'int in_c(void) { int new = 0; return new; }' >plain.c
  cpu_nvcc -rdc=true -D FIRST=100 -c 'my files/plus.cu' -o 'my files/plus.o'
  run -1 cpu_nvcc -I 'my files' -DLIST=1 -DSECOND=1 -c main.cu
  contains 'main.cu:2: error: device code calls plus, which this file does not define' -rdc=true
  cpu_nvcc -rdc=true -ccbin g++ -gencode arch=compute_90,code=sm_90 -Werror all-warnings -lineinfo -G -I 'my files' \
    -Xcompiler '-DLIST=10\,20,-DSECOND=3 -Wall' main.cu plain.c 'my files/plus.o' -lcudart -lm -Xlinker -rpath,/opt -o 'my program'
  run -0 './my program'
  has_line 123
}

# bats test_tags=old-shell
@test "options mean what they do to nvcc, in their long forms and as lists" {
  printf '%s\r\n' -DF=6 >more-options
  options=(--define-macro=A=1 '-DB=2,C=3' --compiler-options -DD=4 '-DE="5,5"' --options-file more-options)
  echo 'static_assert(A == 1 && B == 2 && C == 3 && D == 4 && sizeof E == 4 && F == 6, "");' >values.cu
  cpu_nvcc "${options[@]}" --compile --output-file values.o -MMD values.cu
  grep -q '^values.o: values.cu' values.d
  run -1 cpu_nvcc -fopenmp -c values.cu
  contains 'does not have the option -fopenmp' -Xcompiler
  use_nvcc
  nvcc "${options[@]}" -ptx values.cu
}

@test "a kernel that is called through a pointer, with no launch, is refused" {
  echo '__global__ void kernel() {} int main() { auto call = kernel; call(); }' >called.cu
  run -1 cpu_nvcc -run called.cu
  contains 'kernel is a kernel, but is called like a function' '<<<blocks, threads>>>'
}

@test "a program sees one device for each entry in CUDA_VISIBLE_DEVICES" {
  echo 'int main() { int n; cudaGetDeviceCount(&n); printf("%d %d %d", n, cudaSetDevice(n - 1), cudaSetDevice(n)); }' >count.cu
  cpu_nvcc count.cu -o count
  CUDA_VISIBLE_DEVICES='' run -0 ./count
  has_line '1 0 101'
  CUDA_VISIBLE_DEVICES=2,3 run -0 ./count
  has_line '2 0 101'
}
