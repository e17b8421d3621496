// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void count_bytes(const unsigned char *d_bytes, int n, int *d_bins);

static Usage try_size(int n, int values) {
  trying("n = %d, with values from 0 to %d", n, values - 1);
  const Array<unsigned char> bytes(n, [&] { return random() % values; });
  const Array<int> bins(256, leftover);
  const Usage usage = watch([&] { count_bytes(bytes.data, n, bins.data); });
  int counts[256] = {};
  for (int i = 0; i < n; i++) counts[bytes[i]]++;
  expect(
      "bins", bins, usage, [&](int bin) { return counts[bin]; },
      [](int bin) {
        return Words("Thread %d of every block should add that block's count to it.", bin);
      });
  expect_parallel(usage, bytes.bytes(), 2 * (n / (8 * 256) + 1) + 3);
  return usage;
}

int main() {
  begin_check();
  try_size(3000, 256);
  try_size(257, 3);
  try_size(1, 256);
  try_size(0, 256);
  expect_at_most(try_size(30001, 256).global.atomics, 8 * 256, "atomics",
                 "Count in shared memory, and add each bin once for each of the 8 blocks.");
  return pass();
}
