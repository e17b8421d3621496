// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void blend_images(const float *d_a, const float *d_b, float *d_out, int width, int height);

static Usage try_size(int width, int height) {
  trying("width = %d, height = %d", width, height);
  const Array<float> a(width * height, random_float), b(a.n, random_float), out(a.n, leftover);
  const Usage usage = watch([&] { blend_images(a.data, b.data, out.data, width, height); });
  expect(
      "out", out, usage, [&](int i) { return (a[i] + b[i]) / 2; },
      [&](int i) { return thread_of(i, width, dim3(32, 8)); });
  expect_parallel(usage, a.bytes() + b.bytes(), 12);
  return usage;
}

int main() {
  begin_check();
  try_size(33, 9);
  try_size(1, 1);
  try_size(5, 70);
  expect_coalesced(try_size(128, 96), 3 * 128 * 96 * sizeof(float));
  return pass();
}
