// Memory in three dimensions, and copies to and from CUDA arrays. Each slice is one 2-D call.
// A null `stream` pointer stands for the form without Async.
#include <stdint.h>

#include "arrays.h"

using namespace cuda_kit;

namespace {

constexpr Advice kOutsideArray = {
    "invalid-copy", "A call that would run past the edge of an array does nothing at all.",
    "Check the units. With a CUDA array, cudaMemcpy3D counts the width in elements.\n"
    "  The other calls count the width in bytes."};

cudaError_t copy_slice(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, cudaMemcpyKind kind, const cudaStream_t *stream) {
  if (stream == nullptr) return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
  return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, *stream);
}

bool ends_within(size_t first, size_t count, size_t size) {
  return first <= size && count <= size - first;
}

// Says why not. The x and the width are in bytes.
bool lies_in_array(const char *call, const cudaArray &array, cudaPos at, cudaExtent box) {
  if (ends_within(at.x, box.width, array.row_bytes()) &&
      ends_within(at.y, box.height, array.rows()) && ends_within(at.z, box.depth, array.slices())) {
    return true;
  }
  say(kOutsideArray,
      "%s: %zu bytes x %zu x %zu from (%zu, %zu, %zu) overrun the CUDA array, which has %zu bytes "
      "x %zu x %zu",
      call, box.width, box.height, box.depth, at.x, at.y, at.z, array.row_bytes(), array.rows(),
      array.slices());
  return false;
}

// A copy, in either direction, between the first slice of a CUDA array and other memory.
struct ArrayCopy {
  const char *call;
  cudaMemcpyKind direction;  // The one kind, with a host end, that suits the call.
  cudaArray_const_t array;
  size_t x, y;
  const void *other;
  size_t pitch, width, height;
  bool runs_on;  // The old calls go on from the end of one row to the start of the next.
};

cudaError_t copy_array(ArrayCopy it, cudaMemcpyKind kind, const cudaStream_t *stream) {
  BEGIN_CALL();
  if (it.width == 0 || it.height == 0) return cudaSuccess;
  if (!is_live(it.array)) return fail(cudaErrorInvalidResourceHandle);
  if (kind != it.direction && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) {
    return fail(cudaErrorInvalidMemcpyDirection);
  }
  if (it.height == 1 && it.pitch == 0) it.pitch = it.width;
  if (it.width > it.pitch) {
    return fail(it.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue);
  }
  const size_t row_bytes = it.array->row_bytes();
  cudaExtent box = {it.width, it.height, 1};
  if (it.runs_on) box = {1, (it.x + it.width - 1) / row_bytes + 1, 1};
  if (!lies_in_array(it.call, *it.array, {it.x, it.y, 0}, box)) return fail(cudaErrorInvalidValue);

  char *inside = it.array->start + it.y * row_bytes + it.x;
  const size_t pitch = it.runs_on ? it.width : row_bytes;
  if (it.direction == cudaMemcpyHostToDevice) {
    return copy_slice(inside, pitch, it.other, it.pitch, it.width, it.height, kind, stream);
  }
  return copy_slice(const_cast<void *>(it.other), it.pitch, inside, pitch, it.width, it.height,
                    kind, stream);
}

// Checks one end of a 3-D copy, and makes `memory` describe it from the box's first byte.
cudaError_t locate_box(cudaArray_const_t array, cudaPitchedPtr &memory, cudaPos at,
                       cudaExtent box) {
  if (array != nullptr) {
    if (!lies_in_array("cudaMemcpy3D", *array, at, box)) return cudaErrorInvalidValue;
    memory = {array->start, array->row_bytes(), 0, array->rows()};
  } else {
    if (memory.pitch == 0 && box.height == 1 && box.depth == 1) memory.pitch = at.x + box.width;
    if (box.depth > 1 && box.height > memory.ysize) return cudaErrorInvalidPitchValue;
    if (!ends_within(at.x, box.width, memory.pitch)) return cudaErrorInvalidValue;
    if (memory.ysize > 0 && !ends_within(at.y, box.height, memory.ysize)) {
      return cudaErrorInvalidValue;
    }
  }
  memory.ptr = static_cast<char *>(memory.ptr) + (at.z * memory.ysize + at.y) * memory.pitch + at.x;
  return cudaSuccess;
}

