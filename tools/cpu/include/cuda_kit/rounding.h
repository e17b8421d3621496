// From floating point to integers, in the four directions that CUDA's names end with.
#pragma once

#include <math.h>

#include <limits>

namespace cuda_kit {

// Where C++ leaves the result undefined, a GPU gives the nearest end of the range.
template <class To>
To clamp_to(double whole) {
  using Range = std::numeric_limits<To>;
  if (whole != whole) return 0;
  if (whole >= static_cast<double>(Range::max())) return Range::max();
  return whole <= static_cast<double>(Range::min()) ? Range::min() : static_cast<To>(whole);
}

}  // namespace cuda_kit

#define CUDA_KIT_ROUNDINGS(name, From, To)                                         \
  inline To name##_rn(From x) { return cuda_kit::clamp_to<To>(rint(double{x})); }  \
  inline To name##_rz(From x) { return cuda_kit::clamp_to<To>(trunc(double{x})); } \
  inline To name##_rd(From x) { return cuda_kit::clamp_to<To>(floor(double{x})); } \
  inline To name##_ru(From x) { return cuda_kit::clamp_to<To>(ceil(double{x})); }
