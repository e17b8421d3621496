// The last block sums shared elements that no thread has written. [uninitialised-read]
#include "arrays.h"

constexpr int kThreads = 128;

__global__ void dot(const float *a, const float *b, float *result, int n) {
  __shared__ float products[kThreads];
  int i = threadIdx.x + blockIdx.x * kThreads;
#ifdef MENDED
  products[threadIdx.x] = 0.0f;
#endif
  if (i < n) products[threadIdx.x] = a[i] * b[i];
  __syncthreads();
  if (threadIdx.x == 0) {
    float sum = 0.0f;
    for (int k = 0; k < kThreads; k++) sum += products[k];  // here
    atomicAdd(result, sum);
  }
}

int main() {
  const int n = 1000;
  float *a = device_array<float>(n, counting), *b = device_array<float>(n, one);
  float *result = device_array<float>(1, zero);
  dot<<<(n + kThreads - 1) / kThreads, kThreads>>>(a, b, result, n);
  int status = check_device(result, 1, [=](int) { return n * (n - 1) / 2; });
  free_all({a, b, result});
  return status;
}
