// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void equalise(const unsigned char *d_in, int n, unsigned char *d_out);

// The image has levels from `low` to `high`, in steps of `step`. If it has as many pixels as
// levels, then it has each level once.
static Usage try_image(int n, int low, int high, int step) {
  if (low == high) {
    trying("n = %d, with only level %d, so n - darkest is 0 and the image must stay as it is", n,
           low);
  } else {
    trying("n = %d, with levels from %d to %d", n, low, high);
  }
  const int levels = (high - low) / step + 1;
  int next = 0;
  const Array<unsigned char> in(
      "d_in", n, [&] { return low + (n == levels ? next++ : random() % levels) * step; });
  const Array<unsigned char> out("d_out", n, [] { return 77; });
  const Usage usage = watch([&] { equalise(in.data, n, out.data); });

  int up_to[256] = {}, darkest = 0;
  for (int i = 0; i < n; i++) up_to[in[i]]++;
  for (int level = 1; level < 256; level++) up_to[level] += up_to[level - 1];
  for (int level = 0; level < 256 && darkest == 0; level++) darkest = up_to[level];
  const auto new_level = [&](int i) -> unsigned char {
    return darkest == n ? in[i] : 255 * (up_to[in[i]] - darkest) / (n - darkest);
  };
  const Result<unsigned char> got(out);
  bool ignores_darkest = true;
  for (int i = 0; i < n; i++) ignores_darkest &= got[i] == 255 * up_to[in[i]] / n;
  const auto guess = [&](int i) {
    if (ignores_darkest) return "darkest seems to be 0. Level 0 may have no pixel.";
    if (abs(got[i] - new_level(i)) == 1)
      return "Is this a rounding error? Use integers, and multiply first.";
    if (got[i] == out[i]) return "It may be that no thread has written it.";
    return "Print your own up_to and darkest in a kernel, to see which step goes wrong.";
  };
  expect(out, usage, new_level, [&](int i) {
    if (darkest == n) return Words("Every pixel has level %d, so the image stays as it is.", in[i]);
    return Words("Its level is %d. up_to[%d] should be %d, and darkest should be %d.\n  %s", in[i],
                 in[i], up_to[in[i]], darkest, guess(i));
  });
  expect_general_rules(usage, in.bytes(), 2000);
  return usage;
}

int main() {
  begin_check();
  try_image(512, 100, 131, 1);
  try_image(257, 0, 255, 51);
  try_image(6, 254, 255, 1);
  try_image(300, 90, 90, 1);
  try_image(1, 255, 255, 1);
  try_image(0, 0, 255, 1);
  // With these sizes, a factor such as 255.0 / (n - darkest) rounds to a wrong level.
  try_image(42, 100, 141, 1);
  try_image(92, 100, 191, 1);
  try_image(2501, 0, 255, 1);
  expect_at_most(try_image(30000, 60, 200, 1).global.atomics, 10000, "atomics",
                 "Count in shared memory, and use few blocks:\n"
                 "  each block adds up to 256 bins to the global bins.");
  return pass();
}
