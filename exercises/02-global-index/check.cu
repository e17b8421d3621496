// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void add_all(const float *d_a, const float *d_b, float *d_c, int n, int threads);

static void try_size(int n, int threads) {
  trying("n = %d, threads = %d", n, threads);
  const Array<float> a("d_a", n, random_float), b("d_b", n, random_float), c("d_c", n, leftover);
  const Usage usage = watch([&] { add_all(a.data, b.data, c.data, n, threads); });
  expect(
      c, usage, [&](int i) { return a[i] + b[i]; }, [&](int i) { return thread_of(i, threads); });
  expect_done_on_gpu(usage, a.bytes() + b.bytes());
  expect_accesses_per_thread(usage, 20);
  expect_block_size(usage, threads);
  expect_thread_for_each(usage, usage.storing_threads, n);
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
