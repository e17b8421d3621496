// Counts how many lanes of a warp take part in each load, for an exercise's check.
#pragma once

#include "sites.h"

namespace cuda_kit {

// The running lane has come to a site. Its requests follow when its warp's lanes next meet.
void meter_lane(const Site &site);
// One warp at one instruction. `lanes` has a bit for each lane that takes part.
void meter_request(const Site &site, unsigned lanes);
// After the last request since the lanes met.
void reset_lane_counts();

}  // namespace cuda_kit
