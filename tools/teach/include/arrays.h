// The arrays that a check hands to the learner's function, and what it fills them with.
//
//   const Array<float> x("d_x", n, random_float), y("d_y", n, leftover);      hand over x.data
#pragma once

#include "verdict.h"

namespace {

// Quarters, from 0.25 to 100. Their sums and products do not round, so any order gives one answer.
inline float random_float() { return static_cast<float>(1 + random() % 400) / 4; }
// What an output holds beforehand. No right answer is negative.
inline float leftover() { return -7777; }

enum class Where { kDevice, kHost, kPinned };

template <typename T>
class Result;

// The arrays that exist now form a list. They are local variables, so the newest is destroyed
// first.
struct AnyArray {
  explicit AnyArray(const char *its_name) : name(its_name), older(newest()) { newest() = this; }
  AnyArray(const AnyArray &) = delete;
  virtual ~AnyArray() { newest() = older; }
  virtual bool is_changed_input() const = 0;

  static const AnyArray *&newest() {
    static const AnyArray *array = nullptr;
    return array;
  }
  const char *const name;
  const AnyArray *const older;
};

template <typename T>
class Array : public AnyArray {
 public:
  // `its_name` is the name of the parameter that gets the array. Messages use it.
  template <typename Fill>
  Array(const char *its_name, int count, const Fill &fill, Where its_place = Where::kDevice)
      : AnyArray(its_name), n(count), where(its_place), first(new T[count]) {
    for (int i = 0; i < n; i++) first[i] = static_cast<T>(fill());
    if (where == Where::kHost) data = new T[n];
    if (where == Where::kPinned) CHECK(cudaMallocHost(&data, bytes()));
    if (where == Where::kDevice) CHECK(cudaMalloc(&data, bytes()));
    copy(data, first, cudaMemcpyHostToDevice);
    // A stream that does not wait for the default one must find the data there too.
    CHECK(cudaDeviceSynchronize());
#ifdef CUDA_KIT_CHECKED
    cuda_kit::give_array(data, bytes(), sizeof(T), name);
#endif
  }
  template <typename Fill>
  Array(int count, const Fill &fill, Where its_place = Where::kDevice)
      : Array(nullptr, count, fill, its_place) {}
  Array(const Array &) = delete;
  ~Array() override {
#ifdef CUDA_KIT_CHECKED
    cuda_kit::take_array_back(data);
#endif
    if (where == Where::kHost) delete[] data;
    if (where == Where::kPinned) cudaFreeHost(data);
    if (where == Where::kDevice) cudaFree(data);
    delete[] first;
  }

  // As it was filled, whatever the learner's code has done to `data` since.
  // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it cannot see that two arrays are as long
  T operator[](int i) const { return first[i]; }
  size_t bytes() const { return n * sizeof(T); }

  // An array with no name is the check's own, and an array that starts as leftover() is an output.
  bool is_changed_input() const override {
    if (name == nullptr || n == 0 || static_cast<float>(first[0]) == leftover()) return false;
    return !Result<T>(*this).equals([&](int i) { return first[i]; });
  }

  const int n;
  T *data = nullptr;

 private:
  friend class Result<T>;

  // The host's arrays are copied by hand, since cudaMemcpy would do a learner's waiting for them.
  void copy(T *to, const T *from, cudaMemcpyKind direction) const {
    if (where == Where::kDevice) CHECK(cudaMemcpy(to, from, bytes(), direction));
    for (int i = 0; i < n && where != Where::kDevice; i++) to[i] = from[i];
  }

  const Where where;
  T *const first;
};

// A copy on the host of what the learner's code has left in an array.
template <typename T>
class Result {
 public:
  explicit Result(const Array<T> &array) : n(array.n), values(new T[n]()) {
    array.copy(values, array.data, cudaMemcpyDeviceToHost);
  }
  Result(const Result &) = delete;
  ~Result() { delete[] values; }

  // NOLINTNEXTLINE(clang-analyzer-*): it cannot see that two arrays are as long
  T operator[](int i) const { return values[i]; }

  // Whether every element i is value(i). With it, a check can recognise a usual wrong answer.
  template <typename Value>
  bool equals(const Value &value) const {
    for (int i = 0; i < n; i++) {
      if (values[i] != value(i)) return false;
    }
    return true;
  }

 private:
  const int n;
  T *const values;
};

}  // namespace
