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

// ---- The main launch, so that a small kernel that prepares an array is free
// ----------------------

inline void expect_block_size(const Usage &usage, dim3 wanted) {
  const uint3 block = usage.main_block;
  if (usage.launches == 0 || (block.x == wanted.x && block.y == wanted.y && block.z == 1)) return;
  Words more("  Their size is (%u, %u, %u), and the task asks for (%u, %u, 1).", block.x, block.y,
             block.z, wanted.x, wanted.y);
  if (block.y * block.z * wanted.y == 1) {
    more = Words("  Their size is %u, and the task asks for %u in this trial.", block.x, wanted.x);
  }
  if (usage.main_grid.x == wanted.x && usage.main_grid.y == wanted.y) {
    more.add("\n  A guess: the launch's two sizes are swapped. The block's size comes second.");
  }
  fail("task-not-followed", Words("the answer is right, but the blocks are not of the size given"),
       more);
}

// For a thread to each of n elements. One block too many is let pass, as  n / threads + 1  gives.
inline void expect_no_idle_blocks(const Usage &usage, unsigned n) {
  if (usage.launches == 0) return;
  const unsigned blocks = usage.main_grid.x, threads = usage.main_block.x;
  const unsigned enough = blocks_for(n, threads);
  if (blocks <= enough + 1) return;
  Words more(
      "  Whole blocks have nothing to do. The launch's first number counts blocks, not threads.");
  if (blocks >= n && n > threads) {
    more.add("\n  If you divide, check the brackets:  n + %u / %u  is just n.", threads - 1,
             threads);
  }
  fail("task-not-followed",
       Words("the answer is right, but it took %u blocks; %u are enough", blocks, enough), more);
}

// ---- Who does the work
// ---------------------------------------------------------------------------

// `threads` is the number that did some of the work, such as usage.storing_threads.
inline void expect_thread_for_each(const Usage &usage, size_t threads, size_t elements) {
  if (!usage.is_known || threads >= elements) return;
  fail(
      "task-not-followed",
      Words("the answer is right, but %zu threads did the work of %zu", threads, elements),
      Words("  This task asks for a thread for each element, so let no thread take two elements."));
}

inline void expect_input_read(const Usage &usage, size_t bytes) {
  if (!usage.is_known || usage.global.bytes_loaded >= bytes) return;
  fail("not-parallel", Words("the answer is right, but it did not come from a kernel"),
       Words("  Kernels read %zu of the input's %zu bytes. Let the GPU's threads do the work.",
             usage.global.bytes_loaded, bytes));
}

inline void expect_launches(
    const Usage &usage, int most,
    const char *advice = "Replace the loop on the host with one launch that has many blocks.") {
  if (usage.launches <= most) return;
  fail("not-parallel",
       Words("the answer is right, but it took %d launches; the limit is %d", usage.launches, most),
       Words("  %s", advice));
}

inline void expect_bytes_to_host(size_t bytes, size_t most) {
  if (bytes <= most) return;
  fail("not-parallel",
       Words("the answer is right, but %zu bytes went to the host; the limit is %zu", bytes, most),
       Words("  Keep the data on the GPU, and let a kernel do any step that the host does now."));
}

// `reason` says where a limit comes from, if it is not a number in the task.
inline void expect_accesses_per_thread(const Usage &usage, size_t most, const char *reason = "") {
  if (usage.busiest_accesses <= most) return;
  fail("not-parallel",
       Words("%s makes %zu memory accesses; the limit is %zu%s", usage.busiest_thread,
             usage.busiest_accesses, most, reason),
       Words("  The answer is right, but that thread does work that many threads should share.\n"
             "  Look for a long loop in a kernel, or for a launch with few threads."));
}

// For a task that leaves the grid to the learner. Use it on a large input.
inline void expect_shared_work(const Usage &usage) {
  expect_accesses_per_thread(usage, usage.accesses / 50, ", or 2% of the work");
}

inline void expect_all_freed(int arrays_kept) {
  if (arrays_kept <= 0) return;
  fail("memory-leak", Words("the answer is right, but not every array was freed"),
       Words("  Arrays left: %d. Pair each allocation with a cudaFree, on every path.",
             arrays_kept));
}

