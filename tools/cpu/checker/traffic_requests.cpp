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

// Shared memory serves a wide access by halves or quarters of the warp.
size_t lanes_served_together(const Request &request, size_t unit) {
  const size_t lanes = kBanks * kBankBytes / unit;
  if (lanes == warpSize || request.access != Access::kRead) return lanes;
  return is_paired(request, 1) || is_paired(request, 2) ? 2 * lanes : lanes;
}

// A pass serves one word from each bank. A wide element counts as one word of a wide bank.
Counts count_shared(const Request &request, int *pass_of_lane) {
  const size_t unit = std::max<size_t>(request.bytes, kBankBytes);
  const size_t banks = kBanks * kBankBytes / unit;
  const size_t group = lanes_served_together(request, unit);
  Counts counts = {};
  for (size_t first = 0; first < warpSize; first += group) {
    size_t wanted[warpSize];
    const size_t count = distinct(request, ~0U >> (warpSize - group) << first, unit, wanted);
    unsigned words_in_bank[kBanks] = {}, passes = 0;
    for (size_t i = 0; i < count; i++) {
      const unsigned earlier_words = words_in_bank[wanted[i] % banks]++;
      passes = std::max(passes, earlier_words + 1);
      if (pass_of_lane == nullptr) continue;
      for (size_t lane = first; lane < first + group; lane++) {
        if (request.addresses[lane] / unit != wanted[i]) continue;
        pass_of_lane[lane] = counts.shared_passes + earlier_words;
      }
    }
    counts.shared_passes += passes;
    counts.fewest_passes += count > 0 ? 1 : 0;
  }
  return counts;
}

Counts count_global(const Request &request) {
  size_t values[warpSize];
  Counts counts = {};
  counts.requests = 1;
  counts.bytes_used = distinct(request, ~0U, 1, values) * request.bytes;
  counts.fewest_sectors = (counts.bytes_used + kSectorBytes - 1) / kSectorBytes;
  counts.sectors = distinct(request, ~0U, kSectorBytes, values);
  return counts;
}

}  // namespace

void Counts::add(const Counts &more) {
  requests += more.requests;
  sectors += more.sectors;
  bytes_used += more.bytes_used;
  shared_passes += more.shared_passes;
  fewest_sectors += more.fewest_sectors;
  fewest_passes += more.fewest_passes;
}

unsigned Request::lanes_with(int lane, size_t unit) const {
  const size_t piece_start = addresses[lane] - addresses[lane] % unit;
  unsigned found = 0;
  for (int other = 0; other < warpSize; other++) {
    const bool is_in_piece = addresses[other] - piece_start < unit;
    if (is_in_piece) found |= 1U << other;
  }
  return found & lanes;
}

int Request::most_on_one_address() const {
  int most = 0;
  for (int lane = 0; lane < warpSize; lane++) {
    if (has_lane(lane)) most = std::max(most, __builtin_popcount(lanes_with(lane)));
  }
  return most;
}

Counts count_request(const Request &request, int *pass_of_lane) {
  return request.is_shared ? count_shared(request, pass_of_lane) : count_global(request);
}

}  // namespace cuda_kit