char *slice_of(const cudaPitchedPtr &memory, size_t z) {
  return static_cast<char *>(memory.ptr) + z * memory.ysize * memory.pitch;
}

cudaError_t copy_box(const cudaMemcpy3DParms *copy, const cudaStream_t *stream) {
  BEGIN_CALL();
  if (copy == nullptr || (copy->srcArray == nullptr) == (copy->srcPtr.ptr == nullptr) ||
      (copy->dstArray == nullptr) == (copy->dstPtr.ptr == nullptr)) {
    return fail(cudaErrorInvalidValue);
  }
  size_t unit = 0;
  for (cudaArray_const_t array : {copy->srcArray, copy->dstArray}) {
    if (array == nullptr) continue;
    if (!is_live(array)) return fail(cudaErrorInvalidResourceHandle);
    if (unit != 0 && unit != array->texel_bytes()) return fail(cudaErrorInvalidValue);
    unit = array->texel_bytes();
  }
  cudaExtent box = copy->extent;
  if (unit != 0) box.width *= unit;
  if (box.width == 0 || box.height == 0 || box.depth == 0) return cudaSuccess;

  // With an array at either end, a GPU counts x in elements at both, whatever the manual says.
  const auto in_bytes = [unit](cudaPos at) {
    return cudaPos{unit != 0 ? at.x * unit : at.x, at.y, at.z};
  };
  cudaPitchedPtr to = copy->dstPtr, from = copy->srcPtr;
  cudaError_t error = locate_box(copy->dstArray, to, in_bytes(copy->dstPos), box);
  if (error == cudaSuccess) error = locate_box(copy->srcArray, from, in_bytes(copy->srcPos), box);
  if (error != cudaSuccess) return fail(error);
  // The last slice goes first, so that a copy that is too deep changes nothing.
  for (size_t z = box.depth; z-- > 0 && error == cudaSuccess;) {
    error = copy_slice(slice_of(to, z), to.pitch, slice_of(from, z), from.pitch, box.width,
                       box.height, copy->kind, stream);
  }
  return error;
}

cudaError_t fill_box(const cudaPitchedPtr &to, int byte, cudaExtent box,
                     const cudaStream_t *stream) {
  BEGIN_CALL();
  const bool has_height = box.depth > 1 || to.ysize > 0;
  if (has_height && box.height > to.ysize) return fail(cudaErrorInvalidValue);
  cudaError_t error = cudaSuccess;
  for (size_t z = box.depth; z-- > 0 && error == cudaSuccess;) {
    char *slice = slice_of(to, z);
    error = stream == nullptr
                ? cudaMemset2D(slice, to.pitch, byte, box.width, box.height)
                : cudaMemset2DAsync(slice, to.pitch, byte, box.width, box.height, *stream);
  }
  return error;
}

}  // namespace

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_array({__func__, cudaMemcpyHostToDevice, to, x, y, from, pitch, width, height, false},
                    kind, nullptr);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return copy_array({__func__, cudaMemcpyHostToDevice, to, x, y, from, pitch, width, height, false},
                    kind, &stream);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_array({__func__, cudaMemcpyDeviceToHost, from, x, y, to, pitch, width, height, false},
                    kind, nullptr);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return copy_array({__func__, cudaMemcpyDeviceToHost, from, x, y, to, pitch, width, height, false},
                    kind, &stream);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              cudaMemcpyKind kind) {
  return copy_array({__func__, cudaMemcpyHostToDevice, to, x, y, from, bytes, bytes, 1, true}, kind,
                    nullptr);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return copy_array({__func__, cudaMemcpyDeviceToHost, from, x, y, to, bytes, bytes, 1, true}, kind,
                    nullptr);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *memory, cudaExtent extent) {
  if (memory == nullptr) return fail(cudaErrorInvalidValue);
  size_t rows = 0;
  if (__builtin_mul_overflow(extent.height, extent.depth, &rows)) rows = SIZE_MAX;
  *memory = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&memory->ptr, &memory->pitch, rows > 0 ? extent.width : 0, rows);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) { return copy_box(copy, nullptr); }

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream) {
  return copy_box(copy, &stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
  return fill_box(to, byte, extent, nullptr);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent, cudaStream_t stream) {
  return fill_box(to, byte, extent, &stream);
}
