// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void sum_blocks(const float *d_x, int n, float *d_sums);

// A tree that lacks a round adds only the first elements, or only every second or fourth one.
static void add_guess_from_sum(Words &words, const Array<float> &x, int start, int end, float got) {
  float whole_parts = 0;
  for (int i = start; i < end; i++) whole_parts += truncf(x[i]);
  if (got == whole_parts) {
    return words.add("\n  It equals their sum without the fractions. Is a float stored in an int?");
  }
  for (int step = 1; step <= 128; step *= 2) {
    float total = 0;
    for (int i = start; i < end; i += step) {
      total += x[i];
      if (total != got || (step > 1 && i + step < end)) continue;
      if (step == 1) {
        words.add("\n  It equals the sum of only the first %d of them.", i - start + 1);
      } else {
        words.add("\n  It equals the sum of only the elements whose index %% %d is 0.", step);
      }
      return words.add(" Check where the loop starts and ends.");
    }
  }
}

static void try_size(int n) {
  trying("n = %d", n);
  const Array<float> x("d_x", n, random_float), sums("d_sums", (n + 255) / 256, leftover);
  const Usage usage = watch([&] { sum_blocks(x.data, n, sums.data); });
  const auto end = [&](int block) { return 256 * (block + 1) < n ? 256 * (block + 1) : n; };
  const auto sum = [&](int block) {
    float total = 0;
    for (int i = 256 * block; i < end(block); i++) total += x[i];
    return total;
  };
  const Result<float> got(sums);
  expect(sums, usage, sum, [&](int block) {
    const int start = 256 * block;
    Words words("It should be the sum of d_x[%d] to d_x[%d], written by one thread of block %d.",
                start, end(block) - 1, block);
    add_guess_from_sum(words, x, start, end(block), got[block]);
    return words;
  });
  expect_done_on_gpu(usage, x.bytes());
  expect_accesses_per_thread(usage, 100);
  expect_method(usage, usage.global.atomics + usage.shared.atomics == 0,
                "the answer is right, but it uses atomics, which make the threads take turns",
                "Add the numbers in pairs, so that each step halves the number of partial sums.");
  if (n < 256) return;
  expect_shared_memory(usage,
                       "Let the threads pass their partial sums through a __shared__ array.");
  // Twice as many leaves room for a kernel that clears the sums first.
  expect_method(usage, usage.storing_threads <= size_t{2} * sums.n,
                "the answer is right, but many threads of a block write its sum",
                "Let only one thread of each block write to global memory, such as thread 0.");
}

int main() {
  begin_check();
  for (const int n : {256, 768, 257, 1, 0, 1000}) try_size(n);
  return pass();
}
