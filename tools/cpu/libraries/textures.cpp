// Texture objects and surface objects: making them, and finding them in a kernel.
#include <stdlib.h>

#include "arrays.h"

using namespace cuda_kit;

namespace {

constexpr Advice kNoObject = {
    "illegal-address", "On a GPU such a call gives zeros, or another object's data, with no error.",
    "Check that the call which creates the object succeeded.\n"
    "  Destroy the object only after the last kernel that uses it."};
constexpr Advice kWrongShape = {
    "illegal-address",
    "On a GPU, a call that does not match the memory's shape gives zeros, with no error.",
    "Use tex1Dfetch for linear memory. For a CUDA array, use the call that matches its\n"
    "  dimensions, such as tex2D."};
constexpr Advice kOutsideSurface = {
    "illegal-address", "With cudaBoundaryModeTrap, an access outside a surface ends the kernel.",
    "Check the bounds guard. A surface's x is in bytes: the column times the element's size."};
constexpr Advice kOddSurfaceByte = {"misaligned-address",
                                    "A surface's x coordinate is in bytes, not elements.",
                                    "Multiply the column by the element's size."};

// A handle is 1 more than an index here. None is used twice, so a stale one is always noticed.
Texture *objects = nullptr;
size_t object_count = 0;

unsigned long long add_object(const Texture &object) {
  const bool is_full = (object_count & (object_count - 1)) == 0;  // It doubles at powers of 2.
  if (is_full) {
    void *grown = realloc(objects, (2 * object_count + 1) * sizeof object);
    if (grown == nullptr) abort();
    objects = static_cast<Texture *>(grown);
  }
  objects[object_count++] = object;
  return object_count;
}

// As on a GPU, a handle that is no object is no error.
cudaError_t destroy_object(unsigned long long handle, Texture::Kind kind) {
  BEGIN_CALL();
  if (handle - 1 < object_count && objects[handle - 1].kind == kind) {
    objects[handle - 1].kind = Texture::Kind::kDestroyed;
  }
  return cudaSuccess;
}

cudaError_t view_array(Texture &it, cudaArray_const_t array) {
  if (!is_live(array)) return cudaErrorInvalidResourceHandle;
  if ((array->flags & cudaArrayCubemap) != 0) {
    it.shape = Shape::kCubemap;
  } else if ((array->flags & cudaArrayLayered) != 0) {
    it.shape = array->extent.height > 0 ? Shape::kPlanes : Shape::kLayeredRows;
  } else {
    it.shape = array->extent.depth > 0 ? Shape::kVolume : Shape::kPlanes;
  }
  it.start = array->start;
  it.format = array->format;
  it.texel_bytes = array->texel_bytes();
  it.pitch = array->row_bytes();
  it.size[0] = static_cast<int>(array->extent.width);
  it.size[1] = static_cast<int>(array->rows());
  it.size[2] = static_cast<int>(array->slices());
  return cudaSuccess;
}

cudaError_t view_memory(Texture &it, const cudaResourceDesc &resource) {
  const bool is_linear = resource.resType == cudaResourceTypeLinear;
  if (!is_linear && resource.resType != cudaResourceTypePitch2D) return cudaErrorInvalidValue;
  const auto &linear = resource.res.linear;
  const auto &pitched = resource.res.pitch2D;
  it.shape = is_linear ? Shape::kLinear : Shape::kPlanes;
  it.start = static_cast<char *>(is_linear ? linear.devPtr : pitched.devPtr);
  it.is_host_memory = type_of(find_allocation(it.start)) == cudaMemoryTypeUnregistered;
  it.format = is_linear ? linear.desc : pitched.desc;
  it.texel_bytes = bytes_of(it.format);
  if (it.texel_bytes == 0) return cudaErrorInvalidChannelDescriptor;
  it.pitch = is_linear ? 0 : pitched.pitchInBytes;
  const size_t width = is_linear ? linear.sizeInBytes / it.texel_bytes : pitched.width;
  const size_t height = is_linear ? 1 : pitched.height;
  it.size[0] = static_cast<int>(width);
  it.size[1] = static_cast<int>(height);
  it.size[2] = 1;
  const bool is_aligned = reinterpret_cast<size_t>(it.start) % kTextureAlignment == 0 &&
                          it.pitch % kTexturePitchAlignment == 0;
  const bool fits = width <= (is_linear ? kMaxLinearTexels : kMaxArray2D.width) &&
                    height <= kMaxPitchedRows && it.pitch <= kMaxTexturePitch;
  return it.start != nullptr && is_aligned && fits ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t set_reading(Texture &it, const cudaTextureDesc &reading) {
  const bool is_float = it.format.f == cudaChannelFormatKindFloat;
  const bool can_scale = !is_float && it.format.x < 32;
  const bool scales = reading.readMode == cudaReadModeNormalizedFloat;
  if (reading.filterMode == cudaFilterModeLinear && !is_float && !(scales && can_scale)) {
    return cudaErrorInvalidFilterSetting;
  }
  if (scales && !can_scale) return cudaErrorInvalidNormSetting;
  if (static_cast<unsigned>(reading.filterMode) > cudaFilterModeLinear)
    return cudaErrorInvalidValue;
  if (reading.sRGB != 0) refuse_option("a texture with sRGB colours");
  if (reading.seamlessCubemap != 0) refuse_option("a seamless cubemap");
  it.reading = reading;
  if (it.shape == Shape::kCubemap) it.reading.normalizedCoords = 1;
  int longest = 0;
  for (const int size : it.size) longest = size > longest ? size : longest;
  it.coordinate_steps = 1 << (longest <= 8192 ? 21 : longest <= 65536 ? 22 : 23);
  for (cudaTextureAddressMode &mode : it.reading.addressMode) {
    if (static_cast<unsigned>(mode) > cudaAddressModeBorder) return cudaErrorInvalidValue;
    // Only normalised coordinates can wrap or mirror.
    if (it.reading.normalizedCoords == 0 && mode != cudaAddressModeBorder)
      mode = cudaAddressModeClamp;
  }
  return cudaSuccess;
}

}  // namespace

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *reading,
                                    const cudaResourceViewDesc *view) {
  BEGIN_CALL();
  if (texture == nullptr || resource == nullptr) return fail(cudaErrorInvalidValue);
  if (reading == nullptr) return fail(cudaErrorInvalidResourceHandle);
  if (view != nullptr) refuse_option("a texture with a resource view");
  Texture it = {};
  it.kind = Texture::Kind::kTexture;
  cudaError_t error = resource->resType == cudaResourceTypeArray
                          ? view_array(it, resource->res.array.array)
                          : view_memory(it, *resource);
  if (error == cudaSuccess) error = set_reading(it, *reading);
  if (error != cudaSuccess) return fail(error);
  *texture = add_object(it);
  return cudaSuccess;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const cudaResourceDesc *resource) {
  BEGIN_CALL();
  if (surface == nullptr || resource == nullptr || resource->resType != cudaResourceTypeArray) {
    return fail(cudaErrorInvalidValue);
  }
  Texture it = {};
  it.kind = Texture::Kind::kSurface;
  if (const cudaError_t error = view_array(it, resource->res.array.array)) return fail(error);
  *surface = add_object(it);
  return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return destroy_object(texture, Texture::Kind::kTexture);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return destroy_object(surface, Texture::Kind::kSurface);
}

