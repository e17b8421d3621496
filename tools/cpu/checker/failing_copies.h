// Makes a right copy fail, for an exercise's check that wants to see the error handled.
#pragma once

#include "../runtime/runtime.h"

namespace cuda_kit {

// The error that the check has asked for; otherwise cudaSuccess.
cudaError_t planned_error_of_copy(const void *to);

}  // namespace cuda_kit
