// What a piece of a program asked of the GPU, as the checker counts it for an exercise's check.
#pragma once

#include <driver_types.h>
#include <stddef.h>
#include <vector_types.h>

namespace cuda_kit {

struct Usage {
  using Line = char[1024];  // FILE:LINE

  bool is_known;  // Only under the checker.

  int launches;
  int library_calls;  // Of Thrust, cuBLAS and so on. They are not among the launches.
  uint3 grid, block;  // Of the last launch.
  // Of the main launch, which loads the most global memory. In a tie, it has the most threads.
  uint3 main_grid, main_block;

  size_t bytes_to_host, bytes_to_device, largest_copy;
  // What the host reads from managed memory, and what kernels write to pinned memory.
  size_t bytes_to_host_without_copy;
  int arrays_kept;  // Allocated, and not freed.
  int streams_created, streams_destroyed;
  bool asks_for_cleared_error;  // It asked for the last error again, and got cudaSuccess.

  // The kernels that no copy could run beside, and the copies that no kernel could.
  int lone_pieces;
  // The first kernel or copy in the default stream; null if there is none.
  const char *default_stream_work;
  Line default_stream_place;

  // Of all the launches. An access is a load, a store or an atomic, in global or shared memory.
  size_t blocks, barriers, accesses;
  size_t loading_threads, storing_threads;  // In global memory. An atomic counts as a store.
  size_t repeated_atomics;        // At a global address where the same block has done one already.
  size_t warp_loads, lane_loads;  // A load by a warp with 8 active lanes counts as 1 and as 8.

  // The thread with the most accesses.
  char busiest_thread[96];
  size_t busiest_accesses;
  size_t busiest_block_bytes;  // The most that one block has written to global memory.
  // A thread's reach is the most bytes between its first store to global memory and a later one.
  size_t shortest_reach;  // Among the storing threads.

  // A cost is in sectors for global memory, and in passes for shared memory.
  struct Memory {
    size_t bytes_loaded, atomics, cost;
    // The access that wastes the most: its place, "load" or "store", and a warp's cost there.
    Line worst_place;
    const char *worst_access;
    double worst_cost, worst_need;
    long long worst_step;  // The bytes between neighbouring lanes there; 0 if that varies.
  } global, shared;
};

// From the first call on, the checker counts as well as checks.
void begin_usage();
// Since begin_usage. Unless the caller judges errors itself, one that nothing has read is a
// finding.
Usage end_usage(bool judges_errors);
// For a trial in which a kernel is meant to fail.
void stop_checking();
// From now on, every copy in this direction fails with cudaErrorUnknown, or no longer does.
void fail_copies(cudaMemcpyKind direction, bool fails);

// For an array that the check hands to the learner's function. `name` may be null.
void give_array(const void *start, size_t bytes, size_t element_bytes, const char *name);
void take_array_back(const void *start);

// Whole lines about a doubtful index in the kernels that ran since begin_usage; or "". It is slow.
const char *guess_wrong_index();

}  // namespace cuda_kit
