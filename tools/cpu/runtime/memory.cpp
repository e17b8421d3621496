// Allocating and freeing.
#include <stdint.h>
#include <unistd.h>

#include "captures.h"
#include "runtime.h"

namespace cuda_kit {
namespace {

size_t bytes_in_use = 0, bytes_in_heap = 0;
constexpr Label kNoLabel = {nullptr, 0, 0, false, 1, 0};
thread_local Label next_label = kNoLabel;
thread_local const char *name_without_address = nullptr;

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
    if (const Allocation *array = array_behind_variable(pointer)) {
      say(kFreeOfVariable, "%s: this is the address of a variable that points to %s", call,
          name_of(*array));
    } else {
      say(kBadFree, "%s: this pointer did not come from %s, or is already freed", call, giver);
    }
    return fail(cudaErrorInvalidValue);
  }
  if (stream == nullptr) {
    if (const cudaError_t error = refuse_unless_capture_is_relaxed(call)) return error;
    observer->on_order(kWholeDevice, kHost);
  } else if (is_capturing(*stream)) {
    return cudaSuccess;  // The graph keeps the memory, for each time that it is launched.
  } else {
    const Work work(call, *stream);
    observer->before_copy(pointer, nullptr, allocation->bytes);
  }
  free_allocation(*allocation);
  return cudaSuccess;
}

Allocation wanted(size_t bytes, Origin origin, cudaMemoryType type) {
  const Label label = next_label;
  next_label = kNoLabel;
  return describe_allocation(nullptr, bytes, origin, type, label, 0);
}

// Says why not, if the new pointer cannot be stored at `pointer`.
bool is_address_of_pointer(const char *call, void **pointer) {
  const char *name = name_without_address;
  name_without_address = nullptr;
  if (name != nullptr) {
    say(kNoAddress, "%s is handed the value of %s, and not its address", call, name);
    return false;
  }
  if (pointer == nullptr || !is_mapped(pointer) ||
      type_of(find_allocation(pointer)) == cudaMemoryTypeDevice) {
    say(kNoAddress, "%s: the first argument is not the address of a variable on the host", call);
    return false;
  }
  return true;
}

cudaError_t allocate(const char *call, void **pointer, const Allocation &it) {
  if (!is_address_of_pointer(call, pointer)) return fail(cudaErrorInvalidValue);
  *pointer = nullptr;
  if (it.bytes == 0) return cudaSuccess;
  const Allocation *allocation = new_allocation(it);
  close_pages();
  if (allocation == nullptr) return fail(cudaErrorMemoryAllocation);
  *pointer = allocation->start;
  return cudaSuccess;
}

// A graph cannot hold such a call.
cudaError_t allocate_now(const char *call, void **pointer, const Allocation &it) {
  BEGIN_CALL();
  if (const cudaError_t error = refuse_unless_capture_is_relaxed(call)) return error;
  catch_bad_addresses();
  return allocate(call, pointer, it);
}

}  // namespace

void label_next_allocation(const Label &label) { next_label = label; }

void note_missing_address(const char *name) { name_without_address = name; }

Allocation *new_allocation(Allocation wanted) {
  if (wanted.bytes > total_memory() - bytes_in_use || !map_pages(wanted)) return nullptr;
  wanted.pattern = new_poison();
  Allocation &allocation = add_allocation(wanted);
  open_pages(&allocation, allocation.start, allocation.bytes);
  poison(allocation.start, allocation.bytes, allocation.pattern);
  bytes_in_use += allocation.bytes;
  if (allocation.origin == Origin::kHeap) bytes_in_heap += allocation.bytes;
  return &allocation;
}

// The checker keeps what is freed on the list, to know it if it is used again.
void free_allocation(Allocation &allocation) {
  const bool stays = observer->is_checking() && allocation.is_mapped_here();
  observer->on_free(allocation);
  allocation.is_freed = true;
  if (allocation.is_mapped_here()) {
    unmap_pages(allocation, stays);
    allocation.region = nullptr;
    bytes_in_use -= allocation.bytes;
    if (allocation.origin == Origin::kHeap) bytes_in_heap -= allocation.bytes;
  }
  if (!stays) remove_allocation(allocation);
}

// Poisoning touches every page, so this must leave room for the host's copy of the data.
size_t total_memory() {
  static const size_t bytes = sysconf(_SC_PHYS_PAGES) / 3 * sysconf(_SC_PAGESIZE);
  return bytes;
}

size_t heap_bytes_in_use() { return bytes_in_heap; }

void free_all() {
  for (Allocation *each = neighbours_of(nullptr).above, *next = nullptr; each != nullptr;
       each = next) {
    next = neighbours_of(each->start).above;
    if (each->origin <= Origin::kRegistered && !each->is_freed) free_allocation(*each);
  }
}

}  // namespace cuda_kit

using namespace cuda_kit;

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
  return allocate_now(__func__, pointer, wanted(bytes, Origin::kMalloc, cudaMemoryTypeDevice));
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned) {
  return allocate_now(__func__, pointer, wanted(bytes, Origin::kManaged, cudaMemoryTypeManaged));
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned) {
  return allocate_now(__func__, pointer, wanted(bytes, Origin::kPinned, cudaMemoryTypeHost));
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  if (pitch == nullptr) return fail(cudaErrorInvalidValue);
  *pitch = (width + 511) / 512 * 512;
  size_t bytes = 0;
  if (*pitch < width || __builtin_mul_overflow(*pitch, height, &bytes)) bytes = SIZE_MAX;
  Allocation rows = wanted(bytes, Origin::kMalloc, cudaMemoryTypeDevice);
  rows.pitch = *pitch;
  rows.row_bytes = width;
  return allocate_now(__func__, pointer, rows);
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
  BEGIN_IN_STREAM(stream);
  catch_bad_addresses();
  return allocate(__func__, pointer, wanted(bytes, Origin::kMalloc, cudaMemoryTypeDevice));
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
  add_allocation(
      describe_allocation(pointer, bytes, Origin::kRegistered, cudaMemoryTypeHost, kNoLabel, 0));
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer) {
  BEGIN_CALL();
  Allocation *allocation = begun_at(pointer, Origin::kRegistered);
  if (allocation == nullptr) return fail(cudaErrorHostMemoryNotRegistered);
  cudaDeviceSynchronize();
  free_allocation(*allocation);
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
