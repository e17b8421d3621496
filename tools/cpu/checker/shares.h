// Counts how the threads and the blocks share the work: see Usage::Shares in cuda_kit/usage.h.
#pragma once

#include <cuda_kit/usage.h>

#include "sites.h"

namespace cuda_kit {

void begin_shares();
void count_share_of_kernel();
void count_share_of_access(const Allocation &array, size_t bytes, Access access);
void count_share_of_atomic(const Allocation &array, const char *address);
void count_share_of_thread();
Usage::Shares end_shares();

}  // namespace cuda_kit
