// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void count_above(const float *d_x, int n, float limit, int *d_count);

static void try_size(int n) {
  trying("n = %d", n);
  const Array<float> x("d_x", n, random_float);
  const Array<int> count("d_count", 1, leftover);
  // One of the elements, so that > and >= differ; and a small one, so that many threads add.
  float limit = n > 0 ? x[0] : 1;
  for (int i = 0; i < n / 10; i++) limit = fminf(limit, x[i]);
  int above = 0, equal = 0;
  for (int i = 0; i < n; i++) {
    above += x[i] > limit ? 1 : 0;
    equal += x[i] == limit ? 1 : 0;
  }
  const Usage usage = watch([&] { count_above(x.data, n, limit, count.data); });
  const auto explain = [&](int) {
    const int got = Result<int>(count)[0];
    Words words("Each thread whose element is greater than the limit should have added 1.");
    if (got < 0 || got > 100 * n) {
      words.add("\n  It held %d before, and must start from 0. Clear all its sizeof(int) bytes.",
                count[0]);
    } else if (usage.launches > 0 && usage.global.bytes_loaded < x.bytes()) {
      words.add("\n  The kernel read only %zu of the %d elements. Does the grid cover them all?",
                usage.global.bytes_loaded / sizeof(float), n);
    } else if (got == above + equal) {
      words.add("\n  Elements that equal the limit, and do not count: %d. Use > and not >=.",
                equal);
    } else if (got == n - above || got == n - above - equal) {
      words.add("\n  That many elements are below the limit. Is the comparison reversed?");
    }
    return words;
  };
  expect(count, usage, [&](int) { return above; }, explain);
  expect_done_on_gpu(usage, x.bytes());
  expect_accesses_per_thread(usage, 40);  // leaves room for a tree in each block
  if (n <= 1) return;  // A helper kernel may then load more than the kernel that counts.
  expect_block_size(usage, 256);
  expect_thread_for_each(usage, usage.loading_threads, n);
  expect_no_idle_blocks(usage, n);
}

int main() {
  begin_check();
  for (const int n : {600, 257, 1, 0, 3001}) try_size(n);
  return pass();
}
