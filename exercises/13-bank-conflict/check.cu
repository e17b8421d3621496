// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void transpose_matrix(const float *d_in, float *d_out, int n);

static Usage try_size(int n) {
  trying("n = %d", n);
  const Array<float> in(n * n, random_float), out(in.n, leftover);
  const Usage usage = watch([&] { transpose_matrix(in.data, out.data, n); });
  expect(
      "out", out, usage, [&](int i) { return in[i % n * n + i / n]; },
      [&](int i) {
        const int row = i / n, column = i % n;
        return Words("That is row %d, column %d: the work of thread (%d, %d) of block (%d, %d).",
                     row, column, column % 32, row % 32, row / 32, column / 32);
      });
  expect_parallel(usage, in.bytes(), 16);
  return usage;
}

int main() {
  begin_check();
  for (const int n : {32, 33, 1, 0}) try_size(n);
  const Usage usage = try_size(64);
  expect_no_bank_conflict(usage);
  expect_coalesced(usage, 2 * 64 * 64 * sizeof(float));
  return pass();
}
