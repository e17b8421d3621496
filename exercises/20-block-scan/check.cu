// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include <limits.h>

#include "teacher.h"

void find_best_to_come(const int *d_prices, int n, int *d_best);

constexpr int kTile = 256;

// The prices start near `start`, and change by about `slope` each day. Falling prices show a day
// that looks at the wrong neighbours, and rising prices show a day that does not look far enough.
static void try_prices(int n, int start, int slope) {
  trying("n = %d, with %s prices that start near %d", n, slope < 0 ? "falling" : "rising", start);
  int day = 0;
  const Array<int> prices("d_prices", n, [&] { return start + slope * day++ + random() % 40; });
  const Array<int> best("d_best", n, leftover);
  const Usage usage = watch([&] { find_best_to_come(prices.data, n, best.data); });

  const auto last_of_tile = [&](int i) {
    const int last = i / kTile * kTile + kTile - 1;
    return last < n ? last : n - 1;
  };
  const auto best_day = [&](int i) {
    int found = i + 1;
    for (int later = i + 2; later <= last_of_tile(i); later++) {
      if (prices[later] > prices[found]) found = later;
    }
    return found;
  };
  const Result<int> got(best);
  int highest = INT_MIN, highest_got = INT_MIN;
  for (int i = 0; i < n; i++) {
    if (prices[i] > highest) highest = prices[i];
    if (got[i] > highest_got) highest_got = got[i];
  }
  const auto guess = [&](int i) {
    if (got[i] == best[i]) return "No thread seems to have written it.";
    if (highest > 0 && highest_got / 2 > highest) {
      return "Some results are far above every price. Does the scan still make running sums?";
    }
    if (i < last_of_tile(i) && got[i] + 0.0 == static_cast<float>(prices[best_day(i)])) {
      return "Does a price pass through a float, as in fmaxf? For ints, use max.";
    }
    if (got[i] == prices[i]) return "It holds the day's own price, which must not count.";
    if (got[i] == 0)
      return "Does a thread with no price store 0? 0 is larger than a negative price.";
    if (i < last_of_tile(i) && got[i] < prices[best_day(i)]) {
      return "It is too small. Does the scan reach that far, and in that direction?";
    }
    return "It is too large. Does the scan include a value that is not a later price of this tile?";
  };
  expect(
      best, usage, [&](int i) { return i == last_of_tile(i) ? INT_MIN : prices[best_day(i)]; },
      [&](int i) {
        if (i == last_of_tile(i)) {
          return Words("It is the last day of its tile, so it gets INT_MIN.\n  %s", guess(i));
        }
        return Words("The largest of d_prices[%d] to d_prices[%d] is d_prices[%d].\n  %s", i + 1,
                     last_of_tile(i), best_day(i), guess(i));
      });
  // The first price of a tile is in no answer, so it need not be read.
  const int tiles = (n + kTile - 1) / kTile;
  expect_general_rules(usage, (n - tiles) * sizeof(int), 200 * tiles);
}

int main() {
  begin_check();
  for (const int n : {256, 768, 257, 1, 0, 1000}) {
    try_prices(n, 50000, -45);
    try_prices(n, 100, 45);
  }
  try_prices(300, -10000, -10);
  try_prices(545, INT_MIN, 10);
  return pass();
}
