// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void count_bytes(const unsigned char *d_bytes, int n, int *d_bins);

static Usage try_size(int n, int values) {
  trying("n = %d, with values from 0 to %d", n, values - 1);
  const Array<unsigned char> bytes("d_bytes", n, [&] { return random() % values; });
  const Array<int> bins("d_bins", 256, leftover);
  const Usage usage = watch([&] { count_bytes(bytes.data, n, bins.data); });
  int counts[256] = {};
  for (int i = 0; i < n; i++) counts[bytes[i]]++;
  expect(
      bins, usage, [&](int bin) { return counts[bin]; },
      [&](int bin) {
        Words words("Every block should have added its own count of the value %d to it.", bin);
        if (holds(bins, [&](int k) { return bins[k] + counts[k]; })) {
          words.add("\n  The bins were not set to 0 before the counts were added.");
        } else if (usage.is_known && usage.global.bytes_loaded != bytes.bytes()) {
          words.add("\n  The kernels loaded %zu bytes from global memory, and the input has %d.",
                    usage.global.bytes_loaded, n);
        }
        return words;
      });
  expect_done_on_gpu(usage, bytes.bytes());
  return usage;
}

int main() {
  begin_check();
  try_size(3000, 256);
  try_size(257, 3);
  try_size(1, 256);
  try_size(0, 256);
  const Usage usage = try_size(30001, 256);
  const char *advice = "Count in shared memory, and let each block add to each bin only once.";
  expect_at_most(usage.global.atomics, 256 * usage.shares.blocks, "atomics", advice);
  // With a thread for each byte, an atomic for each byte stays within that limit.
  expect_at_most(usage.global.atomics, usage.global.atomics - usage.shares.repeated_atomics,
                 "atomics", advice);
  expect_method(usage, usage.shared.bytes_loaded + usage.shared.atomics > 0,
                "the answer is right, but the blocks have no bins of their own", advice);
  expect_shared_work(usage);
  return pass();
}
