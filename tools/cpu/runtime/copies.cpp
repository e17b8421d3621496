// Copies and fills, each checked against what its pointers really point to.
#include <string.h>

#include "captures.h"
#include "runtime.h"

using namespace cuda_kit;

namespace {

enum class Expected { kHost, kDevice, kEither };

// One end of a copy or a fill.
struct End {
  const void *pointer;
  size_t pitch;
};

// The forms without Async use the default stream.
struct Call {
  const char *name;
  bool is_async;
  cudaStream_t stream;
};

void say_overrun(const Call &call, const char *role, const Allocation &array, const void *pointer,
                 size_t bytes) {
  const long long offset = static_cast<const char *>(pointer) - array.start;
  const long long size = array.label.element_bytes;
  const size_t room = array.holds(pointer) ? array.bytes - offset : 0;
  if (offset == 0 || size == 0) {
    say(kLongCopy, "%s: %zu bytes overrun the %s, %s, which has room for %zu", call.name, bytes,
        role, name_of(array), room);
    return;
  }
  say(may_be_offset_in_bytes(array, pointer) ? kCopyOffsetInBytes : kLongCopy,
      "%s: %zu bytes overrun the %s, which has room for %zu: it starts at %s[%lld], "
      "in an array of %lld elements",
      call.name, bytes, role, room, name_of(array), offset / size,
      static_cast<long long>(array.bytes) / size);
}

// Says why not, if the rows at `end` are on the wrong side or overrun their allocation.
bool is_usable(const Call &call, const char *role, End end, Expected side, size_t width,
               size_t height) {
  if (end.pointer == nullptr) {
    say(kWrongDirection, "%s: the %s is a null pointer", call.name, role);
    return false;
  }
  if (const Allocation *freed = find_freed(end.pointer)) {
    say(kFreed, "%s: the %s, %s, was freed", call.name, role, name_of(*freed));
    return false;
  }
  const Allocation *allocation = find_allocation(end.pointer);
  const cudaMemoryType type = type_of(allocation);
  if (side == Expected::kDevice && type == cudaMemoryTypeUnregistered) {
    if (const Allocation *array = array_behind_variable(end.pointer)) {
      say(kCopyOfVariable, "%s: the %s is not %s, but a variable that points to it", call.name,
          role, name_of(*array));
      return false;
    }
    say(kWrongDirection, "%s: the %s should be device memory, but it is host memory or was freed",
        call.name, role);
    return false;
  }
  if (side == Expected::kHost && type == cudaMemoryTypeDevice) {
    say(kWrongDirection, "%s: the %s should be host memory, but it is device memory: %s", call.name,
        role, name_of(*allocation));
    return false;
  }
  if (allocation == nullptr) return true;
  if (allocation->origin == Origin::kHeap) {
    say(kHeapInCall, "%s: the %s is from a kernel's malloc or new", call.name, role);
    return false;
  }
  const size_t offset = static_cast<const char *>(end.pointer) - allocation->start;
  const size_t room = offset < allocation->bytes ? allocation->bytes - offset : 0;
  if (width <= room && height - 1 <= (room - width) / end.pitch) return true;
  say_overrun(call, role, *allocation, end.pointer, end.pitch * (height - 1) + width);
  return false;
}

enum class Memory { kPageable, kPinned, kManaged, kDevice };

// Opens the rows, and says what kind of memory they are in.
Memory open_end(End end, size_t width, size_t height) {
  const Allocation *allocation = find_allocation(end.pointer);
  open_pages(allocation, end.pointer, end.pitch * (height - 1) + width);
  if (allocation == nullptr) return Memory::kPageable;
  if (allocation->type == cudaMemoryTypeHost) return Memory::kPinned;
  return allocation->type == cudaMemoryTypeManaged ? Memory::kManaged : Memory::kDevice;
}

// Whether CUDA promises that the copy is done when its call returns. The rules are under "API
// synchronization behavior" in cuda_runtime_api.h.
bool is_done_on_return(const Call &call, Memory to, Memory from) {
  if (to <= Memory::kPinned && from <= Memory::kPinned) return true;
  if (call.is_async) return false;
  return to != Memory::kDevice || (from != Memory::kDevice && from != Memory::kPageable);
}

cudaError_t copy(const Call &call, End to, End from, size_t width, size_t height,
                 cudaMemcpyKind kind) {
  BEGIN_IN_STREAM(call.stream);
  if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault) {
    return fail(cudaErrorInvalidMemcpyDirection);
  }
  if (width == 0 || height == 0) return cudaSuccess;
  if (width > to.pitch || width > from.pitch) return fail(cudaErrorInvalidPitchValue);
  // By kind: HostToHost, HostToDevice, DeviceToHost, DeviceToDevice, Default.
  const Expected to_side[] = {Expected::kHost, Expected::kDevice, Expected::kHost,
                              Expected::kDevice, Expected::kEither};
  const Expected from_side[] = {Expected::kHost, Expected::kHost, Expected::kDevice,
                                Expected::kDevice, Expected::kEither};
  if (!is_usable(call, "destination", to, to_side[kind], width, height) ||
      !is_usable(call, "source", from, from_side[kind], width, height)) {
    return fail(cudaErrorInvalidValue);
  }
  if (const cudaError_t error = observer->planned_error(to.pointer)) return fail(error);

