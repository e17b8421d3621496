// Counts the accesses of each thread, block and launch, for an exercise's check.
#pragma once

#include "sites.h"

namespace cuda_kit {

void reset_thread_counts();
void meter_threads_of_launch();
// These two are about the running thread.
void meter_access(const Allocation &array, const char *address, size_t bytes, Access access);
void meter_thread_end();

}  // namespace cuda_kit
