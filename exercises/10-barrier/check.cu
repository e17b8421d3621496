// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void reverse_pieces(float *d_x, int n);

static void try_size(int n) {
  trying("n = %d", n);
  const Array<float> x("d_x", n, random_float);
  const Usage usage = watch([&] { reverse_pieces(x.data, n); });
  const auto opposite = [&](int i) {
    const int start = i / 256 * 256, end = start + 256 < n ? start + 256 : n;
    return start + (end - 1 - i);
  };
  const Result<float> got(x);
  expect(
      x, usage, [&](int i) { return x[opposite(i)]; },
      [&](int i) {
        Words words("%s It should come from d_x[%d].", thread_of(i, 256).text, opposite(i));
        if (usage.global.bytes_loaded > 0 && usage.shared.cost == 0) {
          words.add(
              "\n  No shared memory was used. Without the word __shared__, each thread has an "
              "array "
              "of its own.");
        } else if (usage.global.bytes_loaded > 0 && got.equals([&](int k) { return x[k]; })) {
          words.add(
              "\n  A guess: the piece is reversed twice, or is not reversed or not written back.");
        }
        return words;
      });
  if (n == 0 || n % 2 != 0) return;  // The middle element of an odd piece need not move.
  expect_done_on_gpu(usage, x.bytes());
  expect_accesses_per_thread(usage, 20);
  expect_method(usage, usage.shared.bytes_loaded >= x.bytes() && usage.barriers > 0,
                "the answer is right, but not every element went through shared memory",
                "Pass the elements through a __shared__ array, with a barrier in between.");
  expect_thread_for_each(usage, usage.loading_threads, n);
}

int main() {
  begin_check();
  for (const int n : {256, 512, 259, 257, 1, 0, 1000}) try_size(n);
  return pass();
}
