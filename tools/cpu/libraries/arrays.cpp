// Making and freeing CUDA arrays.
#include "arrays.h"

#include <stdio.h>
#include <stdlib.h>

using namespace cuda_kit;

namespace {

cudaArray *live_arrays = nullptr;

bool is_within(cudaExtent extent, cudaExtent most) {
  return extent.width <= most.width && extent.height <= most.height && extent.depth <= most.depth;
}

bool is_possible_array(cudaExtent extent, unsigned flags) {
  const bool is_layered = (flags & cudaArrayLayered) != 0;
  if (extent.width == 0 || flags >= 2 * cudaArrayTextureGather) return false;
  if ((flags & cudaArrayTextureGather) != 0 && (extent.height == 0 || extent.depth != 0)) {
    return false;
  }
  if ((flags & cudaArrayCubemap) != 0) {
    const bool has_faces = is_layered ? extent.depth % 6 == 0 : extent.depth == 6;
    if (!has_faces || extent.width != extent.height) return false;
  }
  if ((flags & (cudaArrayLayered | cudaArrayCubemap)) != 0) {
    return extent.depth > 0 && is_within(extent, kMaxLayered);
  }
  if (extent.depth > 0) {
    return extent.height > 0 &&
           (is_within(extent, kMaxArray3D) || is_within(extent, kMaxDeepArray3D));
  }
  const bool is_surface_row = (flags & cudaArraySurfaceLoadStore) != 0 && extent.height == 0;
  return is_surface_row ? extent.width <= kMaxSurface1D : is_within(extent, kMaxArray2D);
}

// So that the checker names an element as array[y][x].
void label_texels(const cudaArray &array) {
  Label &label = find_allocation(array.start)->label;
  label.element_bytes = label.alignment = array.texel_bytes();
  label.rank = array.extent.depth > 0 ? 3 : array.extent.height > 0 ? 2 : 1;
  label.columns = array.extent.width;
}

}  // namespace

size_t cudaArray::texel_bytes() const { return bytes_of(format); }

// One, two or four channels, all of one size.
size_t cuda_kit::bytes_of(const cudaChannelFormatDesc &format) {
  const int bits = format.x;
  const bool is_integer =
      format.f == cudaChannelFormatKindSigned || format.f == cudaChannelFormatKindUnsigned;
  if (!is_integer && format.f != cudaChannelFormatKindFloat) return 0;
  if (bits != 32 && bits != 16 && !(bits == 8 && is_integer)) return 0;
  if (format.y == bits && format.z == bits && format.w == bits) return bits / 2;
  if (format.z != 0 || format.w != 0) return 0;
  return format.y == 0 || format.y == bits ? (bits + format.y) / 8 : 0;
}

bool cuda_kit::is_live(cudaArray_const_t array) {
  const cudaArray *each = live_arrays;
  while (each != nullptr && each != array) each = each->next;
  return each != nullptr;
}

void cuda_kit::refuse_option(const char *what) {
  fprintf(stderr, "CPU runtime: %s needs a real GPU\n", what);
  exit(1);
}

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format,
                              cudaExtent extent, unsigned flags) {
  BEGIN_CALL();
  if (array == nullptr || format == nullptr || !is_possible_array(extent, flags)) {
    return fail(cudaErrorInvalidValue);
  }
  if (bytes_of(*format) == 0) return fail(cudaErrorInvalidChannelDescriptor);
  cudaArray it = {nullptr, *format, extent, flags, live_arrays};
  void *start = nullptr;
  if (const cudaError_t error = cudaMalloc(&start, it.row_bytes() * it.rows() * it.slices())) {
    return error;
  }
  it.start = static_cast<char *>(start);
  label_texels(it);
  *array = live_arrays = new cudaArray(it);
  return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  BEGIN_CALL();
  if (array == nullptr) return cudaSuccess;
  if (!is_live(array)) {
    say(kBadFree,
        "cudaFreeArray: this array did not come from cudaMallocArray, or is already freed");
    return fail(cudaErrorInvalidValue);
  }
  if (const cudaError_t error = cudaFree(array->start)) return error;
  cudaArray **link = &live_arrays;
  while (*link != array) link = &(*link)->next;
  *link = array->next;
  delete array;
  return cudaSuccess;
}

// Any of the three pointers may be null.
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                             cudaArray_t array) {
  BEGIN_CALL();
  if (!is_live(array)) return fail(cudaErrorInvalidResourceHandle);
  reply(format, array->format);
  reply(extent, array->extent);
  reply(flags, array->flags);
  return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array) {
  if (format == nullptr) return fail(cudaErrorInvalidValue);
  return cudaArrayGetInfo(format, nullptr, nullptr, const_cast<cudaArray_t>(array));
}
