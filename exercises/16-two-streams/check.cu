// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void double_all(float *h_x, float *d_x, int n);

static Usage try_size(int n) {
  trying("n = %d", n);
  const Array<float> x(n, random_float, Where::kPinned), room(n, leftover);
  const Usage usage = watch([&] { double_all(x.data, room.data, n); });
  expect(
      "h_x", x, usage, [&](int i) { return 2 * x[i]; },
      [&](int i) {
        const int half = i < n / 2 ? 0 : 1, place = i - half * (n / 2);
        return Words("It is element %d of the %s half. %s", place, half == 0 ? "first" : "second",
                     thread_of(place % 1024, 256).text);
      });
  expect_parallel(usage, x.bytes(), 2 * (n / 256 + 1), x.bytes());
  return usage;
}

int main() {
  begin_check();
  for (const int n : {512, 257, 1, 0}) try_size(n);
  const Usage usage = try_size(5001);
  if (usage.lone_pieces == 0) {
    expect_method(usage, usage.largest_copy < 3750 * sizeof(float),
                  "the answer is right, but one copy moves most of the array",
                  "Split it in the middle, so that each stream has as much to do.");
    return pass();
  }
  if (usage.default_stream_work != nullptr) {
    fail("no-overlap",
         Words("%s: %s is in the default stream", usage.default_stream_place,
               usage.default_stream_work),
         Words("  The answer is right, but that stream takes turns with all others, so this "
               "overlaps nothing.\n"
               "  Name one of your two streams in every launch and every copy."));
  }
  fail("no-overlap", Words("the answer is right, but one half has to wait for the other"),
       Words(
           "  Give each half its own stream, and wait only once all the work has been asked for."));
}
