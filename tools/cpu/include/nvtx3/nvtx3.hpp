// The common part of NVTX's C++ form. Each takes any arguments, and does nothing.
#pragma once

#include "nvToolsExt.h"

#define NVTX3_FUNC_RANGE()
#define NVTX3_FUNC_RANGE_IN(domain)

namespace nvtx3 {

template <class Domain = void>
struct scoped_range_in {
  template <class... Arguments>
  explicit scoped_range_in(const Arguments &...) {}
  ~scoped_range_in() {}  // So that no compiler calls a range an unused variable.
};
using scoped_range = scoped_range_in<>;
using unique_range = scoped_range;
using event_attributes = scoped_range;
using category = scoped_range;
using payload = scoped_range;
using color = scoped_range;
using rgb = scoped_range;

template <class... Arguments>
void mark(const Arguments &...) {}

}  // namespace nvtx3
