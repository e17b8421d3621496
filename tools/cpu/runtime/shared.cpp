// Shared memory: its limits, and fresh poison for each block.
#include <string.h>

#include "runtime.h"

namespace cuda_kit {
namespace {

// Past what a launch asked for lies a pattern, to show whether the kernel wrote there.
constexpr size_t kWatchedBytes = 4096;
constexpr char kWatchedByte = 0x7b;
constexpr size_t kBufferBytes = kSharedBytesOnRequest + kWatchedBytes;

size_t limit = kSharedBytes;
Allocation *dynamic = nullptr;
unsigned long long blocks_begun = 0;
size_t static_bytes = 0;

}  // namespace

alignas(1024) char dynamic_shared[kBufferBytes];

bool may_share(size_t bytes) {
  if (bytes <= limit) return true;
  say(kBadLaunch, "%s was not launched: a block has at most %zu bytes of shared memory, not %zu",
      kernel_name, limit, bytes);
  return false;
}

void begin_launch_shared(size_t bytes) {
  if (dynamic != nullptr) observer->freed(*dynamic);
  dynamic = &add_allocation(dynamic_shared, bytes, Origin::kShared, cudaMemoryTypeUnregistered, {},
                            kPoison);
  memset(dynamic_shared + bytes, kWatchedByte, kWatchedBytes);
}

void label_dynamic_shared(const Label &label) {
  if (dynamic != nullptr) dynamic->label = label;
}

void begin_block_shared() {
  blocks_begun++;
  static_bytes = 0;
  poison(dynamic_shared, dynamic->bytes);
}

void StaticShared::use(const volatile void *variable, size_t bytes) {
  if (block == blocks_begun) return;
  if (block == 0) add_variable(variable, bytes, Space::kShared, label);
  block = blocks_begun;
  static_bytes += bytes;
  if (!may_share(static_bytes + dynamic->bytes)) abandon_kernel(cudaErrorInvalidValue);
  poison(const_cast<void *>(variable), bytes);
}

void end_launch_shared() {
  const char *past = dynamic_shared + dynamic->bytes;
  if (*past == kWatchedByte && memcmp(past, past + 1, kWatchedBytes - 1) == 0) return;
  say(kShortDynamicShared, "%s wrote past its %zu bytes of extern __shared__ memory", kernel_name,
      dynamic->bytes);
  sticky_error = cudaErrorIllegalAddress;
}

}  // namespace cuda_kit

// A GPU raises the limit for the one kernel; here it rises for all.
cudaError_t cudaFuncSetAttribute(const void *, cudaFuncAttribute attribute, int value) {
  using namespace cuda_kit;
  BEGIN_CALL();
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  if (static_cast<size_t>(value) > kSharedBytesOnRequest) return fail(cudaErrorInvalidValue);
  limit = kSharedBytesOnRequest;
  return cudaSuccess;
}
