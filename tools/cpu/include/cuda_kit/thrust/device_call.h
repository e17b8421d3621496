// Runs a piece of Thrust as device work: a library call, and then a wait for its stream.
#pragma once

#include <exception>
#include <new>
#include <utility>

#include "../library.h"
#include "errors.h"

THRUST_NAMESPACE_BEGIN
namespace system {
namespace cuda {

// One function for all algorithms, which keeps the build short. The runtime reports `host_pointer`.
inline void run_and_wait(const char *name, cudaStream_t stream, const void *host_pointer,
                         void (*run)(void *work), void *work) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  throw_on_error(cudaStreamIsCapturing(stream, &capture), name);
  if (capture != cudaStreamCaptureStatusNone) {
    fprintf(stderr, "CPU runtime: capturing %s in a graph needs a real GPU\n", name);
    exit(1);
  }
  // The call has a stack of its own, which an exception must not leave.
  std::exception_ptr exception;
  const auto body = [&] {
    try {
      run(work);
    } catch (...) {
      exception = std::current_exception();
    }
  };
  throw_on_error(
      ::cuda_kit::run_library_call(name, stream, {{"an argument", false, host_pointer}}, body),
      name);
  throw_on_error(cudaStreamSynchronize(stream), name);
  if (exception) std::rethrow_exception(exception);
}

// Holds a function and then its result, whose type may have no default constructor.
template <class Function, class Result>
struct DeviceCall {
  explicit DeviceCall(const Function &its_function) : function(its_function) {}
  ~DeviceCall() {}
  void run() { ::new (static_cast<void *>(&result)) Result(function()); }
  Result take_result() {
    Result taken(std::move(result));
    result.~Result();
    return taken;
  }
  const Function &function;
  union {
    Result result;
  };
};

template <class Function>
struct DeviceCall<Function, void> {
  void run() { function(); }
  void take_result() {}
  const Function &function;
};

template <class Function>
auto run_on_device(const char *name, cudaStream_t stream, const void *host_pointer,
                   const Function &function) -> decltype(function()) {
  using Call = DeviceCall<Function, decltype(function())>;
  Call call{function};
  const auto run = [](void *it) { static_cast<Call *>(it)->run(); };
  run_and_wait(name, stream, host_pointer, run, &call);
  return call.take_result();
}

inline bool is_on_device() { return ::cuda_kit::running_kernel() != nullptr; }

}  // namespace cuda
}  // namespace system
THRUST_NAMESPACE_END
