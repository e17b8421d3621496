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
  const Result<int> got(bins);
  long long total = 0;
  for (int bin = 0; bin < bins.n; bin++) total += got[bin];
  expect(
      bins, usage, [&](int bin) { return counts[bin]; },
      [&](int bin) {
        Words words("Every block should have added its own count of the value %d to it.", bin);
        if (total < 0) return Words("It must start from 0 before the blocks add their counts.");
        words.add("\n  The bins add up to %lld, and the input has %d bytes.", total, n);
        if (usage.is_known && usage.global.bytes_loaded != bytes.bytes()) {
          words.add(" The kernels loaded %zu bytes.", usage.global.bytes_loaded);
        } else if (total != n) {
          words.add(
              "\n  Does each block add every one of its counts to the bin of the same number?");
          if (total < n && usage.loading_threads < 256 * usage.blocks)
            words.add("\n  A thread that has no byte must still add its bin.");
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
  expect_at_most(usage.global.atomics, 256 * usage.blocks, "atomics", advice);
  // With a thread for each byte, an atomic for each byte stays within that limit.
  expect_at_most(usage.global.atomics, usage.global.atomics - usage.repeated_atomics, "atomics",
                 advice);
  expect_method(usage, usage.shared.bytes_loaded + usage.shared.atomics > 0,
                "the answer is right, but the blocks have no bins of their own", advice);
  expect_shared_work(usage);
  return pass();
}
