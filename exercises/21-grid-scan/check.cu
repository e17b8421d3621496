// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void fill_gaps(const int *d_in, int n, int *d_out);

constexpr int kTile = 128, kLargest = 20000;

// has_reading(i) says whether element i has a reading.
template <typename HasReading>
static Usage try_readings(int n, const char *gaps, const HasReading &has_reading) {
  trying("n = %d, with %s", n, gaps);
  int next = 0;
  const Array<int> in("d_in", n,
                      [&] { return has_reading(next++) ? 2 * (random() % 5000) - 4999 : 0; });
  const Array<int> out("d_out", n, leftover);
  // For each element, the index of the reading that it should get. Before the first, that is 0.
  static int source[kLargest];
  for (int i = 1; i < n; i++) source[i] = in[i] != 0 ? i : source[i - 1];

  const Usage usage = watch([&] { fill_gaps(in.data, n, out.data); });
  const Result<int> got(out);
  const auto explain = [&](int at) {
    const int tile = at / kTile, source_tile = source[at] / kTile;
    const int carried = tile > 0 ? in[source[tile * kTile - 1]] : 0;
    if (carried != 0 && got[at] == carried) {
      return Words(
          "It holds the last reading of the earlier tiles, in place of a later reading.\n"
          "  A guess: the earlier and the later value are swapped where tiles are joined.");
    }
    if (carried != 0 && got[at] == carried + in[source[at]]) {
      return Words(
          "It is the right value plus %d, the last reading of the earlier tiles.\n"
          "  A guess: the code adds that reading, which should only fill the gaps.",
          carried);
    }
    if (in[at] != 0) return Words("d_in[%d] is a reading, so nothing may change it.", at);
    if (in[source[at]] == 0) return Words("No reading comes before it, so it stays 0.");
    const char *question = "Does each tile get the last reading of the tiles before it?";
    if (tile == source_tile) question = "A reading in the same tile wins over earlier tiles.";
    if (tile > source_tile + 1) question = "Does a reading pass through tiles that have none?";
    if (tile >= kTile && source_tile < kTile) {
      question = "There are over 128 tiles. Is the scan of the tiles right for that many?";
    }
    return Words("It is in tile %d, and should get d_in[%d], from tile %d.\n  %s", tile, source[at],
                 source_tile, question);
  };
  expect(out, usage, [&](int at) { return in[source[at]]; }, explain);
  expect_general_rules(usage, in.bytes(), 1000);
  return usage;
}

int main() {
  begin_check();
  for (const int n : {128, 512, 129, 1, 0, 1100}) {
    try_readings(n, "short gaps", [](int i) { return i % 32 != 0 && random() % 4 == 0; });
  }
  try_readings(300, "no readings", [](int) { return false; });
  try_readings(1025, "readings at the ends of tiles", [](int i) { return i % 256 == 255; });
  try_readings(1500, "long gaps", [](int i) { return i == 5 || i == 1400; });
  // The longest gap covers more than half of the array, and crosses from tile 127 to tile 128.
  const Usage usage = try_readings(kLargest, "very long gaps", [](int i) {
    return i < 6000 ? i % 700 == 300 : i == 17000 || i == 19000;
  });
  const size_t stores = usage.busiest_block_bytes / sizeof(int);
  if (stores <= 10000) return pass();
  fail("not-parallel", Words("one block writes %zu ints; the limit is 10000", stores),
       Words("  The answer is right, but a block runs on only one multiprocessor.\n"
             "  Let each block fill its own tile, and pass on only one number for each tile."));
}
