#include "lane_counts.h"

#include <algorithm>
#include <vector>

#include "meter.h"

namespace cuda_kit {
namespace {

// Since the lanes of the running warp last met: where each lane loaded first, and by the site's
// number, a mask of the lanes that have loaded there.
const Site *first_load[warpSize];
std::vector<unsigned> visitors;

// Lanes that come to the same sites in different orders make one request in the traffic counts,
// but a GPU runs them apart. So count the sites that all these lanes came to, and some came to
// first.
size_t count_orders(unsigned lanes) {
  const Site *found[warpSize];
  size_t count = 0;
  for (int lane = 0; lane < warpSize; lane++) {
    if ((lanes >> lane & 1) == 0) continue;
    const Site *site = first_load[lane];
    const bool is_new = std::find(found, found + count, site) == found + count;
    if (is_new && (visitors[site->number] & lanes) == lanes) found[count++] = site;
  }
  return std::max<size_t>(count, 1);
}

}  // namespace

void meter_lane(const Site &site) {
  if (site.access != Access::kRead) return;
  const int lane = now().thread % warpSize;
  if (first_load[lane] == nullptr) first_load[lane] = &site;
  if (visitors.size() <= site.number) visitors.resize(site.number + 1);
  visitors[site.number] |= 1U << lane;
}

void meter_request(const Site &site, unsigned lanes) {
  if (site.access != Access::kRead) return;
  metered().warp_loads += count_orders(lanes);
  metered().lane_loads += __builtin_popcount(lanes);
}

void reset_lane_counts() {
  std::fill(first_load, first_load + warpSize, nullptr);
  std::fill(visitors.begin(), visitors.end(), 0);
}

}  // namespace cuda_kit
