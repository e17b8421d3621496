#include "traffic_requests.h"

#include <algorithm>

namespace cuda_kit {
namespace {

// The distinct values of address / unit among these lanes, in order. Returns their count.
size_t distinct(const Request &request, unsigned lanes, size_t unit, size_t (&values)[warpSize]) {
  size_t count = 0;
  for (lanes &= request.lanes; lanes != 0; lanes &= lanes - 1) {
    values[count++] = request.addresses[__builtin_ctz(lanes)] / unit;
  }
  std::sort(values, values + count);
  return std::unique(values, values + count) - values;
}

// Whether each lane reads what the lane `step` away does, so that the two travel together.
bool is_paired(const Request &request, int step) {
  for (int lane = 0; lane < warpSize; lane++) {
    const unsigned both = 1U << lane | 1U << (lane ^ step);
    if ((request.lanes & both) == both && request.addresses[lane] != request.addresses[lane ^ step])
      return false;
  }
  return true;
}

// Gives the spot to those of the lanes whose address / unit is `value`.
void place_lanes(const Request &request, unsigned lanes, size_t unit, size_t value, Spot spot,
                 Placement &placement) {
  for (lanes &= request.lanes; lanes != 0; lanes &= lanes - 1) {
    const int lane = __builtin_ctz(lanes);
    if (request.addresses[lane] / unit == value) placement.of_lane[lane] = spot;
  }
}

// A pass serves one word from each bank. Wide accesses go by halves or quarters of the warp.
Counts count_shared(const Request &request, Access access, Placement *placement) {
  const size_t unit = std::max<size_t>(request.bytes, kBankBytes),
               places = kBanks * kBankBytes / unit;
  size_t group = places, values[warpSize];
  if (group < warpSize && access == Access::kRead &&
      (is_paired(request, 1) || is_paired(request, 2)))
    group *= 2;
  Counts counts = {};
  for (size_t first = 0; first < warpSize; first += group) {
    unsigned in_bank[kBanks] = {}, busiest = 0;
    const unsigned lanes = ~0U >> (warpSize - group) << first;
    const size_t count = distinct(request, lanes, unit, values);
    for (size_t i = 0; i < count; i++) {
      const unsigned earlier_in_bank = in_bank[values[i] % places]++;
      busiest = std::max(busiest, earlier_in_bank + 1);
      if (placement == nullptr) continue;
      const unsigned pass = counts.shared_passes + earlier_in_bank;
      const unsigned bank = values[i] % places * (unit / kBankBytes);
      place_lanes(request, lanes, unit, values[i], {pass, bank}, *placement);
    }
    counts.shared_passes += busiest;
    counts.fewest_passes += count > 0 ? 1 : 0;
  }
  return counts;
}

Counts count_global(const Request &request, Placement *placement) {
  size_t values[warpSize];
  Counts counts = {};
  counts.requests = 1;
  counts.bytes_used = distinct(request, ~0U, 1, values) * request.bytes;
  counts.fewest_sectors = (counts.bytes_used + kSectorBytes - 1) / kSectorBytes;
  counts.sectors = distinct(request, ~0U, kSectorBytes, values);
  for (unsigned i = 0; placement != nullptr && i < counts.sectors; i++)
    place_lanes(request, ~0U, kSectorBytes, values[i], {i, 0}, *placement);
  return counts;
}

}  // namespace

Counts count_request(const Request &request, Access access, Placement *placement) {
  if (request.is_shared) return count_shared(request, access, placement);
  return count_global(request, placement);
}

}  // namespace cuda_kit
