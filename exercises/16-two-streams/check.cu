// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void double_all(float *h_x, float *d_x, int n);

static Usage try_size(int n) {
  trying("n = %d", n);
  const Array<float> x("h_x", n, random_float, Where::kPinned), room("d_x", n, leftover);
  const Usage usage = watch([&] { double_all(x.data, room.data, n); });
  const auto explain = [&](int i) {
    const int half = i < n / 2 ? 0 : 1, place = i - half * (n / 2);
    Words words("It is element %d of the %s half.", place, half == 0 ? "first" : "second");
    if (usage.is_known &&
        (usage.bytes_to_device != x.bytes() || usage.bytes_to_host != x.bytes())) {
      words.add("\n  h_x has %zu bytes, but copies took %zu to the GPU and brought %zu back.",
                x.bytes(), usage.bytes_to_device, usage.bytes_to_host);
      if (n % 2 != 0) words.add("\n  n is odd, so one half must have one more element.");
    } else {
      words.add(
          "\n  Check that each half's two copies and its launch have the same offset and count.");
    }
    return words;
  };
  expect(x, usage, [&](int i) { return 2 * x[i]; }, explain);
  expect_launches(usage, 8, "Split the array into just two halves, with one launch for each.");
  expect_done_on_gpu(usage, x.bytes(), x.bytes());
  expect_method(usage, usage.bytes_to_device >= x.bytes(),
                "the answer is right, but not all of h_x was copied to the GPU",
                "Copy each half into d_x, and let the kernel work there.");
  return usage;
}

static void expect_own_streams(const Usage &usage) {
  if (usage.default_stream_work == nullptr) return;
  Words advice(
      "  The answer is right, but work in the default stream waits for the other streams,\n"
      "  and they wait for it. Name one of your two streams in every launch and every copy.");
  if (usage.streams_created < 2) {
    advice.add(
        "\n  Streams created: %d. Without cudaStreamCreate, a stream variable may hold 0, "
        "the default stream.",
        usage.streams_created);
  }
  fail("no-overlap",
       Words("%s: %s is in the default stream", usage.default_stream_place,
             usage.default_stream_work),
       advice);
}

static void expect_overlap(const Usage &usage) {
  if (usage.lone_pieces == 0) return;
  fail("no-overlap", Words("the answer is right, but one half has to wait for the other"),
       Words("  Give each half its own stream, and wait only after all the work is queued."));
}

static void expect_streams_destroyed(const Usage &usage) {
  if (usage.streams_destroyed >= usage.streams_created) return;
  fail("memory-leak", Words("the answer is right, but not every stream was destroyed"),
       Words("  Streams left: %d. Pair each cudaStreamCreate with a cudaStreamDestroy.",
             usage.streams_created - usage.streams_destroyed));
}

int main() {
  begin_check();
  for (const int n : {512, 257, 1, 0}) expect_streams_destroyed(try_size(n));
  const int n = 5001;
  const Usage usage = try_size(n);
  expect_own_streams(usage);
  expect_overlap(usage);
  expect_method(usage, usage.largest_copy <= n * sizeof(float) * 6 / 10,
                "the answer is right, but one copy moves most of the array",
                "Split the array in the middle, so that the two streams have equal work.");
  expect_shared_work(usage);
  expect_streams_destroyed(usage);
  return pass();
}
