// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void multiply_matrices(const float *d_a, const float *d_b, float *d_c, int n);

static Usage try_size(int n) {
  trying("n = %d", n);
  const Array<float> a(n * n, random_float), b(a.n, random_float), c(a.n, leftover);
  const Usage usage = watch([&] { multiply_matrices(a.data, b.data, c.data, n); });
  const auto product = [&](int i) {
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[i / n * n + k] * b[k * n + i % n];
    return sum;
  };
  expect("c", c, usage, product, [&](int i) { return thread_of(i, n, dim3(16, 16)); });
  expect_parallel(usage, a.bytes() + b.bytes(), 3 * (n + 16));
  return usage;
}

int main() {
  begin_check();
  for (const int n : {16, 32, 17, 1, 0, 45}) try_size(n);
  const int n = 48;
  expect_at_most(try_size(n).global.bytes_loaded / sizeof(float), 2 * n * n * n / 16, "loads",
                 "Load each tile once for the whole block, into shared memory.");
  return pass();
}
