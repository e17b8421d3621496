// Says what the wrong values of an answer have in common.
#pragma once

#include <math.h>

#include "wrong_places.h"

namespace {

// One element of an answer.
struct Outcome {
  double got, wanted, old;
};

// Whether got == scale * wanted + offset in every wrong element, as nearly as a float can tell.
inline bool fits_line(const Outcome *all, const Subset &wrong, double scale, double offset) {
  for (int i = wrong.next(0, true); i < wrong.n; i = wrong.next(i + 1, true)) {
    const double miss = fabs(scale * all[i].wanted + offset - all[i].got);
    if (!(miss <= 2e-7 * fabs(all[i].got))) return false;
  }
  return true;
}

// Whether each wrong element has the value that belongs `shift` places further on, if any does.
inline bool fits_shift(const Outcome *all, const Subset &wrong, int shift) {
  int matches = 0;
  for (int i = wrong.next(0, true); i < wrong.n; i = wrong.next(i + 1, true)) {
    if (i + shift < 0 || i + shift >= wrong.n) continue;
    if (all[i].got != all[i + shift].wanted) return false;
    matches++;
  }
  return matches >= 4 && 2 * matches > wrong.count();
}

inline int common_shift(const Outcome *all, const Subset &wrong) {
  for (int distance = 1; distance <= wrong.n / 2; distance++) {
    if (fits_shift(all, wrong, distance)) return distance;
    if (fits_shift(all, wrong, -distance)) return -distance;
  }
  return 0;
}

inline bool is_transposed(const Outcome *all, int n, int width) {
  if (width * width != n) return false;
  for (int i = 0; i < n; i++) {
    if (all[i].got != all[i % width * width + i / width].wanted) return false;
  }
  return true;
}

// A line for the message, if the wrong elements have something in common. `noun` is their name.
inline void add_common_fault(Words &words, const Outcome *all, const Subset &wrong, int width,
                             const char *noun) {
  const int count = wrong.count();
  if (count < 2) return;
  const Outcome &first = all[wrong.next(0, true)];
  const double ratio = first.got / first.wanted, offset = first.got - first.wanted;
  int too_small = 0;
  for (int i = 0; i < wrong.n; i++) too_small += wrong.has[i] && all[i].got < all[i].wanted ? 1 : 0;

  if (fits_line(all, wrong, 0, first.got)) {
    words.add("\n  Every %s is %.10g.", noun, first.got);
  } else if (fits_line(all, wrong, ratio, 0)) {
    words.add("\n  Every %s is %.6g times the right value.", noun, ratio);
  } else if (fits_line(all, wrong, 1, offset)) {
    words.add("\n  Every %s is %.10g too %s.", noun, fabs(offset), offset < 0 ? "small" : "large");
  } else if (const int shift = common_shift(all, wrong)) {
    words.add(
        "\n  The values are shifted: element i has the value that belongs in element i %c %d.",
        shift < 0 ? '-' : '+', abs(shift));
  } else if (is_transposed(all, wrong.n, width)) {
    words.add("\n  The rows and the columns of the right answer are swapped.");
  } else if (count >= 8 && (too_small == count || too_small == 0)) {
    words.add("\n  Every %s is too %s.", noun, too_small > 0 ? "small" : "large");
  }
}

// Lines for the message: how many wrong elements never changed, and what the others hold.
inline void add_wrong_values(Words &words, const char *name, const Outcome *all,
                             const Subset &wrong, int width) {
  Subset changed(wrong.n);
  for (int i = 0; i < wrong.n; i++) changed.has[i] = wrong.has[i] && all[i].got != all[i].old;
  const int unchanged = wrong.count() - changed.count();
  if (changed.count() == 0) {
    return words.add("\n  All of them still hold their old values, as if nothing wrote them.");
  }
  if (unchanged > 0) words.add("\n  Of these, %d still hold their old values.", unchanged);
  add_common_fault(words, all, changed, width,
                   unchanged > 0 ? "other wrong element" : "wrong element");

  int i = wrong.next(0, true);  // The first has been shown already.
  for (int shown = 0; shown < 3; shown++) {
    i = changed.next(i + 1, true);
    if (i >= wrong.n) return;
    words.add("\n  %s[%d] is %.10g, but should be %.10g.", name, i, all[i].got, all[i].wanted);
  }
}

}  // namespace
