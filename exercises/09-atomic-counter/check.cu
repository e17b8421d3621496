// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void count_above(const float *d_x, int n, float limit, int *d_count);

static void try_size(int n) {
  trying("n = %d", n);
  const Array<float> x(n, random_float);
  const Array<int> count(1, leftover);
  // One of the elements, so that > and >= differ; and a small one, so that many threads add.
  float limit = n > 0 ? x[0] : 1;
  for (int i = 0; i < n / 10; i++) limit = fminf(limit, x[i]);
  int above = 0, equal = 0;
  for (int i = 0; i < n; i++) {
    above += x[i] > limit ? 1 : 0;
    equal += x[i] == limit ? 1 : 0;
  }
  const Usage usage = watch([&] { count_above(x.data, n, limit, count.data); });
  expect(
      "count", count, usage, [&](int) { return above; },
      [&](int) {
        return Words(
            "It held %d before, and must start from 0, in all its sizeof(int) bytes.\n"
            "  Each thread whose element is greater adds 1.\n"
            "  Elements that equal the limit, and do not count: %d.",
            count[0], equal);
      });
  expect_parallel(usage, x.bytes(), 10);  // leaves room for a tree in each block
}

int main() {
  begin_check();
  for (const int n : {600, 257, 1, 0, 3001}) try_size(n);
  return pass();
}
