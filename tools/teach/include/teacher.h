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

// For a thread to each of n elements. One block too many is let pass, as  n / threads + 1  gives.
inline void expect_no_idle_blocks(const Usage &usage, unsigned n) {
  if (usage.launches == 0) return;
  const unsigned enough = (n + usage.block.x - 1) / usage.block.x;
  if (usage.grid.x <= enough + 1) return;
  fail("task-not-followed",
       Words("the answer is right, but it took %u blocks; %u are enough", usage.grid.x, enough),
       Words("  Whole blocks have nothing to do. The launch's first number counts blocks, not "
             "threads."));
}

// The kernels must read the input, and share the work: `each` is how many loads, stores and atomics
// a thread needs. Only `bytes_back` of the answer go to the host.
inline void expect_parallel(const Usage &usage, size_t bytes_in, int each, size_t bytes_back = 0) {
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
  if (usage.busiest_accesses > 3U * each + 8) {
    fail("not-parallel",
         Words("%s does %zu loads and stores; about %d are enough", usage.busiest_thread,
               usage.busiest_accesses, each),
         Words(
             "  The answer is right, but that thread does the work of many. Give each its share."));
  }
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
