// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void saxpy_all(float a, const float *d_x, float *d_y, int n);

static void try_size(int n) {
  trying("n = %d", n);
  const float a = 2.125F + random_float();  // never a whole number
  const Array<float> x("d_x", n, random_float), y("d_y", n, random_float);
  const Usage usage = watch([&] { saxpy_all(a, x.data, y.data, n); });
  const Result<float> got(y);
  const auto explain = [&](int i) {
    Words words = thread_of(i, 256);
    if (got.equals([&](int k) { return truncf(a) * x[k] + y[k]; })) {
      words.add("\n  a is %g, but the results fit %g. Is it stored in an int?", a, truncf(a));
    } else if (got[i] == static_cast<float>(n) * x[i] + y[i]) {
      words.add("\n  It equals n * x + y. A guess: a and n are swapped in the launch's arguments.");
    }
    return words;
  };
  expect(y, usage, [&](int i) { return a * x[i] + y[i]; }, explain);
  expect_done_on_gpu(usage, x.bytes() + y.bytes());
  expect_accesses_per_thread(usage, 20);
  expect_block_size(usage, 256);
  expect_thread_for_each(usage, usage.storing_threads, n);
  expect_no_idle_blocks(usage, n);
}

int main() {
  begin_check();
  for (const int n : {512, 257, 1, 0, 3001}) try_size(n);
  return pass();
}
