// Random inputs, and a check of every element that names the thread whose work it is.
//
//   Array<float> x(n, random_float), y(n, leftover);      hand the learner x.data and y.data
//   expect("y", y, usage, [&](int i) { return 2 * x[i]; },
//          [](int i) { return thread_of(i, 256); });
#pragma once

#include "verdict.h"

namespace {

// Quarters, from 0.25 to 100. Their sums and products do not round, so any order gives one answer.
inline float random_float() { return static_cast<float>(1 + random() % 400) / 4; }
// What an output holds beforehand. No right answer is negative.
inline float leftover() { return -7777; }

enum class Where { kDevice, kHost, kPinned };

template <typename T>
class Array {
 public:
  template <typename Fill>
  Array(int count, const Fill &fill, Where its_place = Where::kDevice)
      : n(count), where(its_place), first(new T[count]) {
    for (int i = 0; i < n; i++) first[i] = static_cast<T>(fill());
    if (where == Where::kHost) data = new T[n];
    if (where == Where::kPinned) CHECK(cudaMallocHost(&data, bytes()));
    if (where == Where::kDevice) CHECK(cudaMalloc(&data, bytes()));
    copy(data, first, cudaMemcpyHostToDevice);
    // A stream that does not wait for the default one must find the data there too.
    CHECK(cudaDeviceSynchronize());
  }
  Array(const Array &) = delete;
  ~Array() {
    if (where == Where::kHost) delete[] data;
    if (where == Where::kPinned) cudaFreeHost(data);
    if (where == Where::kDevice) cudaFree(data);
    delete[] first;
  }

  // As it was filled, whatever the learner's code has done to `data` since.
  // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it cannot see that two arrays are as long
  T operator[](int i) const { return first[i]; }
  size_t bytes() const { return n * sizeof(T); }
  void read_into(T *h_copy) const { copy(h_copy, data, cudaMemcpyDeviceToHost); }

  const int n;
  T *data = nullptr;

 private:
  // The host's arrays are copied by hand, since cudaMemcpy would do a learner's waiting for them.
  void copy(T *to, const T *from, cudaMemcpyKind direction) const {
    if (where == Where::kDevice) CHECK(cudaMemcpy(to, from, bytes(), direction));
    for (int i = 0; i < n && where != Where::kDevice; i++) to[i] = from[i];
  }

  const Where where;
  T *const first;
};

inline Words thread_of(int i, int threads) {
  return Words("It is the work of thread %d of block %d.", i % threads, i / threads);
}

// For blocks whose x runs along a row.
inline Words thread_of(int i, int width, dim3 block) {
  const int row = i / width, column = i % width;
  return Words("That is row %d, column %d: the work of thread (%u, %u) of block (%u, %u).", row,
               column, column % block.x, row % block.y, column / block.x, row / block.y);
}

inline Words last_launch(const Usage &usage) {
  if (!usage.is_known) return Words("%s", "");
  if (usage.launches == 0) return Words(" No kernel was launched.");
  const uint3 grid = usage.grid, block = usage.block;
  if (grid.y * block.y == 1) return Words(" The launch was <<<%u, %u>>>.", grid.x, block.x);
  return Words(" The launch had %u x %u blocks of %u x %u threads.", grid.x, grid.y, block.x,
               block.y);
}

// expected(i) is element i, and owner(i) says in Words which thread should write it.
template <typename T, typename Expected, typename Owner>
void expect(const char *name, const Array<T> &array, const Usage &usage, const Expected &expected,
            const Owner &owner) {
  T *answer = new T[array.n];
  array.read_into(answer);
  int wrong = 0, first = 0;
  double got = 0;
  for (int i = 0; i < array.n; i++) {
    if (answer[i] == expected(i) || ++wrong > 1) continue;
    first = i;
    got = answer[i];
  }
  delete[] answer;
  if (wrong == 0) return;
  fail("wrong-answer",
       Words("%s[%d] %s %.9g, but should be %.9g", name, first,
             got == array[first] ? "still holds its old value," : "is", got,
             static_cast<double>(expected(first))),
       Words("  %s\n  Wrong elements: %d of %d.%s", owner(first).text, wrong, array.n,
             last_launch(usage).text));
}

}  // namespace
