// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

cudaError_t roots_on_gpu(float *h_x, size_t n, int threads);

static float random_square() {
  const float root = random_float();
  return root * root;
}

static void expect_freed(const Usage &usage) {
  if (usage.arrays_kept == 0) return;
  fail("memory-leak", Words("the result is right, but d_x was not freed"),
       Words("  Call cudaFree before you return, after an error too."));
}

static void try_size(int n) {
  trying("n = %d, threads = 256", n);
  const Array<float> x(n, random_square, Where::kHost);
  cudaError_t result = cudaSuccess;
  const Usage usage = watch([&] { result = roots_on_gpu(x.data, n, 256); });
  if (result != cudaSuccess) {
    fail("wrong-answer", Words("roots_on_gpu returns %s", cudaGetErrorName(result)),
         Words("  Nothing failed, so it should return cudaSuccess."));
  }
  expect(
      "h_x", x, usage, [&](int i) { return sqrtf(x[i]); }, [](int i) { return thread_of(i, 256); });
  expect_parallel(usage, x.bytes(), 3, x.bytes());
  expect_freed(usage);
}

// For an error whose name differs between versions of CUDA.
constexpr cudaError_t kAnyError = cudaSuccess;

static void expect_error(float *h_x, size_t n, int threads, cudaError_t wanted, const char *step) {
  cudaError_t result = cudaSuccess;
  const Usage usage = watch([&] { result = roots_on_gpu(h_x, n, threads); }, Errors::kJudged);
  if (result == cudaSuccess || (wanted != kAnyError && result != wanted)) {
    fail("failed-call", Words("roots_on_gpu returns %s, but %s", cudaGetErrorName(result), step),
         Words("  Look at the result of every step, and return the first that is an error."));
  }
  expect_freed(usage);
}

int main() {
  begin_check();
  for (const int n : {257, 1}) try_size(n);
  const Array<float> x(100, random_square, Where::kHost);

  trying("threads = 2000, which no block can hold");
  expect_error(x.data, x.n, 2000, kAnyError,
               "cudaGetLastError would say that the launch was refused");

  trying("n = 2^40, which no GPU can hold");
  expect_error(x.data, 1ULL << 40, 1024, cudaErrorMemoryAllocation, "cudaMalloc failed");

  // Last, because every later CUDA call fails too.
  trying("a negative number, at which the kernel fails");
  x.data[random() % x.n] = -1;
#ifdef CUDA_KIT_CHECKED
  cuda_kit::stop_checking();
#endif
  expect_error(x.data, x.n, 256, kAnyError, "the kernel failed, as the copy after it says");
  return pass();
}
