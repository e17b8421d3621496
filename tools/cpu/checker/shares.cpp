#include "shares.h"

#include <set>

#include "order.h"
#include "side.h"

namespace cuda_kit {
namespace {

bool is_counting_shares = false;
Usage::Shares shares;
size_t bytes_loaded_by_launch, bytes_loaded_by_main_launch;

struct ThreadShare {
  bool has_loaded, has_stored;
} thread_shares[kMaxThreads];

// Each block, known by the time of its start, with each global address at which it did an atomic.
std::set<std::pair<Stamp, const char *>> atomics_of_blocks;

void keep_launch_if_main() {
  if (bytes_loaded_by_launch < bytes_loaded_by_main_launch) return;
  bytes_loaded_by_main_launch = bytes_loaded_by_launch;
  shares.grid = grid_size;
  shares.block = block_size;
}

}  // namespace

void begin_shares() {
  is_counting_shares = true;
  shares = {};
  bytes_loaded_by_main_launch = 0;
  atomics_of_blocks.clear();
}

void count_share_of_kernel() {
  shares.blocks += size_t{grid_size.x} * grid_size.y * grid_size.z;
  bytes_loaded_by_launch = 0;
  keep_launch_if_main();
}

void count_share_of_access(const Allocation &array, size_t bytes, Access access) {
  shares.accesses++;
  if (array.origin == Origin::kShared) return;
  ThreadShare &thread = thread_shares[now().thread];
  if (access == Access::kRead) {
    thread.has_loaded = true;
    bytes_loaded_by_launch += bytes;
    keep_launch_if_main();
  } else {
    thread.has_stored = true;
  }
}

void count_share_of_atomic(const Allocation &array, const char *address) {
  if (!is_counting_shares || array.origin == Origin::kShared) return;
  const bool is_first = atomics_of_blocks.emplace(now().block_start, address).second;
  if (!is_first) shares.repeated_atomics++;
}

void count_share_of_thread() {
  ThreadShare &thread = thread_shares[now().thread];
  if (thread.has_loaded) shares.loading_threads++;
  if (thread.has_stored) shares.storing_threads++;
  thread = {};
}

Usage::Shares end_shares() {
  is_counting_shares = false;
  return shares;
}

}  // namespace cuda_kit
