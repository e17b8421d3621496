// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include <math.h>

#include "teacher.h"

void softmax_columns(const float *d_scores, int width, int height, float *d_probabilities);

enum Scores { kSmall, kHigh, kLow, kMixed, kOneHigh };

static float score_at(int row, int column, int height, Scores kind) {
  const float small = random_float() / 32;
  if (kind == kHigh) return small + 1000;
  if (kind == kLow) return small - 1990;
  if (kind == kMixed) return small + static_cast<float>(column % 3 - 1) * 1500;
  // The high score of column 0 is in the last row. The other columns have theirs in other rows.
  if (kind == kOneHigh && row == height - 1 - column * 37 % height) return small + 300;
  return small;
}

// A NaN is close to nothing, because every comparison with a NaN is false.
static bool is_close(double got, double right) { return fabs(got - right) <= 1e-3 * right + 1e-9; }

static Words guess_cause(float got, double column_total, Scores kind) {
  if (got == leftover()) return Words("No thread seems to have written it.");
  if (kind == kHigh) return Words("Is the column's largest score subtracted before each expf?");
  if (kind == kLow) {
    return Words(
        "Does the search for the largest score start too high, as at 0 or at FLT_MIN?\n"
        "  FLT_MIN is the smallest normal float above 0, and the lowest float is -FLT_MAX.\n"
        "  If atomicMax compares the bits of floats, note that negative floats sort backwards.");
  }
  if (kind == kMixed) return Words("Does each column subtract its own largest score?");
  if (kind == kOneHigh) return Words("Is the largest score taken from all the rows of the column?");
  if (isnan(column_total)) {
    return Words(
        "Does a thread that has no score work out -INFINITY minus -INFINITY, which is NaN?\n"
        "  Or does the code divide 0 by 0?");
  }
  if (column_total < 0) return Words("Part of this column seems not to have been written.");
  if (is_close(column_total, 1)) {
    return Words("Do all the threads of a column subtract the same score, from the right element?");
  }
  return Words(
      "The column adds up to %.4g, and not to 1. Is it divided by the sum of the whole column?",
      column_total);
}

static void try_matrix(int width, int height, Scores kind) {
  const char *const names[] = {"small scores", "scores near 1000", "scores near -2000",
                               "high and low columns", "one high score in each column"};
  trying("width = %d, height = %d, with %s", width, height, names[kind]);
  int next = -1;
  const Array<float> scores("d_scores", width * height, [&] {
    next++;
    return score_at(next / width, next % width, height, kind);
  });
  const Array<float> probabilities("d_probabilities", scores.n, leftover);
  const Usage usage =
      watch([&] { softmax_columns(scores.data, width, height, probabilities.data); });

  const Array<double> right(scores.n, leftover, Where::kHost);
  for (int column = 0; column < width; column++) {
    double largest = scores[column], sum = 0;
    for (int i = column; i < scores.n; i += width) largest = fmax(largest, scores[i] + 0.0);
    for (int i = column; i < scores.n; i += width) sum += exp(scores[i] - largest);
    for (int i = column; i < scores.n; i += width) right.data[i] = exp(scores[i] - largest) / sum;
  }
  const Result<float> got(probabilities);
  // expect compares exactly, so an answer that is close enough stands for the right answer.
  const auto expected = [&](int i) {
    // NOLINTNEXTLINE(clang-analyzer-*): it cannot see that the loops above fill all of `right`
    return is_close(got[i], right.data[i]) ? got[i] : static_cast<float>(right.data[i]);
  };
  expect(probabilities, usage, expected, [&](int i) {
    double total = 0;
    for (int k = i % width; k < scores.n; k += width) total += got[k];
    WordsInRows words(i, width);
    words.add(" Its score is %g.\n  %s", scores[i], guess_cause(got[i], total, kind).text);
    return words;
  });
  expect_general_rules(usage, scores.bytes(), 1000);
}

int main() {
  begin_check();
  try_matrix(8, 64, kSmall);
  try_matrix(35, 3, kSmall);
  try_matrix(1, 1, kSmall);
  try_matrix(2, 601, kSmall);
  try_matrix(1, 1100, kSmall);
  try_matrix(3, 33, kHigh);
  try_matrix(3, 33, kLow);
  try_matrix(9, 20, kMixed);
  try_matrix(5, 300, kOneHigh);
  try_matrix(1, 1100, kOneHigh);
  return pass();
}
