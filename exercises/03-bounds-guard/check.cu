// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void saxpy_all(float a, const float *d_x, float *d_y, int n);

static void try_size(int n) {
  trying("n = %d", n);
  const float a = random_float();
  const Array<float> x("d_x", n, random_float), y("d_y", n, random_float);
  const Usage usage = watch([&] { saxpy_all(a, x.data, y.data, n); });
  expect(y, usage, [&](int i) { return a * x[i] + y[i]; }, [](int i) { return thread_of(i, 256); });
  expect_parallel(usage, x.bytes() + y.bytes(), 3);
  expect_block_size(usage, 256);
  expect_thread_for_each(usage, usage.shares.storing_threads, n);
  expect_no_idle_blocks(usage, n);
}

int main() {
  begin_check();
  for (const int n : {512, 257, 1, 0, 3001}) try_size(n);
  return pass();
}
