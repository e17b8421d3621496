// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void scale_all(float *d_x, int n, float factor, int blocks, int threads);

static Usage try_size(int n, int blocks, int threads) {
  trying("n = %d, blocks = %d, threads = %d", n, blocks, threads);
  const int stride = blocks * threads;
  const float factor = 2.125F + random_float();  // never a whole number
  const Array<float> x("d_x", n, random_float);
  const Usage usage = watch([&] { scale_all(x.data, n, factor, blocks, threads); });
  const Result<float> got(x);
  const auto explain = [&](int i) {
    Words words = thread_of(i % stride, threads);
    words.add(" That is iteration %d of its loop.", i / stride + 1);
    if (got.equals([&](int k) { return truncf(factor) * x[k]; })) {
      words.add("\n  factor is %g, but the results fit %g. Is it stored in an int?", factor,
                truncf(factor));
    }
    return words;
  };
  expect(x, usage, [&](int i) { return factor * x[i]; }, explain);
  expect_done_on_gpu(usage, x.bytes());
  const bool is_given_grid =
      usage.launches == 1 && (int)usage.grid.x == blocks && (int)usage.block.x == threads;
  expect_method(
      usage, n == 0 || is_given_grid, "the answer is right, but the grid is not the one given",
      "Launch once, with <<<blocks, threads>>>, and let the kernel's loop cover the array.");
  return usage;
}

int main() {
  begin_check();
  try_size(40, 2, 4);
  try_size(1, 3, 32);
  try_size(0, 1, 32);
  try_size(257, 1, 256);
  try_size(50, 1, 1);
  const Usage usage = try_size(4096, 3, 64);
  expect_shared_work(usage);
  // A range that starts inside a sector wastes memory too, although its threads are neighbours.
  expect_method(usage, usage.global.worst_access == nullptr || usage.global.worst_step == 4,
                "the answer is right, but neighbouring threads do not take neighbouring elements",
                "A GPU is slow if each thread has its own range. Step by the size of the grid.");
  expect_method(usage, usage.storing_threads == size_t{3} * 64,
                "the answer is right, but some threads of the grid have no work",
                "Let every thread start at its own global index.");
  // If each of the 3 blocks has a range of its own, then some range is at most a third of the
  // array.
  expect_method(
      usage, usage.shortest_reach > 4096 * sizeof(float) / 3,
      "the answer is right, but the threads do not step by the size of the whole grid",
      "Do not give each block a range of its own. Start each thread at its global index.");
  return pass();
}
