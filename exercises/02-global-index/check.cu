// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void add_all(const float *d_a, const float *d_b, float *d_c, int n, int threads);

static void try_size(int n, int threads) {
  trying("n = %d, threads = %d", n, threads);
  const Array<float> a(n, random_float), b(n, random_float), c(n, leftover);
  const Usage usage = watch([&] { add_all(a.data, b.data, c.data, n, threads); });
  expect(
      "c", c, usage, [&](int i) { return a[i] + b[i]; },
      [&](int i) { return thread_of(i, threads); });
  expect_parallel(usage, a.bytes() + b.bytes(), 3);
  expect_method(usage, (int)usage.block.x == threads,
                "the answer is right, but the blocks are not of the size given",
                "Launch blocks of `threads` threads, and as many of them as the array takes.");
  expect_no_idle_blocks(usage, n);
}

int main() {
  begin_check();
  try_size(12, 4);
  try_size(1, 1);
  try_size(99, 33);
  try_size(2560, 256);
  return pass();
}