const Texture &cuda_kit::object_for(const char *call, unsigned long long handle, Texture::Kind kind,
                                    Shape shape) {
  running_thread();
  if (handle - 1 >= object_count || objects[handle - 1].kind != kind) {
    say(kNoObject, "%s: in %s, the texture or surface object was never created, or was destroyed",
        call, kernel_name);
  } else if (objects[handle - 1].shape != shape) {
    say(kWrongShape, "%s: in %s, the object's memory has the wrong shape for this call", call,
        kernel_name);
  } else if (objects[handle - 1].is_host_memory) {
    say(kHostPointer, "%s: in %s, the texture was made from a host pointer", call, kernel_name);
  } else {
    return objects[handle - 1];
  }
  abandon_kernel(cudaErrorIllegalAddress);
}

void *cuda_kit::surface_address(const char *call, cudaSurfaceObject_t surface, Shape shape,
                                size_t bytes, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
  const Texture &it = object_for(call, surface, Texture::Kind::kSurface, shape);
  const int step = static_cast<int>(bytes);
  if (x % step != 0) {
    say(kOddSurfaceByte, "%s: x is %d, which is not a multiple of %d, in %s", call, x, step,
        ThreadName().text);
    abandon_kernel(cudaErrorMisalignedAddress);
  }
  const int inside_x = clamp_index(x / step, static_cast<int>(it.pitch) / step) * step;
  const int inside_y = clamp_index(y, it.size[1]), inside_z = clamp_index(z, it.size[2]);
  if (mode == cudaBoundaryModeClamp || (inside_x == x && inside_y == y && inside_z == z)) {
    return it.row(inside_y, inside_z) + inside_x;
  }
  if (mode == cudaBoundaryModeZero) return nullptr;
  say(kOutsideSurface, "%s: (%d, %d, %d) is outside a surface of %zu bytes x %d x %d, in %s", call,
      x, y, z, it.pitch, it.size[1], it.size[2], ThreadName().text);
  abandon_kernel(cudaErrorIllegalAddress);
}
