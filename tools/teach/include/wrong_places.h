// Says which elements of an answer are wrong, as the simplest pattern that fits them all.
#pragma once

#include "verdict.h"

namespace {

// Some of the numbers from 0 to n - 1, such as the wrong elements or the wrong rows.
class Subset {
 public:
  explicit Subset(int size) : n(size), has(new bool[size]()) {}
  Subset(const Subset &) = delete;
  ~Subset() { delete[] has; }

  // The first number from `start` on that is in the subset, or that is not; n if there is none.
  int next(int start, bool is_member) const {
    while (start < n && has[start] != is_member) start++;
    return start;
  }
  int count() const {
    int members = 0;
    for (int i = 0; i < n; i++) members += has[i] ? 1 : 0;
    return members;
  }
  // How many runs of neighbours the members form, or the other numbers.
  int runs(bool is_member) const {
    int found = 0;
    for (int i = next(0, is_member); i < n; i = next(next(i, !is_member), is_member)) found++;
    return found;
  }

  const int n;
  bool *const has;
};

constexpr int kMostRuns = 4;

// "3, 7 to 9, 12": the first runs of the members among the first `end` numbers, or of the others.
inline void add_runs(Words &words, const Subset &set, int end, bool is_member) {
  int shown = 0;
  for (int first = set.next(0, is_member); first < end; shown++) {
    if (shown == kMostRuns) return words.add(" and more");
    const int after = set.next(first, !is_member), last = (after < end ? after : end) - 1;
    words.add("%s%d", shown > 0 ? ", " : "", first);
    if (last > first) words.add(" to %d", last);
    first = set.next(after, is_member);
  }
}

// The length of a pattern that comes at least twice; 0 if there is none. It takes linear time, as
// in Knuth, Morris and Pratt's search: overlap[i] is the longest start of the set that also ends at
// i.
inline int period_of(const Subset &set) {
  int *overlap = new int[set.n]();
  int length = 0;
  for (int i = 1; i < set.n; i++) {
    while (length > 0 && set.has[i] != set.has[length]) length = overlap[length - 1];
    if (set.has[i] == set.has[length]) length++;
    overlap[i] = length;
  }
  delete[] overlap;
  const int period = set.n - length;
  return period <= set.n / 2 ? period : 0;
}

// "the last 5 columns". `noun` is "element", "row" or "column".
inline void add_subset(Words &words, const Subset &set, const char *noun) {
  const int count = set.count(), first = set.next(0, true), period = period_of(set);
  int span = set.n - first;
  while (span > 0 && !set.has[first + span - 1]) span--;
  if (count == set.n) {
    words.add("every %s", noun);
  } else if (count == 1) {
    words.add("%s %d%s", noun, first, first == set.n - 1 ? " (the last)" : "");
  } else if (first + count == set.n) {
    words.add("the last %d %ss (from %d to the end)", count, noun, first);
  } else if (set.next(0, false) == count) {
    words.add("the first %d %ss", count, noun);
  } else if (period > 0) {
    const bool lists_members = 2 * count <= set.n + period / 2;
    words.add("every %s whose index %% %d is %s", noun, period, lists_members ? "" : "not ");
    add_runs(words, set, period, lists_members);
  } else if (count < span && 100 * count >= 97 * span) {  // Some can be right by chance.
    words.add("nearly every %s from %d to %d", noun, first, first + span - 1);
  } else if (set.runs(false) <= kMostRuns && 2 * count > set.n) {
    words.add("every %s except ", noun);
    add_runs(words, set, set.n, false);
  } else {
    words.add("%ss ", noun);
    add_runs(words, set, set.n, true);
  }
}

// False, with nothing added, unless the wrong elements are where some rows cross some columns.
inline bool add_crossing(Words &words, const Subset &wrong, int width) {
  Subset rows(wrong.n / width), columns(width);
  for (int i = wrong.next(0, true); i < wrong.n; i = wrong.next(i + 1, true)) {
    rows.has[i / width] = columns.has[i % width] = true;
  }
  if (rows.count() * columns.count() != wrong.count()) return false;
  add_subset(words, columns, "column");
  words.add(" of ");
  add_subset(words, rows, "row");
  return true;
}

// False, with nothing added, unless the wrong elements are some whole rows and some whole columns.
inline bool add_whole_lines(Words &words, const Subset &wrong, int width) {
  Subset rows(wrong.n / width), columns(width);
  for (int i = 0; i < wrong.n; i++) rows.has[i / width] = columns.has[i % width] = true;
  for (int i = wrong.next(0, false); i < wrong.n; i = wrong.next(i + 1, false)) {
    rows.has[i / width] = columns.has[i % width] = false;
  }
  for (int i = 0; i < wrong.n; i++) {
    if (wrong.has[i] != (rows.has[i / width] || columns.has[i % width])) return false;
  }
  add_subset(words, rows, "row");
  words.add(" and ");
  add_subset(words, columns, "column");
  return true;
}

// A line for the message. `width` is the length of a row, or 0 if the array has no rows.
inline void add_wrong_places(Words &words, const Subset &wrong, int width) {
  const bool has_rows = width > 1 && wrong.n > width && wrong.n % width == 0;
  words.add("\n  Where: ");
  if (!has_rows || !(add_crossing(words, wrong, width) || add_whole_lines(words, wrong, width))) {
    add_subset(words, wrong, "element");
  }
  words.add(".");
}

}  // namespace