// ---- The usual sets of those rules. A task must state their numbers -----------------------------

// For a task that gives the design. Only `bytes_back` of the answer go to the host.
inline void expect_done_on_gpu(const Usage &usage, size_t bytes_in, size_t bytes_back = 0) {
  expect_input_read(usage, bytes_in);
  expect_method(usage, usage.bytes_to_host >= bytes_back,
                "the answer is right, but no copy brought it from the GPU's own memory",
                "Let the kernel write to memory from cudaMalloc, and copy that to the host.");
  if (bytes_back == 0) expect_bytes_to_host(usage.bytes_to_host, 0);
  expect_launches(usage, 8);
}

// The same, for a check that gives `each`, the accesses that a thread needs, in place of a limit.
inline void expect_parallel(const Usage &usage, size_t bytes_in, int each, size_t bytes_back = 0) {
  expect_done_on_gpu(usage, bytes_in, bytes_back);
  expect_accesses_per_thread(usage, 3U * each + 8);
}

// For a task in which the learner chooses the kernels and their launches.
inline void expect_own_kernels(const Usage &usage, size_t bytes_in, size_t most_accesses) {
  expect_method(usage, usage.library_calls == 0,
                "the answer is right, but a library such as Thrust did some of the work",
                "In this exercise, launch only the kernels of your own file.");
  // A tiny input may be a special case that needs no kernel.
  if (bytes_in >= 256) expect_input_read(usage, bytes_in);
  expect_launches(usage, 50);
  expect_accesses_per_thread(usage, most_accesses);
}

// The same, for a function whose input and output are on the GPU. The host may fetch a count or
// two.
inline void expect_general_rules(const Usage &usage, size_t bytes_in, size_t most_accesses) {
  expect_own_kernels(usage, bytes_in, most_accesses);
  expect_bytes_to_host(usage.bytes_to_host + usage.bytes_to_host_without_copy, 16);
  expect_all_freed(usage.arrays_kept);
}

// ---- Memory traffic
// ------------------------------------------------------------------------------

// `words` say what belongs there.
inline void expect_shared_memory(const Usage &usage, const char *words) {
  expect_method(usage, usage.shared.bytes_loaded > 0,
                "the answer is right, but no thread reads shared memory", words);
}

// `bytes` is all that must be read and written. Use rows that are whole sectors.
inline void expect_coalesced(const Usage &usage, size_t bytes) {
  const Usage::Memory &it = usage.global;
  Words why(
      "  The answer is right, but it is slow. Memory moves in sectors of 32 bytes, and the kernel\n"
      "  uses only part of each sector.\n"
      "  Let neighbouring threads, whose threadIdx.x differs by 1, use neighbouring elements.");
  if (it.cost <= bytes / 32 * 11 / 10) return;
  if (it.worst_access != nullptr) {
    if (llabs(it.worst_step) > 4) {
      why.add("\n  On that line, neighbouring threads are %lld bytes apart.", llabs(it.worst_step));
    }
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
  Words why(
      "  The answer is right, but threads of a warp use different floats of the same bank,\n"
      "  so they must take turns. Float number i of shared memory is in bank i %% 32.");
  if (it.worst_step != 0 && it.worst_step % 8 == 0) {
    why.add(
        "\n  On that line, neighbouring threads are %lld floats apart. Only an odd step reaches all"
        "\n  32 banks. In a tile that step is the length of a row, not the size of the whole "
        "array.",
        llabs(it.worst_step) / 4);
  }
  fail("bank-conflict",
       Words("%s: each shared %s takes %.3g passes; 1 is enough", it.worst_place, it.worst_access,
             it.worst_cost),
       why);
}

// `what` is counted in global memory, such as "atomics".
inline void expect_at_most(size_t count, size_t most, const char *what, const char *advice) {
  if (count <= most) return;
  fail("too-much-traffic", Words("global memory gets %zu %s; the limit is %zu", count, what, most),
       Words("  The answer is right, but it is slow. %s", advice));
}

}  // namespace
