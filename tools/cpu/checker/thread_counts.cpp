#include "thread_counts.h"

#include <stdio.h>
#include <stdlib.h>

#include <algorithm>
#include <set>

#include "meter.h"
#include "order.h"
#include "side.h"

namespace cuda_kit {
namespace {

struct ThreadCounts {
  size_t accesses;
  bool has_loaded, has_stored;  // In global memory.
  const char *first_store;
  size_t reach;
} thread_counts[kMaxThreads];

struct BlockStores {
  Stamp block_start;
  size_t bytes;
};
std::vector<BlockStores> stores_by_slot;

struct LaunchCounts {
  size_t bytes_loaded, threads;
} running_launch, main_launch;

// Each block, known by the time of its start, with each global address at which it did an atomic.
std::set<std::pair<Stamp, const char *>> atomics_of_blocks;

void keep_launch_if_main() {
  if (running_launch.bytes_loaded < main_launch.bytes_loaded) return;
  const bool loads_as_much = running_launch.bytes_loaded == main_launch.bytes_loaded;
  if (loads_as_much && running_launch.threads < main_launch.threads) return;
  main_launch = running_launch;
  metered().main_grid = grid_size;
  metered().main_block = block_size;
}

void meter_global_load(size_t bytes) {
  thread_counts[now().thread].has_loaded = true;
  running_launch.bytes_loaded += bytes;
  keep_launch_if_main();
}

void meter_global_store(const Allocation &array, const char *address, size_t bytes) {
  Usage &usage = metered();
  ThreadCounts &thread = thread_counts[now().thread];
  if (!thread.has_stored) thread.first_store = address;
  thread.has_stored = true;
  thread.reach = std::max<size_t>(thread.reach, llabs(address - thread.first_store));
  if (array.type == cudaMemoryTypeHost) usage.bytes_to_host_without_copy += bytes;

  // A block takes over the slot of a block that has ended.
  const size_t slot = now().block_slot;
  if (stores_by_slot.size() <= slot) stores_by_slot.resize(slot + 1);
  BlockStores &stores = stores_by_slot[slot];
  if (stores.block_start != now().block_start) stores = {now().block_start, 0};
  stores.bytes += bytes;
  usage.busiest_block_bytes = std::max(usage.busiest_block_bytes, stores.bytes);
}

}  // namespace

void reset_thread_counts() {
  main_launch = {};
  atomics_of_blocks.clear();
}

void meter_threads_of_launch() {
  const size_t blocks = size_t{grid_size.x} * grid_size.y * grid_size.z;
  metered().blocks += blocks;
  stores_by_slot.clear();
  running_launch = {0, blocks * block_size.x * block_size.y * block_size.z};
  keep_launch_if_main();
}

void meter_access(const Allocation &array, const char *address, size_t bytes, Access access) {
  if (!is_metering()) return;
  Usage &usage = metered();
  usage.accesses++;
  thread_counts[now().thread].accesses++;
  const bool is_shared = array.origin == Origin::kShared;
  Usage::Memory &memory = is_shared ? usage.shared : usage.global;
  if (access == Access::kRead) memory.bytes_loaded += bytes;
  if (access == Access::kAtomic) memory.atomics++;
  if (is_shared) return;

  if (access == Access::kRead) return meter_global_load(bytes);
  const Unwatched unwatched;
  meter_global_store(array, address, bytes);
  if (access == Access::kAtomic) {
    const bool is_first = atomics_of_blocks.emplace(now().block_start, address).second;
    if (!is_first) usage.repeated_atomics++;
  }
}

void meter_thread_end() {
  Usage &usage = metered();
  ThreadCounts &thread = thread_counts[now().thread];
  if (thread.has_loaded) usage.loading_threads++;
  if (thread.has_stored) {
    if (usage.storing_threads == 0) usage.shortest_reach = thread.reach;
    usage.shortest_reach = std::min(usage.shortest_reach, thread.reach);
    usage.storing_threads++;
  }
  if (thread.accesses > usage.busiest_accesses) {
    usage.busiest_accesses = thread.accesses;
    snprintf(usage.busiest_thread, sizeof usage.busiest_thread, "%s", ThreadName().text);
  }
  thread = {};
}

}  // namespace cuda_kit
