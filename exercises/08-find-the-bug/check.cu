// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void shrink_image(const float *d_in, float *d_out, int width, int height);

static Usage try_size(int width, int height) {
  const int out_width = width / 2, out_height = height / 2;
  const bool is_odd = width % 2 == 1 || height % 2 == 1;
  trying("width = %d, height = %d, so d_out is %d x %d%s", width, height, out_width, out_height,
         is_odd ? " (an odd last row or column is dropped)" : "");
  const Array<float> in("d_in", width * height, random_float);
  const Array<float> out("d_out", out_width * out_height, leftover);
  const Usage usage = watch([&] { shrink_image(in.data, out.data, width, height); });
  const auto top = [&](int i) { return 2 * (i / out_width) * width + 2 * (i % out_width); };
  const auto pair = [&](int left) { return in[left] + in[left + 1]; };
  expect(
      out, usage, [&](int i) { return (pair(top(i)) + pair(top(i) + width)) / 4; },
      [&](int i) {
        WordsInRows words(i, out_width);
        words.add(" It should be the mean of d_in[%d], d_in[%d], d_in[%d] and d_in[%d].", top(i),
                  top(i) + 1, top(i) + width, top(i) + width + 1);
        return words;
      });
  expect_done_on_gpu(usage, 4 * out.bytes());
  return usage;
}

int main() {
  begin_check();
  try_size(64, 64);
  try_size(2, 2);
  try_size(34, 7);
  try_size(5, 4);
  expect_shared_work(try_size(67, 131));
  return pass();
}
