// The kernels that the program has made a void pointer to, and how to call each.
#include <cuda_kit/kernel_pointers.h>

#include "runtime.h"

namespace cuda_kit {
namespace {

struct KnownKernel {
  const void *address;
  KernelCaller caller;
  const KnownKernel *next;
};
const KnownKernel *known_kernels = nullptr;

KernelCaller caller_of(const void *kernel) {
  for (const KnownKernel *each = known_kernels; each != nullptr; each = each->next) {
    if (each->address == kernel) return each->caller;
  }
  return nullptr;
}

}  // namespace

void remember_caller(const void *kernel, KernelCaller caller) {
  const RuntimeLock lock;
  if (caller_of(kernel) == nullptr) known_kernels = new KnownKernel{kernel, caller, known_kernels};
}

cudaError_t launch_pointer(const void *kernel, void **arguments, Launch &launch,
                           bool is_cooperative) {
  BEGIN_CALL();
  const KernelCaller caller = caller_of(kernel);
  if (caller == nullptr) {
    say(kUnknownKernel, "this launch uses a pointer that points to no known kernel");
    return fail(cudaErrorInvalidDeviceFunction);
  }
  launch.is_cooperative = is_cooperative;
  launch.site = nullptr;
  caller(kernel, arguments);
  return last_launch_result();
}

}  // namespace cuda_kit
