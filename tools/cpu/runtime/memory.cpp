// Allocating and freeing.
#include <stdint.h>
#include <unistd.h>

#include "runtime.h"

namespace cuda_kit {
namespace {

size_t bytes_in_use = 0;
constexpr Label kNoLabel = {nullptr, 0, 0, false, 1, 0};
thread_local Label next_label = kNoLabel;

// The checker keeps what is freed on the list, to know it if it is used again.
void remove(Allocation &allocation) {
  const bool stays = observer->is_checking() && allocation.is_mapped_here();
  observer->freed(allocation);
  allocation.is_freed = true;
  if (allocation.is_mapped_here()) {
    unmap_pages(allocation.start, allocation.bytes, stays);
    bytes_in_use -= allocation.bytes;
  }
  if (!stays) remove_allocation(allocation);
}

// The allocation of this origin that begins at `pointer`, if there is one.
Allocation *begun_at(const void *pointer, Origin origin) {
  Allocation *found = find_allocation(pointer);
  return found != nullptr && found->start == pointer && found->origin == origin ? found : nullptr;
}

// Without a stream, it waits for all work first.
cudaError_t free_memory(void *pointer, Allocation *allocation, const char *call, const char *giver,
                        const cudaStream_t *stream) {
  if (pointer == nullptr) return cudaSuccess;
  if (allocation == nullptr) {
    say(kBadFree, "%s: this pointer did not come from %s, or is already freed", call, giver);
    return fail(cudaErrorInvalidValue);
  }
  if (stream == nullptr) {
    cudaDeviceSynchronize();
  } else {
    const Work work(call, *stream);
    observer->will_copy(pointer, nullptr, allocation->bytes);
  }
  remove(*allocation);
  return cudaSuccess;
}

cudaError_t allocate(void **pointer, size_t bytes, Origin origin, cudaMemoryType type) {
  const Label label = next_label;
  next_label = kNoLabel;
  BEGIN_CALL();
  if (pointer == nullptr) return fail(cudaErrorInvalidValue);
  *pointer = nullptr;
  if (bytes == 0) return cudaSuccess;
  char *start = bytes <= total_memory() - bytes_in_use ? map_pages(bytes) : nullptr;
  if (start == nullptr) return fail(cudaErrorMemoryAllocation);
  catch_bad_addresses();
  Allocation &allocation = add_allocation(start, bytes, origin, type, label, new_poison());
  poison(start, bytes, allocation.pattern);
  open_pages(&allocation, start, bytes);
  close_pages();
  bytes_in_use += bytes;
  *pointer = start;
  return cudaSuccess;
}

}  // namespace

void label_next_allocation(const Label &label) { next_label = label; }

// Poisoning touches every page, so this must leave room for the host's copy of the data.
size_t total_memory() {
  static const size_t bytes = sysconf(_SC_PHYS_PAGES) / 3 * sysconf(_SC_PAGESIZE);
  return bytes;
}

void free_all() {
  for (Allocation *each = neighbours_of(nullptr).above, *next = nullptr; each != nullptr;
       each = next) {
    next = neighbours_of(each->start).above;
    if (each->origin <= Origin::kRegistered && !each->is_freed) remove(*each);
  }
}

}  // namespace cuda_kit

using namespace cuda_kit;

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
  return allocate(pointer, bytes, Origin::kMalloc, cudaMemoryTypeDevice);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned) {
  return allocate(pointer, bytes, Origin::kManaged, cudaMemoryTypeManaged);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned) {
  return allocate(pointer, bytes, Origin::kPinned, cudaMemoryTypeHost);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  if (pitch == nullptr) return fail(cudaErrorInvalidValue);
  *pitch = (width + 511) / 512 * 512;
  size_t bytes = 0;
  if (*pitch < width || __builtin_mul_overflow(*pitch, height, &bytes)) bytes = SIZE_MAX;
  return cudaMalloc(pointer, bytes);
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
  BEGIN_IN_STREAM(stream);
  return cudaMalloc(pointer, bytes);
}

cudaError_t cudaFree(void *pointer) {
  BEGIN_CALL();
  Allocation *allocation = begun_at(pointer, Origin::kMalloc);
  if (allocation == nullptr) allocation = begun_at(pointer, Origin::kManaged);
  return free_memory(pointer, allocation, "cudaFree", "cudaMalloc", nullptr);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  BEGIN_IN_STREAM(stream);
  return free_memory(pointer, begun_at(pointer, Origin::kMalloc), "cudaFreeAsync", "cudaMalloc",
                     &stream);
}

cudaError_t cudaFreeHost(void *pointer) {
  BEGIN_CALL();
  return free_memory(pointer, begun_at(pointer, Origin::kPinned), "cudaFreeHost", "cudaMallocHost",
                     nullptr);
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned) {
  BEGIN_CALL();
  if (pointer == nullptr || bytes == 0) return fail(cudaErrorInvalidValue);
  if (find_allocation(pointer) != nullptr) return fail(cudaErrorHostMemoryAlreadyRegistered);
  add_allocation(pointer, bytes, Origin::kRegistered, cudaMemoryTypeHost, kNoLabel, 0);
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer) {
  BEGIN_CALL();
  Allocation *allocation = begun_at(pointer, Origin::kRegistered);
  if (allocation == nullptr) return fail(cudaErrorHostMemoryNotRegistered);
  cudaDeviceSynchronize();
  remove(*allocation);
  return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned) {
  BEGIN_CALL();
  const Allocation *allocation = find_allocation(host);
  if (device == nullptr || allocation == nullptr || allocation->type != cudaMemoryTypeHost) {
    return fail(cudaErrorInvalidValue);
  }
  *device = host;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
  BEGIN_CALL();
  if (free_bytes != nullptr) *free_bytes = total_memory() - bytes_in_use;
  if (total_bytes != nullptr) *total_bytes = total_memory();
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  BEGIN_CALL();
  if (attributes == nullptr) return fail(cudaErrorInvalidValue);
  const cudaMemoryType type = type_of(find_allocation(pointer));
  void *address = const_cast<void *>(pointer);
  *attributes = {type, 0, type == cudaMemoryTypeUnregistered ? nullptr : address,
                 type == cudaMemoryTypeDevice ? nullptr : address};
  return cudaSuccess;
}
