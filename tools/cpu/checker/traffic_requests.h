// What one request costs a GPU: sectors of global memory, or passes of shared memory.
#pragma once

#include "sites.h"

namespace cuda_kit {

constexpr size_t kSectorBytes = 32, kBanks = 32, kBankBytes = 4;

// Of loads and stores. What an atomic costs a GPU is not known here, so it adds to none of these.
struct Counts {
  unsigned long long requests, sectors, bytes_used, shared_passes, fewest_sectors, fewest_passes;
  void add(const Counts &more);
};

// In sectors for global memory, and in passes for shared memory.
struct Cost {
  unsigned long long paid, needed;
  // Up to a tenth more than is needed does not count, since the ends of an array cause that much.
  unsigned long long waste() const { return paid > needed + needed / 10 ? paid - needed : 0; }
};

inline Cost cost_of(const Counts &it, bool is_shared) {
  return is_shared ? Cost{it.shared_passes, it.fewest_passes} : Cost{it.sectors, it.fewest_sectors};
}

inline double ratio(unsigned long long a, unsigned long long b) {
  return static_cast<double>(a) / static_cast<double>(b);
}

struct Request {
  Access access;
  bool is_shared;
  unsigned lanes;  // A bit for each lane that takes part.
  unsigned bytes;  // For each lane.
  size_t addresses[warpSize];

  // The rest is for the picture. The array is that of the lane that came first.
  Label array;
  size_t array_start;
  bool has_other_arrays;
  int warp;
  uint3 block;

  bool has_lane(int lane) const { return (lanes >> lane & 1) != 0; }
  int lane_count() const { return __builtin_popcount(lanes); }
  // A bit for each lane whose address is in the same piece of `unit` bytes as this lane's.
  unsigned lanes_with(int lane, size_t unit = 1) const;
  // The most lanes that have the same address.
  int most_on_one_address() const;
};

// For a load or a store. If `pass_of_lane` is given, it gets the pass, from 0, in which shared
// memory serves each active lane.
Counts count_request(const Request &request, int *pass_of_lane = nullptr);

}  // namespace cuda_kit
