// The arrays that an exercise's check hands to the learner's function. A finding calls them by the
// names of that function's parameters, and does not point into the check.
#pragma once

#include "../runtime/runtime.h"

namespace cuda_kit {

struct GivenArray {
  const char *start;
  size_t bytes, element_bytes;
  const char *name;
};

// The one that holds the address, or that ends or starts just beside it; or null.
const GivenArray *find_given_array(const void *address);
// Ends the program if the learner's code is freeing one.
void require_not_given(const void *start);

}  // namespace cuda_kit
