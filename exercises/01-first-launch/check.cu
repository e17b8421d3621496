// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void square_all(const float *d_in, float *d_out, int n);

static void try_size(int n) {
  trying("n = %d", n);
  const Array<float> in("d_in", n, random_float), out("d_out", n, leftover);
  const Usage usage = watch([&] { square_all(in.data, out.data, n); });
  expect(out, usage, [&](int i) { return in[i] * in[i]; }, [&](int i) { return thread_of(i, n); });
  expect_done_on_gpu(usage, in.bytes());
  expect_accesses_per_thread(usage, 20);
  expect_method(usage, usage.blocks == 1, "the answer is right, but it took several blocks",
                "Launch one block of n threads. A launch's first number counts the blocks.");
  expect_block_size(usage, n);
  expect_thread_for_each(usage, usage.storing_threads, n);
}

int main() {
  begin_check();
  for (const int n : {16, 1, 33, 1024}) try_size(n);
  return pass();
}