  if (is_capturing(call.stream)) {
    return capture(call.stream, [=](cudaStream_t stream) {
      return copy({call.name, true, stream}, to, from, width, height, kind);
    });
  }
  // A copy from pageable memory waits for the stream's earlier work, though not always for itself.
  if (!call.is_async && find_allocation(from.pointer) == nullptr)
    cudaStreamSynchronize(call.stream);

  const Work work(call.name, call.stream);
  const Memory target = open_end(to, width, height), origin = open_end(from, width, height);
  for (size_t row = 0; row < height; row++) {
    void *into = static_cast<char *>(const_cast<void *>(to.pointer)) + row * to.pitch;
    const void *source = static_cast<const char *>(from.pointer) + row * from.pitch;
    observer->before_copy(into, source, width);
    memmove(into, source, width);
    observer->after_copy(into, source, width);
  }
  return is_done_on_return(call, target, origin) ? cudaStreamSynchronize(call.stream) : cudaSuccess;
}

cudaError_t fill(const Call &call, End to, int byte, size_t width, size_t height) {
  BEGIN_IN_STREAM(call.stream);
  if (width == 0 || height == 0) return cudaSuccess;
  if (width > to.pitch || !is_usable(call, "destination", to, Expected::kDevice, width, height)) {
    return fail(cudaErrorInvalidValue);
  }
  if (is_capturing(call.stream)) {
    return capture(call.stream, [=](cudaStream_t stream) {
      return fill({call.name, true, stream}, to, byte, width, height);
    });
  }
  const Work work(call.name, call.stream);
  const bool waits = open_end(to, width, height) == Memory::kPinned && !call.is_async;
  for (size_t row = 0; row < height; row++) {
    void *into = static_cast<char *>(const_cast<void *>(to.pointer)) + row * to.pitch;
    observer->before_copy(into, nullptr, width);
    memset(into, byte, width);
  }
  return waits ? cudaStreamSynchronize(call.stream) : cudaSuccess;
}

// The variable at `symbol`; null, with the reason said, if there is none.
Allocation *find_symbol(const char *call, const void *symbol) {
  Allocation *found = find_allocation(symbol);
  if (found != nullptr && found->is_symbol() && found->start == symbol) return found;
  say(kNoSymbol, "%s: the symbol is not a __device__ or __constant__ variable", call);
  return nullptr;
}

// `direction` is the one kind, with a host end, that suits the call.
cudaError_t copy_symbol(const Call &call, const void *symbol, const void *other, size_t bytes,
                        size_t offset, cudaMemcpyKind kind, cudaMemcpyKind direction) {
  BEGIN_CALL();
  const Allocation *variable = find_symbol(call.name, symbol);
  if (variable == nullptr) return fail(cudaErrorInvalidSymbol);
  if (offset > variable->bytes || bytes > variable->bytes - offset) {
    say(kLongCopy, "%s: %zu bytes at offset %zu overrun %s, which has %zu bytes", call.name, bytes,
        offset, name_of(*variable), variable->bytes);
    return fail(cudaErrorInvalidValue);
  }
  if (kind != direction && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) {
    return fail(cudaErrorInvalidMemcpyDirection);
  }
  const End inside = {variable->start + offset, bytes}, outside = {other, bytes};
  const bool is_upload = direction == cudaMemcpyHostToDevice;
  return copy(call, is_upload ? inside : outside, is_upload ? outside : inside, bytes, 1,
              cudaMemcpyDefault);
}

}  // namespace

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  return copy({__func__, false, nullptr}, {to, bytes}, {from, bytes}, bytes, 1, kind);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy({__func__, true, stream}, {to, bytes}, {from, bytes}, bytes, 1, kind);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return copy({__func__, false, nullptr}, {to, to_pitch}, {from, from_pitch}, width, height, kind);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy({__func__, true, stream}, {to, to_pitch}, {from, from_pitch}, width, height, kind);
}

cudaError_t cudaMemset(void *to, int byte, size_t bytes) {
  return fill({__func__, false, nullptr}, {to, bytes}, byte, bytes, 1);
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream) {
  return fill({__func__, true, stream}, {to, bytes}, byte, bytes, 1);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height) {
  return fill({__func__, false, nullptr}, {to, pitch}, byte, width, height);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream) {
  return fill({__func__, true, stream}, {to, pitch}, byte, width, height);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return copy_symbol({__func__, false, nullptr}, symbol, from, bytes, offset, kind,
                     cudaMemcpyHostToDevice);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_symbol({__func__, true, stream}, symbol, from, bytes, offset, kind,
                     cudaMemcpyHostToDevice);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return copy_symbol({__func__, false, nullptr}, symbol, to, bytes, offset, kind,
                     cudaMemcpyDeviceToHost);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_symbol({__func__, true, stream}, symbol, to, bytes, offset, kind,
                     cudaMemcpyDeviceToHost);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  BEGIN_CALL();
  Allocation *variable = find_symbol(__func__, symbol);
  if (variable == nullptr) return fail(cudaErrorInvalidSymbol);
  if (variable->type == cudaMemoryTypeUnregistered) variable->type = cudaMemoryTypeDevice;
  *pointer = variable->start;
  return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
  BEGIN_CALL();
  const Allocation *variable = find_symbol(__func__, symbol);
  if (variable == nullptr) return fail(cudaErrorInvalidSymbol);
  *bytes = variable->bytes;
  return cudaSuccess;
}
