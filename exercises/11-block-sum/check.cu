// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void sum_blocks(const float *d_x, int n, float *d_sums);

static void try_size(int n) {
  trying("n = %d", n);
  const Array<float> x(n, random_float), sums((n + 255) / 256, leftover);
  const Usage usage = watch([&] { sum_blocks(x.data, n, sums.data); });
  const auto end = [&](int block) { return 256 * (block + 1) < n ? 256 * (block + 1) : n; };
  const auto sum = [&](int block) {
    float total = 0;
    for (int i = 256 * block; i < end(block); i++) total += x[i];
    return total;
  };
  expect("sums", sums, usage, sum, [&](int block) {
    return Words("It is the sum of x[%d] to x[%d], which thread 0 of block %d should write.",
                 256 * block, end(block) - 1, block);
  });
  expect_parallel(usage, x.bytes(), 28);
  // One for each warp, as after shuffles, does no harm.
  expect_method(usage, usage.global.atomics + usage.shared.atomics <= 8U * sums.n,
                "the answer is right, but the threads take turns at an atomic",
                "Add in pairs, so that half of the numbers are gone after each round.");
}

int main() {
  begin_check();
  for (const int n : {256, 768, 257, 1, 0, 1000}) try_size(n);
  return pass();
}
