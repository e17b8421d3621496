// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void reverse_pieces(float *d_x, int n);

static void try_size(int n) {
  trying("n = %d", n);
  const Array<float> x(n, random_float);
  const Usage usage = watch([&] { reverse_pieces(x.data, n); });
  const auto opposite = [&](int i) {
    const int start = i / 256 * 256, end = start + 256 < n ? start + 256 : n;
    return start + (end - 1 - i);
  };
  expect(
      "x", x, usage, [&](int i) { return x[opposite(i)]; },
      [&](int i) {
        const bool is_unshared = usage.launches > 0 && usage.shared.bytes_loaded == 0;
        return Words("%s It should come from x[%d].%s", thread_of(i, 256).text, opposite(i),
                     is_unshared ? "\n  No __shared__ array was read. Without that word, each "
                                   "thread has an array of its own."
                                 : "");
      });
  if (n < 256) return;
  expect_parallel(usage, x.bytes() / 2, 4);
  expect_method(usage, usage.shared.bytes_loaded > 0 && usage.barriers > 0,
                "the answer is right, but no thread hands a value to another",
                "Pass the elements through a __shared__ array, with a barrier in between.");
}

int main() {
  begin_check();
  for (const int n : {256, 512, 259, 257, 1, 0, 1000}) try_size(n);
  return pass();
}
