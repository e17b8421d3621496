// Helpers for the corpus. No mistake stands in this file.
#ifndef ARRAYS_H_
#define ARRAYS_H_

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

// Stops the program if a CUDA call failed.
inline void must(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::printf("CUDA error: %s\n", cudaGetErrorString(error));
  std::exit(1);
}

// Some formulas.
inline int zero(int) { return 0; }
inline int one(int) { return 1; }
inline int counting(int i) { return i; }

// A device array of n elements that nothing has written.
template <typename T>
T *device_array(int n) {
  T *array = nullptr;
  must(cudaMalloc(&array, n * sizeof(T)));
  return array;
}

// A device array whose element i is formula(i).
template <typename T, typename Formula>
T *device_array(int n, Formula formula) {
  std::vector<T> host(n);
  for (int i = 0; i < n; i++) host[i] = static_cast<T>(formula(i));
  T *array = device_array<T>(n);
  must(cudaMemcpy(array, host.data(), n * sizeof(T), cudaMemcpyHostToDevice));
  return array;
}

// Says whether the answer is right, and returns the program's exit status.
inline int verdict(bool right) {
  std::puts(right ? "right" : "wrong");
  return right ? 0 : 1;
}

// Checks that element i of a host array is formula(i). Every answer in the corpus is exact.
template <typename T, typename Formula>
int check_host(const T *array, int n, Formula formula) {
  int wrong = 0;
  for (int i = 0; i < n; i++) wrong += array[i] != static_cast<T>(formula(i));
  return verdict(wrong == 0);
}

// The same for a device array, which it copies back on the default stream.
template <typename T, typename Formula>
int check_device(const T *array, int n, Formula formula) {
  std::vector<T> host(n);
  must(cudaMemcpy(host.data(), array, n * sizeof(T), cudaMemcpyDeviceToHost));
  return check_host(host.data(), n, formula);
}

// Frees each of the device arrays.
inline void free_all(const std::vector<void *> &arrays) {
  for (void *array : arrays) must(cudaFree(array));
}

#endif  // ARRAYS_H_
