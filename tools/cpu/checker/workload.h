// Counts who does the work, for an exercise's check: the lanes, the blocks, a library or the host.
#pragma once

#include <cuda_kit/usage.h>

#include "sites.h"

namespace cuda_kit {

void forget_workload();
void workload_kernel(const Kernel &kernel);
// An access by the running thread.
void workload_access(const Allocation &array, size_t bytes, Access access);
// The running lane has come to a site. Its requests follow when its warp's lanes next meet.
void workload_visit(const Site &site);
// One warp at one instruction. `lanes` has a bit for each lane that takes part.
void workload_request(const Site &site, unsigned lanes);
void workload_end_of_requests();
void workload_host_access(const Allocation &array, size_t bytes, Access access);
// Since forget_workload.
Usage::Workload workload_totals();

}  // namespace cuda_kit
