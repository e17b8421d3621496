// Declarations and names that the rewriter could misread.
#include "expect.h"

extern __shared__ int declared_twice[];
extern __shared__ int declared_twice[];  // NOLINT(readability-redundant-declaration)
namespace other {
extern __shared__ int declared_twice[];
}

template <int kValue>
__global__ void aligned(int *out) {
  __shared__ alignas(16) int first[4];
  alignas(16) __shared__ int second[4];
  first[0] = second[0] = kValue;
  declared_twice[0] = 1;
  __syncthreads();
  other::declared_twice[0] = kValue;  // The same memory.
  __syncthreads();
  *out = first[0] + second[0] + declared_twice[0];
}

template <class T>
struct Wrap {};
template <class T>
int one() {
  return 1;
}

#if __cplusplus >= 201402L
template <class T>
__constant__ T table[2];

__global__ void from_tables(int *out) { *out = table<int>[1] + static_cast<int>(table<float>[0]); }
static bool is_small(int table) { return table < 4; }

static void check_variable_templates(const Results<int> &out) {
  const int ints[] = {1, 2};
  const float floats[] = {30, 40};
  OK(cudaMemcpyToSymbol(table<int>, ints, sizeof ints));
  OK(cudaMemcpyToSymbol(table<float>, floats, sizeof floats));
  from_tables<<<1, 1>>>(out.device);
  EXPECT(out[0] == 32 && is_small(3));
}
#else
static void check_variable_templates(const Results<int> &) {}
#endif

// These share their names with what is only for the host, or only for a real GPU.
inline int scaled(float x) { return static_cast<int>(x); }
inline int step(int x) { return x; }
__device__ int memcpy_async(int x) { return x; }
__device__ int scaled(int x) { return 2 * memcpy_async(x); }

__global__ void namesakes(int *out) {
  const auto step = [](int x) { return x + 1; };
  const int time = 3;
  *out = time < 4 ? step(scaled(time)) : 0;
}

__device__ int halve(int x) { return x / 2; }
__device__ int (*functions[1])(int) = {halve};
__device__ int in_parentheses(10);

__global__ void use_variables(int *out) { *out = functions[0](in_parentheses); }

struct Waiter {
  __device__ void operator()() const { __syncthreads(); }
};
__device__ constexpr int sign(int x) { return x < 0 ? -1 : 1; }

__global__ void return_from_lambda(int *out) {
  const auto work = [&] {
    if (threadIdx.x > 0) return;
    Waiter()();
    __syncthreads();
    *out = sign(-2);
  };
  work();
}

int main() {
  const Results<int> out(1);
  aligned<1 << 3><<<1, 1, sizeof(int)>>>(out.device);
  EXPECT(out[0] == 24);
  aligned<2><<<one<Wrap<Wrap<int>>>(), 1, sizeof(int)>>>(out.device);
  EXPECT(out[0] == 6);
  check_variable_templates(out);

  int *cudaArray = out.device;
  namesakes<<<1, 1>>>(cudaArray);
  EXPECT(out[0] == 7 && scaled(1.5F) == step(1));
  use_variables<<<1, 1>>>(out.device);
  EXPECT(out[0] == 5);
  return_from_lambda<<<1, 2>>>(out.device);
  EXPECT(out[0] == -1);

  int *pointers[2] = {}, calls = 0;
  OK(cudaMalloc((void **)&pointers + 1, 4));
  OK(cudaMalloc(&pointers[calls++], 4));
  EXPECT(pointers[0] != nullptr && pointers[1] != nullptr && calls == 1);
  puts("declarations: right");
  return 0;
}
