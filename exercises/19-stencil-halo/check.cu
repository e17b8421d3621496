// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void sum_neighbours(const float *d_in, int n, float *d_out);

static Usage try_size(int n) {
  trying("n = %d", n);
  const Array<float> in("d_in", n, random_float), out("d_out", n, leftover);
  const Usage usage = watch([&] { sum_neighbours(in.data, n, out.data); });
  const auto on_ring = [&](int i) { return (i % n + n) % n; };
  const auto sum = [&](int i) {
    float total = 0;
    for (int k = -8; k <= 8; k++) total += in[on_ring(i + k)];
    return total;
  };
  const Result<float> got(out);
  const auto sum_without_wrap = [&](int i) {
    float total = 0;
    for (int k = i - 8; k <= i + 8 && k < n; k++) total += in[on_ring(k)];
    return total;
  };
  const auto guess = [&](int i) {
    if (got[i] == out[i]) return "No thread seems to have written it.";
    if (n < 8) {
      return "A guess: the index wraps round only once. n is below 8, so adding or subtracting n\n"
             "  once is not enough. An unsigned index, as from threadIdx, also goes wrong below 0.";
    }
    if (got[i] == sum_without_wrap(i)) {
      return "The values past the end of the array seem to count as 0. The halo must wrap round,\n"
             "  and a thread past n must still load its wrapped value.";
    }
    if (got[i] == sum(i) - in[on_ring(i + 8)])
      return "The last of those values seems to be missing.";
    if (got[i] == sum(i) - in[on_ring(i - 8)])
      return "The first of those values seems to be missing.";
    if (got[i] == sum(i + 8) || got[i] == sum(i - 8)) return "The sum seems to be 8 places off.";
    if (i < 8 || i >= n - 8)
      return "Those values cross the end of the array. Does the halo wrap round?";
    return "If the element is near the end of a tile, look at how the halo is loaded.";
  };
  expect(out, usage, sum, [&](int i) {
    return Words("It is the sum of the 17 values from d_in[%d] round to d_in[%d].\n  %s",
                 on_ring(i - 8), on_ring(i + 8), guess(i));
  });
  expect_general_rules(usage, in.bytes(), 1000);
  return usage;
}

int main() {
  begin_check();
  for (const int n : {512, 128, 300, 257, 255, 17, 5, 1, 0}) try_size(n);
  expect_at_most(try_size(3000).global.bytes_loaded / sizeof(float), 9000, "loads",
                 "Load each tile and its halo once, and add up the values from shared memory.");
  return pass();
}
