// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void mirror_image(const float *d_in, float *d_out, int width, int height);

// One block too many is let pass, as  pixels / 16 + 1  gives.
static bool covers(int blocks, int pixels) {
  const int enough = (pixels + 15) / 16;
  return blocks == enough || blocks == enough + 1;
}

static void try_size(int width, int height) {
  trying("width = %d, height = %d", width, height);
  const Array<float> in("d_in", width * height, random_float), out("d_out", in.n, leftover);
  const Usage usage = watch([&] { mirror_image(in.data, out.data, width, height); });
  const Result<float> got(out);
  expect(
      out, usage, [&](int i) { return in[i / width * width + (width - 1 - i % width)]; },
      [&](int i) {
        WordsInRows words = thread_of(i, width, dim3(16, 16));
        words.add("\n  It should come from column %d of the same row.", width - 1 - i % width);
        if (got.equals([&](int k) { return in[k]; })) {
          words.add(" d_out is a plain copy of d_in.");
        } else if (got.equals(
                       [&](int k) { return in[(height - 1 - k / width) * width + k % width]; })) {
          words.add(" d_out is mirrored from top to bottom.");
        } else if (got.equals([&](int k) { return in[in.n - 1 - k]; })) {
          words.add(" d_out has its rows in reverse order too.");
        }
        return words;
      });
  expect_done_on_gpu(usage, in.bytes());
  expect_accesses_per_thread(usage, 20);
  expect_method(usage, height == 1 || usage.main_block.y > 1,
                "the answer is right, but the blocks are one-dimensional",
                "Launch with  dim3 threads(16, 16),  and take the row from the .y values.");
  expect_block_size(usage, dim3(16, 16));
  expect_thread_for_each(usage, usage.storing_threads, in.n);
  const uint3 grid = usage.main_grid;
  expect_method(usage, covers(grid.x, width) && covers(grid.y, height),
                Words("the answer is right, but the grid has %u x %u blocks", grid.x, grid.y).text,
                "The grid's x must cover the width, and the grid's y must cover the height.");
}

int main() {
  begin_check();
  try_size(32, 32);
  try_size(48, 16);
  try_size(17, 33);
  try_size(1, 1);
  try_size(100, 13);
  return pass();
}
