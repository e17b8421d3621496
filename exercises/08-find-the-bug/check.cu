// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void shrink_image(const float *d_in, float *d_out, int width, int height);

static void try_size(int width, int height) {
  trying("width = %d, height = %d", width, height);
  const int out_width = width / 2;
  const Array<float> in(width * height, random_float), out(out_width * (height / 2), leftover);
  const Usage usage = watch([&] { shrink_image(in.data, out.data, width, height); });
  const auto top = [&](int i) { return 2 * (i / out_width) * width + 2 * (i % out_width); };
  const auto pair = [&](int left) { return in[left] + in[left + 1]; };
  expect(
      "out", out, usage, [&](int i) { return (pair(top(i)) + pair(top(i) + width)) / 4; },
      [&](int i) {
        return Words("%s\n  It should be the mean of in[%d], in[%d], in[%d] and in[%d].",
                     thread_of(i, out_width, dim3(16, 16)).text, top(i), top(i) + 1, top(i) + width,
                     top(i) + width + 1);
      });
  expect_parallel(usage, 4 * out.bytes(), 5);
}

int main() {
  begin_check();
  try_size(64, 64);
  try_size(2, 2);
  try_size(34, 7);
  try_size(5, 4);
  try_size(67, 35);
  return pass();
}
