// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void mirror_image(const float *d_in, float *d_out, int width, int height);

static void try_size(int width, int height) {
  trying("width = %d, height = %d", width, height);
  const Array<float> in(width * height, random_float), out(in.n, leftover);
  const Usage usage = watch([&] { mirror_image(in.data, out.data, width, height); });
  expect(
      "out", out, usage, [&](int i) { return in[i / width * width + (width - 1 - i % width)]; },
      [&](int i) { return thread_of(i, width, dim3(16, 16)); });
  expect_parallel(usage, in.bytes(), 2);
  expect_method(usage, height == 1 || usage.block.y > 1,
                "the answer is right, but the blocks have one direction",
                "Launch with  dim3 threads(16, 16),  and take the row from the .y values.");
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
