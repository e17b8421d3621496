// Rules for an exercise in which the learner chooses the kernels and their launches. They are
// wide limits, which any grid of a few warps or more can keep. A task must state their numbers.
#pragma once

#include "teacher.h"

namespace {

constexpr int kMostLaunches = 50;
constexpr size_t kMostBytesToHost = 16;  // Enough for a count or two.

// A copy on the host of what the learner's code has left in an array, for a guess at the cause.
template <typename T>
class Result {
 public:
  explicit Result(const Array<T> &array) : copy(new T[array.n]()) { array.read_into(copy); }
  Result(const Result &) = delete;
  ~Result() { delete[] copy; }

  // NOLINTNEXTLINE(clang-analyzer-*): it cannot see that two arrays are as long
  T operator[](int i) const { return copy[i]; }

 private:
  T *const copy;
};

// The learner's kernels must read `bytes_in`, and no thread may make more than `most_accesses`.
inline void expect_own_kernels(const Usage &usage, size_t bytes_in, size_t most_accesses) {
  if (!usage.is_known) return;
  expect_method(usage, usage.workload.library_calls == 0,
                "the answer is right, but a library such as Thrust did some of the work",
                "In this exercise, launch only the kernels of your own file.");
  // A tiny input may be a special case that needs no kernel.
  if (bytes_in >= 256 && usage.global.bytes_loaded < bytes_in) {
    fail("not-parallel", Words("the answer is right, but it did not come from a kernel"),
         Words("  Kernels read %zu of the input's %zu bytes. Let the GPU's threads do the work.",
               usage.global.bytes_loaded, bytes_in));
  }
  if (usage.launches > kMostLaunches) {
    fail("not-parallel",
         Words("the answer is right, but it took %d launches; the limit is %d", usage.launches,
               kMostLaunches),
         Words("  Let the blocks of one launch take the place of the loop on the host."));
  }
  if (usage.busiest_accesses > most_accesses) {
    fail("not-parallel",
         Words("%s makes %zu memory accesses; the limit is %zu", usage.busiest_thread,
               usage.busiest_accesses, most_accesses),
         Words("  The answer is right, but that thread does work that many threads should share.\n"
               "  Look for a long loop in a kernel, or for a launch with few threads."));
  }
}

inline void expect_data_on_gpu(const Usage &usage) {
  const size_t bytes = usage.bytes_to_host + usage.workload.bytes_to_host_without_copy;
  if (bytes <= kMostBytesToHost) return;
  fail("not-parallel",
       Words("the answer is right, but %zu bytes went to the host; the limit is %zu", bytes,
             kMostBytesToHost),
       Words("  Keep the data on the GPU, and let a kernel do the step that the host does now."));
}

inline void expect_all_freed(int arrays_kept) {
  if (arrays_kept <= 0) return;
  fail("memory-leak", Words("the answer is right, but not every array was freed"),
       Words("  Arrays left: %d. Pair each allocation with a cudaFree, on every path.",
             arrays_kept));
}

// All three, for a function whose input and output are on the GPU.
inline void expect_general_rules(const Usage &usage, size_t bytes_in, size_t most_accesses) {
  expect_own_kernels(usage, bytes_in, most_accesses);
  expect_data_on_gpu(usage);
  expect_all_freed(usage.arrays_kept);
}

}  // namespace
