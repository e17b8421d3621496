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
  const Array<float> x("h_x", n, random_square, Where::kHost);
  cudaError_t result = cudaSuccess;
  const Usage usage = watch([&] { result = roots_on_gpu(x.data, n, 256); });
  if (result != cudaSuccess) {
    fail("wrong-answer", Words("roots_on_gpu returns %s", cudaGetErrorName(result)),
         Words("  Nothing failed, so it should return cudaSuccess."));
  }
  expect(x, usage, [&](int i) { return sqrtf(x[i]); }, [](int i) { return thread_of(i, 256); });
  expect_done_on_gpu(usage, x.bytes(), x.bytes());
  expect_block_size(usage, 256);
  expect_thread_for_each(usage, usage.storing_threads, n);
  expect_freed(usage);
}

// For an error whose name differs between GPUs and between versions of CUDA.
constexpr cudaError_t kAnyError = cudaSuccess;

// `step` says which step has failed.
static Usage expect_error(float *h_x, size_t n, int threads, cudaError_t wanted, const char *step) {
  cudaError_t result = cudaSuccess;
  const Usage usage = watch([&] { result = roots_on_gpu(h_x, n, threads); }, Errors::kJudged);
  // Older versions of CUDA have this name for a refused launch.
  const bool is_old_name =
      wanted == cudaErrorInvalidValue && result == cudaErrorInvalidConfiguration;
  if (result == cudaSuccess || (wanted != kAnyError && result != wanted && !is_old_name)) {
    Words advice(
        "  Look at the result of every step, and return the first result that is an error.\n"
        "  The result of a later step must not overwrite that error.");
    if (usage.asks_for_cleared_error) {
      advice =
          Words("  cudaGetLastError() was called twice, and the first call cleared the error.");
    } else if (result != cudaSuccess) {
      advice = Words("  Return that step's own error, %s.", cudaGetErrorName(wanted));
    } else if (threads > 1024) {
      advice.add("\n  cudaDeviceSynchronize and cudaMemcpy do not report a refused launch.");
    }
    fail("failed-call", Words("roots_on_gpu returns %s, but %s", cudaGetErrorName(result), step),
         advice);
  }
  expect_freed(usage);
  return usage;
}

static void expect_stopped(const Usage &usage, const char *step) {
  if (usage.launches == 0 && usage.bytes_to_host == 0) return;
  fail("failed-call",
       Words("%s although %s",
             usage.launches > 0 ? "the kernel was launched" : "d_x was copied back", step),
       Words(
           "  Look at the result of each step before the next step, and stop at the first error."));
}

// A GPU cannot be told to fail a right copy, so only the checker has these trials.
#ifdef CUDA_KIT_CHECKED
static void try_failing_copies(const Array<float> &x) {
  trying("a first copy that fails");
  cuda_kit::fail_copies(cudaMemcpyHostToDevice, true);
  const char *step = "the copy to the GPU failed";
  expect_stopped(expect_error(x.data, x.n, 256, cudaErrorUnknown, step), step);
  cuda_kit::fail_copies(cudaMemcpyHostToDevice, false);

  trying("a last copy that fails");
  cuda_kit::fail_copies(cudaMemcpyDeviceToHost, true);
  expect_error(x.data, x.n, 256, cudaErrorUnknown, "the copy back to the host failed");
  cuda_kit::fail_copies(cudaMemcpyDeviceToHost, false);
}
#endif

int main() {
  begin_check();
  for (const int n : {257, 1}) try_size(n);
  const Array<float> x("h_x", 100, random_square, Where::kHost);

  trying("threads = 2000, which no block can hold");
  const Usage usage = expect_error(x.data, x.n, 2000, kRealGpu ? kAnyError : cudaErrorInvalidValue,
                                   "the launch was refused, so it should return that error");
  expect_stopped(usage, "the launch was refused");

#ifdef CUDA_KIT_CHECKED
  try_failing_copies(x);
#endif

  trying("n = 2^40, which no GPU can hold");
  expect_error(x.data, 1ULL << 40, 1024, cudaErrorMemoryAllocation, "cudaMalloc failed");

  // Last, because every later CUDA call fails too.
  trying("a negative number, at which the kernel fails");
  x.data[random() % x.n] = -1;
#ifdef CUDA_KIT_CHECKED
  cuda_kit::stop_checking();
#endif
  expect_error(x.data, x.n, 256, kAnyError,
               "the kernel failed, and the copy after it reports that error");
  return pass();
}
