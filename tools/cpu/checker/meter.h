// Starts and ends the count for an exercise's check (see cuda_kit/usage.h), and counts what the
// host asks for. thread_counts.h and lane_counts.h count what happens inside a kernel.
#pragma once

#include <cuda_kit/usage.h>

#include "sites.h"

namespace cuda_kit {

// Between begin_usage and end_usage, while the learner's function runs.
bool is_metering();
// After end_usage, while the check looks at the answer.
bool has_metering_ended();
// The counts so far.
Usage &metered();

// `change` is 1 for an allocation and -1 for a free.
void meter_array(const Allocation &array, int change);
void meter_copy(const void *to, const void *from, size_t bytes);
void meter_host_access(const Allocation &array, size_t bytes, Access access);
void meter_stream(bool is_created);
void meter_kernel(const Kernel &kernel);
void meter_barrier();

}  // namespace cuda_kit
