#include "shared.h"

#include <stdlib.h>
#include <string.h>
#include <unwind.h>

namespace cuda_kit {
namespace {

// Past what a launch asked for lies a pattern, to show whether the kernel wrote there.
constexpr size_t kWatchedBytes = 4096;
constexpr char kWatchedByte = 0x7b;
constexpr size_t kBufferBytes = kSharedBytesOnRequest + kWatchedBytes;

// What cudaFuncSetAttribute has allowed one kernel. The list starts with the newest.
// As on a GPU, cudaDeviceReset does not clear it.
struct DynamicLimit {
  const void *kernel;
  size_t bytes;
  const DynamicLimit *next;
};
const DynamicLimit *dynamic_limits = nullptr;

Allocation *dynamic_array = nullptr;
unsigned long long launch_number = 0;
size_t global_shared_count = 0, static_bytes_in_use = 0;

// The global ones, then the launch's dynamic array, then the others in the order of first use.
std::vector<const Allocation *> &shared_arrays() {
  static auto *arrays = new std::vector<const Allocation *>;
  return *arrays;
}

Allocation &add_shared(const volatile void *variable, size_t bytes, const Label &label) {
  return add_allocation(describe_allocation(variable, bytes, Origin::kShared,
                                            cudaMemoryTypeUnregistered, label, kPoison));
}

// C++ gives a function no way to name its own address, so the unwinder looks it up.
const DynamicLimit *dynamic_limit_of(const Kernel &kernel) {
  if (dynamic_limits == nullptr || kernel.code == nullptr) return nullptr;
  const void *function = _Unwind_FindEnclosingFunction(const_cast<void *>(kernel.code));
  const DynamicLimit *limit = dynamic_limits;
  while (limit != nullptr && limit->kernel != function) limit = limit->next;
  return limit;
}

}  // namespace

alignas(1024) char dynamic_shared[kBufferBytes];

void add_global_shared(const volatile void *variable, size_t bytes, const Label &label) {
  shared_arrays().resize(global_shared_count++);
  shared_arrays().push_back(&add_shared(variable, bytes, label));
}

bool may_share(const Kernel &kernel, size_t dynamic_bytes, size_t static_bytes) {
  const DynamicLimit *limit = dynamic_limit_of(kernel);
  if (limit != nullptr && dynamic_bytes > limit->bytes) {
    say(kBadLaunch,
        "%s was not launched: cudaFuncSetAttribute allows it %zu bytes of dynamic shared memory, "
        "not %zu",
        kernel_name, limit->bytes, dynamic_bytes);
    return false;
  }
  const size_t most_bytes = limit != nullptr ? kSharedBytesOnRequest : kSharedBytes;
  if (dynamic_bytes + static_bytes <= most_bytes) return true;
  say(kBadLaunch,
      "%s was not launched: a block can have at most %zu bytes of shared memory, not %zu",
      kernel_name, most_bytes, dynamic_bytes + static_bytes);
  return false;
}

void begin_launch_shared(size_t dynamic_bytes) {
  launch_number++;
  if (dynamic_array != nullptr) observer->on_free(*dynamic_array);
  dynamic_array = &add_shared(dynamic_shared, dynamic_bytes, {});
  memset(dynamic_shared + dynamic_bytes, kWatchedByte, kWatchedBytes);
  shared_arrays().resize(global_shared_count);
  shared_arrays().push_back(dynamic_array);
  static_bytes_in_use = 0;
}

void label_dynamic_shared(const Label &label) {
  if (dynamic_array != nullptr) dynamic_array->label = label;
}

void StaticShared::use(const volatile void *variable, size_t bytes) {
  if (launch == launch_number) return;
  const Allocation *array = launch == 0 ? &add_shared(variable, bytes, label)
                                        : find_allocation(const_cast<const void *>(variable));
  launch = launch_number;
  shared_arrays().push_back(array);
  static_bytes_in_use += bytes;
  if (static_bytes_in_use > kSharedBytes) {
    say(kTooMuchShared, "the __shared__ variables of %s have %zu bytes or more", kernel_name,
        static_bytes_in_use);
    exit(1);
  }
  if (!may_share(*kernel_in_progress(), dynamic_array->bytes, static_bytes_in_use)) {
    abandon_kernel(cudaErrorInvalidValue);
  }
  poison(array->start, bytes);
}

void clear_shared_memory() { restore_shared_memory({}); }

void save_shared_memory(std::vector<char> &saved) {
  saved.clear();
  for (const Allocation *array : shared_arrays()) {
    saved.insert(saved.end(), array->start, array->start + array->bytes);
  }
}

// An array that came into use after the saving is new to that block.
void restore_shared_memory(const std::vector<char> &saved) {
  size_t offset = 0;
  for (const Allocation *array : shared_arrays()) {
    if (offset < saved.size()) {
      memcpy(array->start, &saved[offset], array->bytes);
    } else {
      poison(array->start, array->bytes);
    }
    offset += array->bytes;
  }
}

void end_launch_shared() {
  const char *past = dynamic_shared + dynamic_array->bytes;
  if (*past == kWatchedByte && memcmp(past, past + 1, kWatchedBytes - 1) == 0) return;
  say(kShortDynamicShared, "%s wrote past its %zu bytes of extern __shared__ memory", kernel_name,
      dynamic_array->bytes);
  sticky_error = cudaErrorIllegalAddress;
}

}  // namespace cuda_kit

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  using namespace cuda_kit;
  BEGIN_CALL();
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  if (static_cast<size_t>(value) > kSharedBytesOnRequest) return fail(cudaErrorInvalidValue);
  dynamic_limits = new DynamicLimit{kernel, static_cast<size_t>(value), dynamic_limits};
  return cudaSuccess;
}
