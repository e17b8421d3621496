// Counts what an exercise's check wants to know: see cuda_kit/usage.h.
#pragma once

#include "sites.h"

namespace cuda_kit {

// `change` is 1 for an allocation and -1 for a free.
void meter_array(const Allocation &array, int change);
void meter_copy(const void *to, const void *from, size_t bytes);
void meter_stream(bool is_created);
void meter_kernel();
void meter_barrier();
void meter_access(const Allocation &array, size_t bytes, Access access);
void meter_thread_end();

}  // namespace cuda_kit
