// A step of the scan overwrites values that other threads have yet to read. [missing-barrier]
#include "arrays.h"

template <typename T>
__global__ void prefix_sum(T *values) {
  extern __shared__ T temp[];
  const int tid = threadIdx.x, n = blockDim.x;
  temp[tid] = values[tid];
  __syncthreads();
  for (int distance = 1; distance < n; distance *= 2) {
    T left = 0;
    if (tid >= distance) left = temp[tid - distance];  // here
#ifdef MENDED
    __syncthreads();
#endif
    temp[tid] += left;  // here
    __syncthreads();
  }
  values[tid] = temp[tid];
}

int main() {
  const int n = 512;
  int *values = device_array<int>(n, one);
  prefix_sum<int><<<1, n, n * sizeof(int)>>>(values);
  int status = check_device(values, n, [](int i) { return i + 1; });
  cudaFree(values);
  return status;
}
