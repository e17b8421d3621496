// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void multiply_matrices(const float *d_a, const float *d_b, float *d_c, int n);

static Usage try_size(int n) {
  trying("n = %d", n);
  const Array<float> a("d_a", n * n, random_float), b("d_b", a.n, random_float);
  const Array<float> c("d_c", a.n, leftover);
  const Usage usage = watch([&] { multiply_matrices(a.data, b.data, c.data, n); });
  // Element i of c, with only the products from k = first to k = end - 1.
  const auto part = [&](int i, int first, int end) {
    float sum = 0;
    for (int k = first; k < end; k++) sum += a[i / n * n + k] * b[k * n + i % n];
    return sum;
  };
  const Result<float> got(c);
  // Whether c is the product that comes out if the rows and the columns of a or b are swapped.
  const auto has_swapped = [&](bool swaps_a, bool swaps_b) {
    return got.equals([&](int i) {
      const int row = i / n, column = i % n;
      float sum = 0;
      for (int k = 0; k < n; k++) {
        sum +=
            a[swaps_a ? k * n + row : row * n + k] * b[swaps_b ? column * n + k : k * n + column];
      }
      return sum;
    });
  };
  const auto has_only = [&](int first, int end) {
    return got.equals([&](int i) { return part(i, first, end); });
  };
  const auto explain = [&](int i) {
    WordsInRows words = thread_of(i, n, dim3(16, 16));
    const int last_tile = (n - 1) / 16 * 16;
    if (has_only(0, last_tile)) {
      words.add(
          "\n  Every sum lacks the last tile: the products from k = %d on. The loop over the "
          "tiles ends\n  too early. If it counts the tiles, round their number up.",
          last_tile);
    } else if (last_tile > 0 && has_only(0, 16)) {
      words.add("\n  Every sum has only the first tile: the products up to k = 15.");
    } else if (last_tile > 0 && has_only(last_tile, n)) {
      words.add("\n  Every sum has only the last tile. Is the sum set to 0 again for each tile?");
    } else if (has_only(0, n - 1) || has_only(1, n)) {
      words.add("\n  Every sum lacks one product. Check where the loop over k starts and ends.");
    } else if (has_swapped(false, true)) {
      words.add("\n  c is a times the transpose of b. An index of b or of its tile is swapped.");
    } else if (has_swapped(true, false)) {
      words.add("\n  c is the transpose of a, times b. An index of a or of its tile is swapped.");
    } else if (has_swapped(true, true)) {
      words.add("\n  Both a and b are transposed. The indices of both tiles are swapped.");
    }
    return words;
  };
  expect(c, usage, [&](int i) { return part(i, 0, n); }, explain);
  expect_done_on_gpu(usage, a.bytes() + b.bytes());
  return usage;
}

int main() {
  begin_check();
  for (const int n : {16, 32, 17, 1, 0, 35}) try_size(n);
  const int n = 64;  // Tiles of 32 divide it too.
  const Usage usage = try_size(n);
  expect_at_most(usage.global.bytes_loaded / sizeof(float), 2 * n * n * n / 16, "loads",
                 "Load each tile once for the whole block, into shared memory.\n"
                 "  The tiles must be at least 16 x 16, because smaller tiles need more loads.");
  expect_shared_memory(usage, "Keep the tiles in __shared__ arrays.");
  expect_shared_work(usage);
  return pass();
}
