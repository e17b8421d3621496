// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void multiply_transposed(const int *d_row_starts, const int *d_columns, const float *d_values,
                         int rows, int width, int entries, const float *d_x, float *d_y);

// Some rows are empty, and two such rows can be neighbours. Row 0 and the last row have entries.
static int length_of(int row, int rows, int longest) {
  if (row == 0 || row == rows - 1) return longest;
  if (row % 7 == 2 || row % 7 == 3) return 0;
  return static_cast<int>(random() % (longest < 8 ? longest + 1 : 8));
}

// Small odd numbers of either sign. Their sums do not round, so any order gives one answer.
static float random_entry() { return static_cast<float>(2 * (random() % 8) - 7); }

// `longest` is the length of the longest rows, and is at most the width.
static void try_matrix(int rows, int width, int longest) {
  trying("rows = %d, width = %d, with up to %d entries in a row", rows, width, longest);
  int row = -1, entries = 0;
  const Array<int> row_starts("d_row_starts", rows + 1, [&] {
    if (row >= 0) entries += length_of(row, rows, longest);
    row++;
    return entries;
  });
  // The columns count down and start again, so no row has a column twice. In a wide matrix,
  // column 0 stays empty.
  const int used = width > longest ? width - 1 : width;
  int entry = 0;
  const Array<int> columns("d_columns", entries, [&] { return width - 1 - entry++ % used; });
  const Array<float> values("d_values", entries, random_entry), x("d_x", rows, random_float),
      y("d_y", width, leftover);
  const Usage usage = watch([&] {
    multiply_transposed(row_starts.data, columns.data, values.data, rows, width, entries, x.data,
                        y.data);
  });

  const Array<float> sums(width, [] { return 0; }, Where::kHost);
  const Array<int> counts(width, [] { return 0; }, Where::kHost);
  for (int r = 0; r < rows; r++) {
    for (int i = row_starts[r]; i < row_starts[r + 1]; i++) {
      sums.data[columns[i]] += values[i] * x[r];
      counts.data[columns[i]]++;
    }
  }
  const Result<float> got(y);
  const auto guess = [&](int column) {
    if (got[column] == y[column]) return "Every element of d_y must be set, even if it is 0.";
    if (got[column] == y[column] + sums.data[column]) return "Is all of d_y cleared first?";
    return "Is every entry added once, to the y of its column, with the x of its row?";
  };
  expect(
      y, usage, [&](int column) { return sums.data[column]; },
      [&](int column) {
        Words words("Entries in column %d: %d.\n  %s", column, counts.data[column], guess(column));
        const auto cleared_in_part = [&](int k) { return sums.data[k] + (k < column ? 0 : y[k]); };
        if (column > 0 && got.equals(cleared_in_part)) {
          words.add(
              "\n  Only elements 0 to %d of %d seem to be cleared. Did the launch or the byte count"
              "\n  cover all of d_y? cudaMemset counts bytes, so its size needs sizeof(float).",
              column - 1, width);
        }
        return words;
      });
  expect_general_rules(usage, columns.bytes() + values.bytes(), 1000);
}

int main() {
  begin_check();
  try_matrix(40, 40, 5);
  try_matrix(20, 300, 40);
  try_matrix(257, 9, 9);
  try_matrix(1, 1, 1);
  try_matrix(5, 3, 0);
  try_matrix(600, 700, 100);
  return pass();
}
