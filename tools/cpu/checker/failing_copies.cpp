#include "failing_copies.h"

#include <cuda_kit/usage.h>

namespace cuda_kit {
namespace {

bool uploads_fail = false, downloads_fail = false;

}  // namespace

cudaError_t planned_error_of_copy(const void *to) {
  const bool is_to_device = type_of(find_allocation(to)) != cudaMemoryTypeUnregistered;
  const bool fails = is_to_device ? uploads_fail : downloads_fail;
  return fails ? cudaErrorUnknown : cudaSuccess;
}

void fail_copies(cudaMemcpyKind direction, bool fails) {
  (direction == cudaMemcpyHostToDevice ? uploads_fail : downloads_fail) = fails;
}

}  // namespace cuda_kit
