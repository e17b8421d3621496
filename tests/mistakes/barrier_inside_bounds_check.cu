// The barrier is inside the bounds check, which part of the last block fails. [divergent-barrier]
#include "arrays.h"

__global__ void swap_pairs(float *v, int n) {
  __shared__ float cache[128];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    cache[threadIdx.x] = v[i];
#ifdef MENDED
  }
  __syncthreads();
  if (i < n) {
#else
    __syncthreads();  // here
#endif
    v[i] = cache[threadIdx.x ^ 1];
  }
}

int main() {
  const int n = 1600;
  float *v = device_array<float>(n, counting);
  swap_pairs<<<(n + 127) / 128, 128>>>(v, n);
  int status = check_device(v, n, [](int i) { return i ^ 1; });
  cudaFree(v);
  return status;
}
