#include "workload.h"

#include <algorithm>
#include <vector>

#include "side.h"

namespace cuda_kit {
namespace {

struct BlockStores {
  uint3 block;
  size_t bytes;
};

Usage::Workload workload;
std::vector<BlockStores> stores_by_slot;  // Of the running kernel.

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

// A block takes over the slot of a block that has ended.
size_t &bytes_stored_by_running_block() {
  const Unwatched unwatched;
  const size_t slot = now().block_slot;
  if (stores_by_slot.size() <= slot) stores_by_slot.resize(slot + 1);
  BlockStores &it = stores_by_slot[slot];
  const bool is_same_block =
      it.block.x == block_index.x && it.block.y == block_index.y && it.block.z == block_index.z;
  if (!is_same_block) it = {block_index, 0};
  return it.bytes;
}

}  // namespace

void forget_workload() { workload = {}; }

void workload_kernel(const Kernel &kernel) {
  stores_by_slot.clear();
  if (kernel.is_library) workload.library_calls++;
}

void workload_access(const Allocation &array, size_t bytes, Access access) {
  if (array.origin == Origin::kShared || access == Access::kRead) return;
  size_t &stored = bytes_stored_by_running_block();
  stored += bytes;
  workload.busiest_block_bytes = std::max(workload.busiest_block_bytes, stored);
  if (array.type == cudaMemoryTypeHost) workload.bytes_to_host_without_copy += bytes;
}

void workload_visit(const Site &site) {
  if (site.access != Access::kRead) return;
  const int lane = now().thread % warpSize;
  if (first_load[lane] == nullptr) first_load[lane] = &site;
  if (visitors.size() <= site.number) visitors.resize(site.number + 1);
  visitors[site.number] |= 1U << lane;
}

void workload_request(const Site &site, unsigned lanes) {
  if (site.access != Access::kRead) return;
  workload.warp_loads += count_orders(lanes);
  workload.lane_loads += __builtin_popcount(lanes);
}

void workload_end_of_requests() {
  std::fill(first_load, first_load + warpSize, nullptr);
  std::fill(visitors.begin(), visitors.end(), 0);
}

void workload_host_access(const Allocation &array, size_t bytes, Access access) {
  if (access == Access::kRead && array.type == cudaMemoryTypeManaged) {
    workload.bytes_to_host_without_copy += bytes;
  }
}

Usage::Workload workload_totals() { return workload; }

}  // namespace cuda_kit
