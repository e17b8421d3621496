// All that an exercise's check.cu needs. A right answer is not enough, so here are the rules on how
// it was come by. They judge counts, not times, and let pass a usage that is not known.
#pragma once

#include "answers.h"

namespace {

// `words` say what to do instead.
inline void expect_method(const Usage &usage, bool is_kept, const char *fault, const char *words) {
  if (usage.is_known && !is_kept)
    fail("task-not-followed", Words("%s", fault), Words("  %s", words));
}

// The rules on a launch judge the main launch, so a small kernel that prepares an array is free.
inline void expect_block_size(const Usage &usage, dim3 wanted) {
  const uint3 block = usage.shares.block;
  if (usage.launches == 0 || (block.x == wanted.x && block.y == wanted.y && block.z == 1)) return;
  const bool is_flat = block.y * block.z * wanted.y == 1;
  fail("task-not-followed", Words("the answer is right, but the blocks are not of the size given"),
       is_flat ? Words("  Their size is %u, and the task asks for %u. In a launch, the number "
                       "of threads comes second.",
                       block.x, wanted.x)
               : Words("  They are (%u, %u, %u), and the task asks for (%u, %u, 1). In a launch, "
                       "the block's size comes second.",
                       block.x, block.y, block.z, wanted.x, wanted.y));
}

// For a thread to each of n elements. One block too many is let pass, as  n / threads + 1  gives.
inline void expect_no_idle_blocks(const Usage &usage, unsigned n) {
  if (usage.launches == 0) return;
  const uint3 grid = usage.shares.grid, block = usage.shares.block;
  const unsigned enough = (n + block.x - 1) / block.x;
  if (grid.x <= enough + 1) return;
  fail("task-not-followed",
       Words("the answer is right, but it took %u blocks; %u are enough", grid.x, enough),
       Words("  Whole blocks have nothing to do. The launch's first number counts blocks, not "
             "threads."));
}

// `threads` is the number that did some of the work, such as usage.shares.storing_threads.
inline void expect_thread_for_each(const Usage &usage, size_t threads, size_t elements) {
  if (!usage.is_known || threads >= elements) return;
  fail("task-not-followed",
       Words("the answer is right, but %zu threads did the work of %zu", threads, elements),
       Words("  This task asks for a thread for each element, so a thread needs no loop over the "
             "array."));
}

// The kernels must read the input. Only `bytes_back` of the answer go to the host.
inline void expect_done_on_gpu(const Usage &usage, size_t bytes_in, size_t bytes_back = 0) {
  if (!usage.is_known) return;
  if (usage.global.bytes_loaded < bytes_in) {
    fail("not-parallel", Words("the answer is right, but it did not come from a kernel"),
         Words("  Kernels read %zu of the input's %zu bytes. Let the GPU's threads do the work.",
               usage.global.bytes_loaded, bytes_in));
  }
  expect_method(usage, usage.bytes_to_host >= bytes_back,
                "the answer is right, but no copy brought it from the GPU's own memory",
                "Let the kernel write to memory from cudaMalloc, and copy that to the host.");
  if (bytes_back == 0 && usage.bytes_to_host > 0) {
    fail("not-parallel", Words("the answer is right, but data went to the host on the way"),
         Words("  Here they start and end on the GPU. Let its threads do the work, with no copy."));
  }
  if (usage.launches > 8) {
    fail("not-parallel", Words("the answer is right, but it took %d launches", usage.launches),
         Words("  That is a loop on the host. One launch can start all the threads at once."));
  }
}

// The same, and the threads must share the work: `each` is how many loads, stores and atomics a
// thread needs. It may make 3 * each + 8.
inline void expect_parallel(const Usage &usage, size_t bytes_in, int each, size_t bytes_back = 0) {
  expect_done_on_gpu(usage, bytes_in, bytes_back);
  if (usage.busiest_accesses > 3U * each + 8) {
    fail("not-parallel",
         Words("%s does %zu loads and stores; about %d are enough", usage.busiest_thread,
               usage.busiest_accesses, each),
         Words(
             "  The answer is right, but that thread does the work of many. Give each its share."));
  }
}

// For a task that leaves the grid to the learner. Use it on a large input.
inline void expect_shared_work(const Usage &usage) {
  if (usage.busiest_accesses <= usage.shares.accesses / 50) return;
  fail(
      "not-parallel",
      Words("%s does %zu loads and stores, of %zu in all", usage.busiest_thread,
            usage.busiest_accesses, usage.shares.accesses),
      Words("  The answer is right, but no thread may do more than 2%% of the work. Share it among "
            "more threads."));
}

// `words` say what belongs there.
inline void expect_shared_memory(const Usage &usage, const char *words) {
  expect_method(usage, usage.shared.bytes_loaded > 0,
                "the answer is right, but no thread reads shared memory", words);
}

// `bytes` is all that must be read and written. Use rows that are whole sectors.
inline void expect_coalesced(const Usage &usage, size_t bytes) {
  const Usage::Memory &it = usage.global;
  const Words why(
      "  The answer is right, but memory moves in sectors of 32 bytes, which go partly unused.\n"
      "  Let the threads of a warp, whose threadIdx.x counts up, touch neighbouring elements.");
  if (it.cost <= bytes / 32 * 11 / 10) return;
  if (it.worst_access != nullptr) {
    fail("uncoalesced-access",
         Words("%s: each %s costs %.3g sectors; %.3g are enough", it.worst_place, it.worst_access,
               it.worst_cost, it.worst_need),
         why);
  }
  fail("uncoalesced-access",
       Words("the loads and stores cost %zu sectors in all; %zu are enough", it.cost, bytes / 32),
       why);
}

inline void expect_no_bank_conflict(const Usage &usage) {
  const Usage::Memory &it = usage.shared;
  if (it.worst_access == nullptr) return;
  fail("bank-conflict",
       Words("%s: each shared %s takes %.3g passes; 1 is enough", it.worst_place, it.worst_access,
             it.worst_cost),
       Words("  The answer is right, but threads of a warp want different floats of one bank.\n"
             "  Float number i of shared memory is in bank i %% 32."));
}

// `what` is counted in global memory, such as "atomics".
inline void expect_at_most(size_t count, size_t enough, const char *what, const char *advice) {
  if (count <= enough) return;
  fail("too-much-traffic", Words("global memory gets %zu %s; %zu are enough", count, what, enough),
       Words("  The answer is right, but it is slow. %s", advice));
}

}  // namespace
