// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void blend_images(const float *d_a, const float *d_b, float *d_out, int width, int height);

static Usage try_size(int width, int height) {
  trying("width = %d, height = %d", width, height);
  const Array<float> a("d_a", width * height, random_float), b("d_b", a.n, random_float);
  const Array<float> out("d_out", a.n, leftover);
  const Usage usage = watch([&] { blend_images(a.data, b.data, out.data, width, height); });
  expect(
      out, usage, [&](int i) { return (a[i] + b[i]) / 2; },
      [&](int i) { return WordsInRows(i, width); });
  expect_done_on_gpu(usage, a.bytes() + b.bytes());
  return usage;
}

int main() {
  begin_check();
  try_size(33, 9);
  try_size(1, 1);
  try_size(5, 70);
  const Usage usage = try_size(128, 96);
  expect_coalesced(usage, 3 * 128 * 96 * sizeof(float));
  expect_shared_work(usage);
  return pass();
}
