// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void transpose_matrix(const float *d_in, float *d_out, int n);

static Usage try_size(int n) {
  trying("n = %d", n);
  const Array<float> in("d_in", n * n, random_float), out("d_out", in.n, leftover);
  const Usage usage = watch([&] { transpose_matrix(in.data, out.data, n); });
  const Result<float> got(out);
  expect(
      out, usage, [&](int i) { return in[i % n * n + i / n]; },
      [&](int i) {
        WordsInRows words(i, n);
        words.add(" It should come from row %d, column %d of d_in.", i % n, i / n);
        if (usage.shared.bytes_loaded > 0 && got[i] != out[i]) {
          words.add("\n  Check that the tile's store and its load use the same layout.");
        }
        return words;
      });
  expect_done_on_gpu(usage, in.bytes());
  return usage;
}

int main() {
  begin_check();
  for (const int n : {32, 33, 1, 0}) try_size(n);
  const Usage usage = try_size(64);
  expect_no_bank_conflict(usage);
  expect_coalesced(usage, 2 * 64 * 64 * sizeof(float));
  expect_shared_memory(usage, "Keep the tile in a __shared__ array, and change its layout.");
  expect_shared_work(usage);
  return pass();
}
