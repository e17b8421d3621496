// The ways in which people write kernels and launches.
#include <assert.h>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <device_launch_parameters.h>
#include <stdint.h>

#include <algorithm>

#include "expect.h"

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define DEFINE_KERNEL(name, value) \
  __global__ void name(int *out) { *out = value; }

DEFINE_KERNEL(from_macro, 11)

__global__ void declared_first(int *, const int *, int = 5);
__global__ void overloaded(int *out, int) { *out = 1; }
__global__ void overloaded(int *out, float) { *out = 2; }
extern "C" __global__ void __launch_bounds__(64) plain_c(int out[]) { out[0] = 3; }

namespace outer {
template <class T, int kValue>
static __global__ void nested(T *__restrict__ out) {
  *out = kValue;
}
}  // namespace outer

template <class Function, class... Values>
__global__ void apply(int *out, Function function, Values... values) {
  *out = function(values...);
}

struct Sum {
  __host__ __device__ int operator()(int a, int b) const { return a + b; }
};

__device__ __noinline__ int twice(int x) { return 2 * x; }
__device__ __forceinline__ auto thrice(int x) -> int32_t { return 3 * x; }

// The threads' copies of an Owner are never destroyed.
static int destroyed = 0;
struct Owner {
  __host__ __device__ explicit Owner(int *place);
  ~Owner() { destroyed++; }
  int *data;
};
__host__ __device__ Owner::Owner(int *place) : data{place} {}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
__global__ void use_owner(Owner owner) { *owner.data = 6; }

__global__ void own_parameters(int *out, int step) {
  out += threadIdx.x;
#pragma unroll
  for (int i = 0; i < 2; i++) step = twice(step) + thrice(0);
  assert(step > 0);
  *out = step;
}

__global__ void by_reference(int &out) { out = 8; }

__global__ void rows(int (*matrix)[2]) { matrix[1][1] = __func__[0]; }

__global__ void declared_first(int *out, const int *optional, int otherwise) {
  *out = optional != nullptr ? *optional : otherwise;
}

// nvcc takes these, but clang-tidy's reading of CUDA does not.
#ifndef __clang_analyzer__
// clang-format off
template <class T>
struct Box;
template <class T>
int operator<<(Box<T>, int);
template <class T>
struct Box {
  friend int operator<<<T>(Box, int);
};

static void check_nvcc_habits(const Results<int> &out) {
  int evaluated = 0;
  own_parameters << < 1,
      4 >> > (out.device, ++evaluated);
  EXPECT(evaluated == 1 && out[0] == 4 && out[3] == 4);
  EXPECT(max(2, 3) == 3 && min(2.5, 3.0F) == 2.5 && abs(-0.5F) == 0.5F);
}
// clang-format on
#else
void check_nvcc_habits(const Results<int> &out);
#endif

int main() {
  const Results<int> out(4);
  int *d = out.device;

  LAUNCH(from_macro, d);
  EXPECT(out[0] == 11);
  launch_from_header(d, 12);
  EXPECT(out[0] == 12);
  declared_first<<<1, 1, 0, 0>>>(d, NULL);  // NOLINT(modernize-use-nullptr)
  EXPECT(out[0] == 5);
  overloaded<<<1, 1>>>(d, 0.5F);
  EXPECT(out[0] == 2);
  if (out[0] == 2)
    ::outer::nested<int, (8 >> 1)><<<dim3(8 >> 3), std::max<int>(1, 0)>>>(d);
  else
    overloaded<<<1, 1>>>(d, 0);
  EXPECT(out[0] == 4);
  apply<<<1, 1>>>(d, Sum(), 20, 1);
  EXPECT(out[0] == 21);
  [&] { overloaded<<<1, 1>>>(d, 0); }();
  EXPECT(out[0] == 1);

  void (*const kernels[])(int *) = {from_macro, plain_c};
  kernels[1]<<<1, 1>>>(d);
  EXPECT(out[0] == 3);
  if (out[0] == 3) (*kernels[0])<<<1, 1>>>(d);
  EXPECT(out[0] == 11);

  by_reference<<<1, 1>>>(*d);
  EXPECT(out[0] == 8);
  use_owner<<<1, 64>>>(Owner(d));
  EXPECT(out[0] == 6 && destroyed < 64);

  check_nvcc_habits(out);
  rows<<<1, 1>>>(reinterpret_cast<int (*)[2]>(d));
  EXPECT(out[3] == 'r');

  // clang-format off
  EXPECT(strlen("k<<<1, 1>>>() __global__ tex2D") == 30 && strlen(R"(" k<<<1, 1>>>())") == 15);
  // clang-format on
  puts("syntax: right");
  return 0;
}
