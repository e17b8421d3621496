// What one request costs a GPU: sectors of global memory, or passes of shared memory.
#pragma once

#include "traffic.h"

namespace cuda_kit {

constexpr size_t kBanks = 32, kBankBytes = 4;

struct Request {
  unsigned lanes, bytes;  // A bit for each lane that takes part, and the bytes for each lane.
  bool is_shared;
  size_t addresses[warpSize];

  // The rest is for the picture. The array is that of the lane that came first.
  Label array;
  size_t array_start;
  bool has_other_arrays;
  int warp;
  uint3 block;

  bool has_lane(int lane) const { return (lanes >> lane & 1) != 0; }
  int lane_count() const { return __builtin_popcount(lanes); }
};

// Where a lane is served.
struct Spot {
  unsigned sector_or_pass;  // From 0, among those of the request.
  unsigned bank;            // The first that the lane touches. Only shared memory has banks.
};
struct Placement {
  Spot of_lane[warpSize];
};

// Fills in `placement` too, unless that is null.
Counts count_request(const Request &request, Access access, Placement *placement = nullptr);

}  // namespace cuda_kit
