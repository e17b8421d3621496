// A block says that it is done with no fence after writing its result. [data-race]
#include "arrays.h"

__device__ unsigned int blocksDone = 0;

// Each block sums a chunk, and the last one to finish adds up the chunks.
__global__ void sumAll(const int *in, int chunk, volatile int *partial, int *total) {
  if (threadIdx.x != 0) return;
  int sum = 0;
  for (int k = 0; k < chunk; k++) sum += in[blockIdx.x * chunk + k];
  partial[blockIdx.x] = sum;  // here
#ifdef MENDED
  __threadfence();
#endif
  if (atomicAdd(&blocksDone, 1u) == gridDim.x - 1) {
    __threadfence();
    int all = 0;
    for (unsigned int b = 0; b < gridDim.x; b++) all += partial[b];  // here
    *total = all;
  }
}

int main() {
  const int blocks = 16, chunk = 128;
  int *in = device_array<int>(blocks * chunk, one);
  int *partial = device_array<int>(blocks, zero), *total = device_array<int>(1);
  sumAll<<<blocks, 32>>>(in, chunk, partial, total);
  int status = check_device(total, 1, [=](int) { return blocks * chunk; });
  free_all({in, partial, total});
  return status;
}
