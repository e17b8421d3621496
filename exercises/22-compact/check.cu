// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include <limits.h>

#include "teacher.h"

int find_runs(const int *d_in, int n, int *d_values, int *d_starts);

// A new run starts at one element in `length`, on average. The first run has the value `first`.
static void try_runs(int n, int length, int first, bool is_reversed = false) {
  trying("n = %d, with runs of length about %d%s", n, length,
         is_reversed ? ", and with the last thread running first" : "");
  int next = 0, value = first;
  const Array<int> in("d_in", n, [&] {
    // The values go from -3 to 3, so each value comes back in later runs.
    if (next++ > 0 && random() % length == 0) value = (value % 7 + 4 + random() % 6) % 7 - 3;
    return value;
  });
  const Array<int> values("d_values", n, leftover), starts("d_starts", n, leftover),
      right(n, leftover, Where::kHost);
  int runs = 0, returned = 0;
  for (int i = 0; i < n; i++) {
    if (i == 0 || in[i] != in[i - 1]) right.data[runs++] = i;
  }

  // The CPU runtime runs the threads in order, which would hide an answer that relies on that.
  setenv("CUDA_KIT_THREAD_ORDER", is_reversed ? "reverse" : "forward", 1);
  const Usage usage = watch([&] { returned = find_runs(in.data, n, values.data, starts.data); });

  const Result<int> got_values(values), got_starts(starts);
  const auto guess = [&](int run) {
    if (is_reversed) return "Does the place come from an atomic? Atomics happen in no fixed order.";
    if (run == 0 && got_starts[0] == starts[0] && n > 1 && got_starts[1] == 0) {
      return "This run was written to place 1. An inclusive scan counts the run itself too.";
    }
    if (run == 0) return "Element 0 always starts a run, whatever its value. It goes to place 0.";
    if (got_starts[run] == starts[run]) return "No thread seems to have written this place.";
    if (got_starts[run] > right.data[run]) return "Was the start of this run missed?";
    if (got_starts[run] < right.data[run]) return "Was a start marked where no run starts?";
    return "Its start is right, so look at which element is copied.";
  };
  const auto explain = [&](int run) {
    return Words("Run %d starts at d_in[%d], which is %d.\n  %s", run, right.data[run],
                 in[right.data[run]], guess(run));
  };
  expect(starts, usage, [&](int i) { return i < runs ? right.data[i] : got_starts[i]; }, explain);
  expect(
      values, usage, [&](int i) { return i < runs ? in[right.data[i]] : got_values[i]; }, explain);
  if (returned != runs) {
    fail("wrong-answer", Words("find_runs returns %d, but should return %d", returned, runs),
         Words("  The arrays are right. The number of runs is the number of elements that start a\n"
               "  run, the first and the last element included. The host needs a copy of it."));
  }
  expect_general_rules(usage, in.bytes(), 1000);
}

int main() {
  begin_check();
  try_runs(200, 3, 2);
  try_runs(512, 40, 0);
  try_runs(257, 1, -1);
  try_runs(1, 1, 0);
  try_runs(0, 1, 0);
  // No value can stand for "there is no element before this one".
  try_runs(3, 1000, INT_MIN);
  try_runs(3, 1000, INT_MAX);
  try_runs(1500, 1000, 3);
  try_runs(1100, 3, 1, true);
  try_runs(5000, 5, 0);
  return pass();
}
