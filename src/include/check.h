// Stop at the first CUDA error, and say what it means and what to type.
//
//   CHECK(cudaMalloc(&d_x, bytes));   around every CUDA call
//   CHECK_LAUNCH();                   after every launch
//   require_gpu();                    first in main
//   require_real_gpu();               instead, if the CPU runtime cannot run the program
#pragma once

#include <cuda_runtime.h>
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef CUDA_KIT_CPU
constexpr bool kRealGpu = false;
#else
constexpr bool kRealGpu = true;
#endif

#define CHECK(call) check_status((call), #call, __FILE__, __LINE__)

// A launch returns nothing, and only cudaGetLastError tells that it was refused. A fault inside
// the kernel shows later, at the next call that waits for it.
#define CHECK_LAUNCH() check_status(cudaGetLastError(), "the kernel launch", __FILE__, __LINE__)

namespace check_detail {

// By name, because old toolkits lack some of the constants.
inline bool is(cudaError_t status, const char *name) {
  return strcmp(cudaGetErrorName(status), name) == 0;
}

inline void say_no_gpu(const char *cause, const char *advice) {
  const char *name = program_invocation_short_name;
  warnx("no GPU here: %s", cause);
  fprintf(stderr, "%-36s make run PROG=%s\n", advice, name);
  fprintf(stderr, "%-36s make doctor\n", "Already in a job? Check its request:");
  fprintf(stderr, "%-36s make run PROG=%s SITE=local DEVICE=cpu\n", "Or try it on the CPU:", name);
}

inline void say_old_driver(int driver) {
  warnx(
      "built with CUDA %d.%d, but this node's driver supports only up to CUDA %d.%d "
      "[driver-older-than-toolkit]",
      CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, driver / 1000, driver % 1000 / 10);
  fprintf(
      stderr,
      "Choose CUDA %d.%d or older in your site's file in modules/cuda-kit/, then run make again.\n",
      driver / 1000, driver % 1000 / 10);
  fprintf(stderr, "To see the versions here:  module avail cuda\n");
}

inline void say_wrong_architecture() {
  int device = 0;
  cudaDeviceProp gpu;
  if (cudaGetDevice(&device) != cudaSuccess) return;
  if (cudaGetDeviceProperties(&gpu, device) != cudaSuccess) return;
  warnx("built for another GPU: it has no code for this %s (sm_%d%d) [binary-arch-mismatch]",
        gpu.name, gpu.major, gpu.minor);
  fprintf(stderr, "Build it for this GPU:  make run PROG=%s CUDA_ARCHS=%d%d\n",
          program_invocation_short_name, gpu.major, gpu.minor);
}

inline void explain(cudaError_t status) {
  // CUDA calls a missing driver "insufficient" too; its version, 0, tells the two apart.
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess) driver = 0;
  const bool insufficient = is(status, "cudaErrorInsufficientDriver");
  const char *submit = "On a login node? Submit it:";

  if (is(status, "cudaErrorStubLibrary")) {
    say_no_gpu("libcuda.so.1 is the toolkit's stub, not a driver [no-driver-on-node]", submit);
    fprintf(stderr, "On a GPU node, take the stubs folder out of LD_LIBRARY_PATH.\n");
  } else if (insufficient && driver == 0) {
    say_no_gpu("this machine has no NVIDIA driver [no-driver-on-node]", submit);
  } else if (insufficient || is(status, "cudaErrorUnsupportedPtxVersion")) {
    say_old_driver(driver);
  } else if (is(status, "cudaErrorNoDevice")) {
    say_no_gpu("there is a driver, but no GPU was granted [gpu-not-requested]",
               "Submit a job that asks for one:");
  } else if (is(status, "cudaErrorNoKernelImageForDevice")) {
    say_wrong_architecture();
  } else if (is(status, "cudaErrorMemoryAllocation")) {
    warnx("that size does not fit in the GPU's memory [device-oom]");
    fprintf(stderr, "Give a smaller size:  make run PROG=%s ARGS=1000\n",
            program_invocation_short_name);
  }
}

}  // namespace check_detail

inline void check_status(cudaError_t status, const char *what, const char *file, int line) {
  if (status == cudaSuccess) return;
  fflush(stdout);  // keeps a job's log in order
  check_detail::explain(status);
  errx(1, "%s:%d: %s failed with %s: %s", file, line, what, cudaGetErrorName(status),
       cudaGetErrorString(status));
}

// No usable GPU is a failure, not a skip, so that a broken node cannot pass for a healthy one.
inline void require_gpu() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess) return;
  check_detail::explain(status);
  // CUDA's own sentence would mislead here ("driver version is insufficient" with no driver).
  errx(1, "cudaGetDeviceCount failed with %s", cudaGetErrorName(status));
}

// Exit status 77 means "cannot run here": the program counts as skipped.
inline void require_real_gpu() {
  if (!kRealGpu) errx(77, "skipped: this program needs a real GPU, and this is the CPU runtime");
  require_gpu();
}
