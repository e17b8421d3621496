// A finding is made where a mistake shows. This looks in the source for where it was made.
#pragma once

#include "places.h"

namespace cuda_kit {

// Each gives whole lines for a finding, such as  "  add.cu:5: i gets its value here\n",  or none.

// For the variables in the index of `array`, on the line of the access.
std::string where_index_is_set(const Place &access, const char *array);
// For the variables between <<< and >>>.
std::string where_grid_is_set(const Place &launch);

// Lines that point to a usual mistake in working out a global index, such as gridDim for blockDim,
// in the kernel that makes this access. They are a guess, so show them only after a failure.
std::string doubtful_index_above(const Place &access);

// Whether the line of this store assigns the result of an atomic.
bool assigns_atomic(const Place &store);

}  // namespace cuda_kit
