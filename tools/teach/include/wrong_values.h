// Says what the wrong values of an answer have in common.
#pragma once

#include <math.h>

#include <initializer_list>

#include "wrong_places.h"

namespace {

// One element of an answer.
struct Outcome {
  double got, wanted, old;
};

// How many of the wrong elements pass the test.
template <typename Test>
int count_wrong(const Outcome *all, const Subset &wrong, const Test &test) {
  int count = 0;
  for (int i = wrong.next(0, true); i < wrong.n; i = wrong.next(i + 1, true)) {
    if (test(all[i])) count++;
  }
  return count;
}

template <typename Test>
bool is_each(const Outcome *all, const Subset &wrong, const Test &test) {
  return count_wrong(all, wrong, test) == wrong.count();
}

inline int count_unchanged(const Outcome *all, const Subset &wrong) {
  return count_wrong(all, wrong, [](const Outcome &it) { return it.got == it.old; });
}

// As nearly as a float can tell.
inline bool is_about(double got, double value) { return fabs(value - got) <= 2e-7 * fabs(got); }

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

// Only a shift that fits the middle wrong element is tried on all of them, and only the nearest few
// such shifts, so that the time stays linear.
inline int common_shift(const Outcome *all, const Subset &wrong) {
  int middle = wrong.next(0, true);
  for (int skips = wrong.count() / 2; skips > 0; skips--) middle = wrong.next(middle + 1, true);
  int tries_left = 16;
  for (int distance = 1; distance <= wrong.n / 2 && tries_left > 0; distance++) {
    for (const int shift : {distance, -distance}) {
      const int source = middle + shift;
      if (source < 0 || source >= wrong.n || all[middle].got != all[source].wanted) continue;
      if (fits_shift(all, wrong, shift)) return shift;
      tries_left--;
    }
  }
  return 0;
}

// Whether the answer is the transpose of the right one, if that has rows of this width.
inline bool is_transposed(const Outcome *all, int n, int width) {
  for (int i = 0; i < n; i++) {
    if (all[i % width * (n / width) + i / width].got != all[i].wanted) return false;
  }
  return true;
}

// Adds a line, and returns true, if one rule gives all the wrong values. `noun` is their name.
inline bool add_common_fault(Words &words, const Outcome *all, const Subset &wrong, int width,
                             const char *noun) {
  const Outcome &first = all[wrong.next(0, true)];
  const double ratio = first.got / first.wanted, offset = first.got - first.wanted;
  const auto is_nan = [](Outcome it) { return isnan(it.got); };
  const auto adds_old = [](Outcome it) { return it.got == it.old + it.wanted; };
  const auto is_rounded = [](Outcome it) { return it.got == static_cast<float>(it.wanted); };
  const auto is_same = [&](Outcome it) { return it.got == first.got; };
  const auto is_scaled = [&](Outcome it) { return is_about(it.got, ratio * it.wanted); };
  const auto is_offset = [&](Outcome it) { return is_about(it.got, it.wanted + offset); };
  // A fraction that is cut off early makes the result somewhat smaller.
  const auto is_cut = [](Outcome it) {
    return it.got == trunc(it.got) && it.got < it.wanted && it.got >= it.wanted / 2 - 2;
  };
  const auto has_fraction = [](Outcome it) { return it.wanted != trunc(it.wanted); };
  const bool is_many = wrong.count() > 1;
  const bool has_rows = width > 1 && wrong.n > width && wrong.n % width == 0;

  if (is_each(all, wrong, is_nan)) {
    words.add("\n  Every %s is NaN, as from 0 / 0, infinity / infinity or infinity - infinity.",
              noun);
  } else if (is_each(all, wrong, adds_old)) {
    words.add(
        "\n  Every %s is the right value plus its old value, such as %.10g."
        "\n  A guess: the code adds to the output, which does not start as 0.",
        noun, first.old);
  } else if (is_each(all, wrong, is_rounded)) {
    words.add("\n  Every %s is the right value rounded to a float, which has about 7 digits.",
              noun);
  } else if (is_many && is_each(all, wrong, is_same)) {
    words.add("\n  Every %s is %.10g.", noun, first.got);
  } else if (is_many && fabs(ratio - 1) > 1e-5 && is_each(all, wrong, is_scaled)) {
    words.add("\n  Every %s is %.6g times the right value.", noun, ratio);
  } else if (is_many && is_each(all, wrong, is_offset)) {
    words.add("\n  Every %s is %.10g too %s.", noun, fabs(offset), offset < 0 ? "small" : "large");
  } else if (has_rows &&
             (is_transposed(all, wrong.n, width) || is_transposed(all, wrong.n, wrong.n / width))) {
    words.add("\n  The answer is transposed: an index has its row and its column swapped.");
  } else if (const int shift = common_shift(all, wrong)) {
    words.add(
        "\n  The values are shifted: element i has the value that belongs in element i %c %d.",
        shift < 0 ? '-' : '+', abs(shift));
  } else if (is_each(all, wrong, is_cut) && count_wrong(all, wrong, has_fraction) >= 8) {
    words.add("\n  Every %s is a whole number. A guess: a float was stored in an int.", noun);
  } else {
    return false;
  }
  return true;
}

inline void add_direction(Words &words, const Outcome *all, const Subset &wrong, const char *noun) {
  if (wrong.count() < 8) return;
  if (is_each(all, wrong, [](Outcome it) { return it.got < it.wanted; })) {
    words.add("\n  Every %s is too small.", noun);
  } else if (is_each(all, wrong, [](Outcome it) { return it.got > it.wanted; })) {
    words.add("\n  Every %s is too large.", noun);
  }
}

// Lines for the message: how many wrong elements never changed, and what the others hold.
inline void add_wrong_values(Words &words, const char *name, const Outcome *all,
                             const Subset &wrong, int width) {
  Subset changed(wrong.n);
  for (int i = 0; i < wrong.n; i++) changed.has[i] = wrong.has[i] && all[i].got != all[i].old;
  const int unchanged = count_unchanged(all, wrong);
  if (changed.count() == 0) {
    if (unchanged > 1) {
      words.add("\n  All of them still hold their old values, as if nothing wrote them.");
    }
    return;
  }
  // If one rule fits all the wrong elements, then some have their old values only by chance.
  if (!add_common_fault(words, all, wrong, width, "wrong element")) {
    if (unchanged == 0) {
      add_direction(words, all, wrong, "wrong element");
    } else {
      words.add("\n  Of these, %d have the same values as before.", unchanged);
      const char *noun = "other wrong element";
      if (!add_common_fault(words, all, changed, width, noun))
        add_direction(words, all, changed, noun);
    }
  }

  int i = wrong.next(0, true);  // The first has been shown already.
  for (int shown = 0; shown < 3; shown++) {
    i = changed.next(i + 1, true);
    if (i >= wrong.n) return;
    words.add("\n  %s[%d] is %.10g, but should be %.10g.", name, i, all[i].got, all[i].wanted);
  }
}

}  // namespace
