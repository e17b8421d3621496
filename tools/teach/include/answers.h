// Checks every element of an answer. If some are wrong, it shows their pattern, and names the
// thread that should have written the first.
//
//   expect(y, usage, [&](int i) { return 2 * x[i]; }, [](int i) { return thread_of(i, 256); });
#pragma once

#include "arrays.h"
#include "wrong_values.h"

namespace {

// Words about an element of an image or a matrix. They let the pattern name rows and columns.
struct WordsInRows : Words {
  WordsInRows(int i, int its_width)
      : Words("That is row %d, column %d.", i / its_width, i % its_width), width(its_width) {}
  int width;
};
inline int width_of(const Words &) { return 0; }
inline int width_of(const WordsInRows &words) { return words.width; }

inline Words thread_of(int i, int threads) {
  return Words("It should have been the work of thread %d of block %d.", i % threads, i / threads);
}

// For blocks whose x runs along a row.
inline WordsInRows thread_of(int i, int width, dim3 block) {
  const int row = i / width, column = i % width;
  WordsInRows words(i, width);
  words.add(" It should have been the work of thread (%u, %u) of block (%u, %u).", column % block.x,
            row % block.y, column / block.x, row / block.y);
  return words;
}

inline Words last_launch(const Usage &usage) {
  if (!usage.is_known) return Words("%s", "");
  if (usage.launches == 0) return Words(" No kernel was launched.");
  const uint3 grid = usage.grid, block = usage.block;
  const char *launch = usage.launches == 1 ? "The launch" : "The last launch";
  if (grid.y * block.y == 1) return Words(" %s was <<<%u, %u>>>.", launch, grid.x, block.x);
  return Words(" %s had %u x %u blocks of %u x %u threads.", launch, grid.x, grid.y, block.x,
               block.y);
}

// A line for the message, if the launch would explain why just these elements are wrong.
inline void add_guess_from_launch(Words &words, const Usage &usage, const Subset &wrong,
                                  int width) {
  if (usage.launches != 1) return;
  const uint3 grid = usage.grid, block = usage.block;
  const bool has_rows = width > 0 && grid.y * block.y > 1;
  const int columns = has_rows ? width : wrong.n;
  const long long across = 1LL * grid.x * block.x, down = 1LL * grid.y * block.y;
  bool is_beyond_grid = true, is_beyond_block = true;
  for (int i = 0; i < wrong.n; i++) {
    const int column = i % columns, row = i / columns;
    is_beyond_grid &= wrong.has[i] == (column >= across || row >= down);
    is_beyond_block &= wrong.has[i] == (column >= (int)block.x || row >= (int)block.y);
  }
  if (is_beyond_grid) {
    words.add("\n  These are exactly the elements that lie beyond the grid's last thread.");
    const bool lacks_one_block = columns < across + block.x && wrong.n / columns < down + block.y;
    if (lacks_one_block) {
      words.add(
          "\n  A guess: a size is one too small, or / has rounded the number of blocks down.");
    } else if (has_rows) {
      words.add("\n  A guess: the grid's sizes are swapped. Its x covers the width.");
    }
  } else if (is_beyond_block) {
    words.add("\n  Only one block's worth of elements is right. A guess: %s.",
              block.x == 1 ? "the launch's two numbers are swapped" : "the index lacks blockIdx");
  }
}

[[noreturn]] inline void fail_answer(const char *name, const Outcome *all, const Subset &wrong,
                                     const Usage &usage, const Words &owner, int width) {
  Words more("  %s", owner.text);
  more.add("\n  Wrong elements: %d of %d.%s", wrong.count(), wrong.n, last_launch(usage).text);
  if (wrong.count() > 1) {
    if (wrong.count() < wrong.n) add_wrong_places(more, wrong, width);
    add_wrong_values(more, name, all, wrong, width);
  }
  add_guess_from_launch(more, usage, wrong, width);
#ifdef CUDA_KIT_CHECKED
  const char *lines = cuda_kit::guess_wrong_index();
  if (*lines != 0) more.add("\n%.*s", static_cast<int>(strlen(lines)) - 1, lines);
#endif
  const int first = wrong.next(0, true);
  // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it cannot see that an element is wrong
  const Outcome &it = all[first];
  fail("wrong-answer",
       Words("%s[%d] %s %.10g, but should be %.10g", name, first,
             it.got == it.old ? "still holds its old value," : "is", it.got, it.wanted),
       more);
}

// Whether every element i is now value(i). With it, a check can recognise a usual wrong answer.
template <typename T, typename Value>
bool holds(const Array<T> &array, const Value &value) {
  T *answer = new T[array.n];
  array.read_into(answer);
  int i = 0;
  while (i < array.n && answer[i] == value(i)) i++;
  delete[] answer;
  return i == array.n;
}

// expected(i) is element i, and owner(i) says in Words which thread should write it.
template <typename T, typename Expected, typename Owner>
void expect(const char *name, const Array<T> &array, const Usage &usage, const Expected &expected,
            const Owner &owner) {
  T *answer = new T[array.n];
  array.read_into(answer);
  Outcome *all = new Outcome[array.n];
  Subset wrong(array.n);
  for (int i = 0; i < array.n; i++) {
    all[i] = {(double)answer[i], (double)expected(i), (double)array[i]};
    wrong.has[i] = answer[i] != expected(i);
  }
  delete[] answer;
  const int first = wrong.next(0, true);
  if (first < array.n) {
    const auto words = owner(first);
    fail_answer(name, all, wrong, usage, words, width_of(words));
  }
  delete[] all;
}

// The same, for an array that has a name.
template <typename T, typename Expected, typename Owner>
void expect(const Array<T> &array, const Usage &usage, const Expected &expected,
            const Owner &owner) {
  expect(array.name, array, usage, expected, owner);
}

}  // namespace
