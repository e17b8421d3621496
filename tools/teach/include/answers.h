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

// Whether the wrong elements are just those outside the first `across` columns of `down` rows.
inline bool are_beyond(const Subset &wrong, int columns, long long across, long long down) {
  for (int i = 0; i < wrong.n; i++) {
    if (wrong.has[i] != (i % columns >= across || i / columns >= down)) return false;
  }
  return true;
}

inline unsigned blocks_for(unsigned elements, unsigned threads) {
  return (elements + threads - 1) / threads;
}

// Why the grid does not cover these columns and rows; or null.
inline const char *guess_from_grid(uint3 grid, uint3 block, int columns, int rows) {
  const unsigned needed_x = blocks_for(columns, block.x), needed_y = blocks_for(rows, block.y);
  if (rows > 1) {
    if (block.y == 1 && grid.x >= needed_x && grid.y == blocks_for(rows, block.x)) {
      return "the blocks should have rows too. Write their size as in  dim3 threads(16, 16);";
    }
    const bool swaps_sizes =
        grid.x == blocks_for(rows, block.x) && grid.y == blocks_for(columns, block.y);
    if (swaps_sizes || (grid.x == needed_y && grid.y == needed_x)) {
      return "the grid's sizes are swapped. Its x must cover the width, and its y the height.";
    }
    if (grid.y == 1 && rows / block.y > 1) {  // Rounding down would not give 1.
      return "the grid's y was never set, so it is 1. Write  dim3 blocks(a, b);\n"
             "  In  dim3 blocks = (a, b);  the comma keeps only b, which becomes the grid's x.";
    }
  }
  if (grid.x + 1 < needed_x || grid.y + 1 < needed_y) return nullptr;
  return "the launch is too small. Work out its size from the input's size, and round up,\n"
         "  because / rounds down.";
}

// Lines for the message, if the launch would explain why nothing wrote just these elements.
inline void add_guess_from_launch(Words &words, const Usage &usage, const Subset &wrong,
                                  int width) {
  if (usage.launches != 1) return;
  const uint3 grid = usage.grid, block = usage.block;
  const int columns = width > 0 && grid.y * block.y > 1 ? width : wrong.n;
  const char *guess = nullptr;
  if (usage.accesses == 0) {
    words.add("\n  No thread made any load or store in global or shared memory.");
    guess = "the kernel is empty, or with this size its condition is false in every thread.";
  } else if (are_beyond(wrong, columns, 1LL * grid.x * block.x, 1LL * grid.y * block.y)) {
    words.add("\n  These are exactly the elements that lie beyond the grid's last thread.");
    guess = guess_from_grid(grid, block, columns, wrong.n / columns);
  } else if (are_beyond(wrong, columns, block.x, block.y)) {
    words.add("\n  Only one block's worth of elements is right.");
    guess = block.x == 1 ? "the launch's two numbers are swapped." : "the index lacks blockIdx.";
  } else if (are_beyond(wrong, columns, grid.x, grid.y)) {
    words.add("\n  Only one element for each block is right.");
    guess = "the index lacks threadIdx. blockIdx is the same in all the threads of a block.";
  }
  if (guess != nullptr) words.add("\n  A guess: %s", guess);
}

inline void add_changed_inputs(Words &words, const AnyArray &answer) {
  for (const AnyArray *array = AnyArray::newest(); array != nullptr; array = array->older) {
    if (array == &answer || !array->is_changed_input()) continue;
    words.add(
        "\n  Your code changed %s, which is an input."
        "\n  A guess: two arrays are swapped, in a call or in an assignment.",
        array->name);
  }
}

[[noreturn]] inline void fail_answer(const char *name, const Outcome *all, const Subset &wrong,
                                     const Usage &usage, const Words &owner, int width) {
  Words more("  %s", owner.text);
  more.add("\n  Wrong elements: %d of %d.%s", wrong.count(), wrong.n, last_launch(usage).text);
  if (wrong.count() > 1 && wrong.count() < wrong.n) add_wrong_places(more, wrong, width);
  add_wrong_values(more, name, all, wrong, width);
  if (count_unchanged(all, wrong) == wrong.count())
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

// expected(i) is element i, and owner(i) says in Words which thread should write it.
template <typename T, typename Expected, typename Owner>
void expect(const char *name, const Array<T> &array, const Usage &usage, const Expected &expected,
            const Owner &owner) {
  const Result<T> got(array);
  Outcome *all = new Outcome[array.n];
  Subset wrong(array.n);
  for (int i = 0; i < array.n; i++) {
    all[i] = {(double)got[i], (double)expected(i), (double)array[i]};
    wrong.has[i] = all[i].got != all[i].wanted;
  }
  const int first = wrong.next(0, true);
  if (first < array.n) {
    auto words = owner(first);
    add_changed_inputs(words, array);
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
