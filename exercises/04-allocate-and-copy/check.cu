// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void add_on_gpu(const float *h_a, const float *h_b, float *h_c, int n);

static void try_size(int n) {
  trying("n = %d", n);
  const Array<float> a("h_a", n, random_float, Where::kHost);
  const Array<float> b("h_b", n, random_float, Where::kHost);
  const Array<float> c("h_c", n, leftover, Where::kHost);
  const Usage usage = watch([&] { add_on_gpu(a.data, b.data, c.data, n); });
  expect(
      c, usage, [&](int i) { return a[i] + b[i]; },
      [&](int i) {
        Words words("%s A copy must then bring it to the host.", thread_of(i, 256).text);
        if (usage.is_known && usage.bytes_to_host < c.bytes()) {
          words.add("\n  Copies brought %zu bytes to the host, but h_c has %zu: n * sizeof(float).",
                    usage.bytes_to_host, c.bytes());
        }
        return words;
      });
  expect_done_on_gpu(usage, a.bytes() + b.bytes(), c.bytes());
  expect_accesses_per_thread(usage, 20);
  expect_block_size(usage, 256);
  expect_thread_for_each(usage, usage.storing_threads, n);
  expect_no_idle_blocks(usage, n);
  expect_all_freed(usage.arrays_kept);
}

int main() {
  begin_check();
  for (const int n : {100, 257, 1, 0, 3001}) try_size(n);
  return pass();
}
