#!/usr/bin/env bats
# tools/cpu/nvcc: nvcc's command line, the compiler's messages, and what it refuses.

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
#include <cublas_v2.h>|cuBLAS (<cublas_v2.h>)
#include "thrust/device_vector.h"|Thrust (<thrust/device_vector.h>)
#include <cuda/pipeline>|libcu++ (<cuda/pipeline>)
#include <cooperative_groups/memcpy_async.h>|asynchronous copies other than __pipeline_memcpy_async (<cooperative_groups/memcpy_async.h>)
__device__ void f() { __pipeline_arrive_on(0); }|barriers in two steps (__pipeline_arrive_on)
__device__ void f() { nvcuda::experimental::pipeline p; }|nvcuda's pipelines, barriers and tensor cores (nvcuda)
using namespace nvcuda;|nvcuda's pipelines, barriers and tensor cores (nvcuda)
cudaArray *array;|texture memory (cudaArray)
cudaTextureObject_t texture;|texture memory (cudaTextureObject_t)
__device__ void f() { asm volatile("exit;"); }|inline PTX (asm)
__global__ void f() { f<<<1, 1>>>(); }|launches from inside a kernel (f)
END
}

@test "a launch of what is no kernel, and a kernel that returns a value, are refused with the line" {
  while IFS='|' read -r source words; do
    printf '\n%s\n' "$source" >wrong.cu
    run -1 cpu_nvcc -c wrong.cu
    [[ $output == *wrong.cu:2:*error:*"$words"* ]]
  done <<'END'
void f(int) {} int main() { f<<<1, 1>>>(0); }|f is launched, but is no kernel
template <class T> __device__ void f(T) {} int main() { f<int><<<1, 1>>>(0); }|f is launched, but is no kernel
__global__ int f() {}|f is __global__, so it must return void
float __global__ f();|f is __global__, so it must return void
__global__ size_t f() {}|void
END
}

@test "a host function in device code is refused with the line, unless the source tests __CUDA_ARCH__" {
  while IFS='|' read -r source name; do
    printf '#include <algorithm>\n#include <iostream>\n%s\n' "$source" >host.cu
    run -1 cpu_nvcc -c host.cu
    has_line "host.cu:3: error: device code uses $name, which is only for the host [host-function-in-kernel]"
  done <<'END'
int clamp(int x) { return x; } __global__ void k(int *p) { *p = 2 * clamp(1); }|clamp
struct A { int get() const { return 1; } }; __device__ int f(A a) { return a.get(); }|get
template <class T> T twice(T x) { return x; } __global__ void k(int *p) { *p = twice<int>(1); }|twice
__global__ void k(int *p) { *p = rand(); }|rand
__global__ void k() { std::cout << 1; }|cout
END
  printf '%s\n' '__global__ void k() {' '#ifndef __CUDA_ARCH__' 'exit(1);' '#endif' '}' >host.cu
  run -0 cpu_nvcc -c host.cu
}

@test "what CUDA 13 removed builds, with a warning that names the line and what to use" {
  printf '%s\n' 'int main() {' 'cudaThreadSynchronize();' 'return cudaDeviceProp().clockRate; }' >old.cu
  run -0 cpu_nvcc old.cu -o old
  [[ $output == *old.cu:2:*warning*'CUDA 13 removed'*cudaDeviceSynchronize*old.cu:3:*warning*clockRate*'CUDA 13 removed'* ]]
}

@test "a barrier for the whole grid is refused by name" {
  printf '%s\n' '#include <cooperative_groups.h>' '__global__ void k() { cooperative_groups::this_grid().sync(); }' >grid.cu
  run -1 cpu_nvcc -c grid.cu
  contains 'the CPU runtime does not have'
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
  echo '#include <cuda_bf16.h>' >half.cu
  CPATH=$headers run -1 cpu_nvcc -c half.cu
  contains 'half.cu:1: error: the CPU runtime does not have small floating-point types'
}

@test "nvcc's options, several files and paths with spaces all work" {
  mkdir 'my files'
  echo 'extern __device__ int base; __device__ int plus(int);' >'my files/plus.h'
  echo '__device__ int base = FIRST; __device__ int plus(int x) { return base + x; }' >'my files/plus.cu'
  cat >main.cu <<'END'
#include <plus.h>
__global__ void kernel() { const int list[] = {LIST}; printf("%d\n", plus(list[1] + SECOND)); }
int main() { kernel<<<1, 1>>>(); }
END
  cpu_nvcc -rdc=true -D FIRST=100 -c 'my files/plus.cu' -o 'my files/plus.o'
  cpu_nvcc -ccbin g++ -gencode arch=compute_90,code=sm_90 -Werror all-warnings -lineinfo -G -I 'my files' \
    -Xcompiler '-DLIST=10\,20,-DSECOND=3 -Wall' main.cu 'my files/plus.o' -lcudart -lm -Xlinker -rpath,/opt -o 'my program'
  run -0 './my program'
  has_line 123
}

@test "a kernel called without a launch is refused" {
  echo '__global__ void kernel() {} int main() { kernel(); }' >called.cu
  cpu_nvcc called.cu -o called
  run -1 ./called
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
