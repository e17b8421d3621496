// __syncthreads is expected to wait for the other blocks too. [data-race]
#include "arrays.h"

__device__ void add_up(const int *partial, int count, int *total) {
  int sum = 0;
  for (int b = 0; b < count; b++) sum += partial[b];  // here
  *total = sum;
}

__global__ void sum_blocks(const int *in, int *partial, int count, int *total) {
  int sum = __syncthreads_count(in[blockIdx.x * blockDim.x + threadIdx.x] > 0);
  if (threadIdx.x == 0) partial[blockIdx.x] = sum;  // here
  __syncthreads();
  if (total && blockIdx.x == 0 && threadIdx.x == 0) add_up(partial, count, total);
}

__global__ void finish(const int *partial, int count, int *total) { add_up(partial, count, total); }

int main() {
  const int blocks = 16, threads = 128;
  int *in = device_array<int>(blocks * threads, counting);
  int *partial = device_array<int>(blocks, zero), *total = device_array<int>(1);
#ifdef MENDED
  sum_blocks<<<blocks, threads>>>(in, partial, blocks, nullptr);
  finish<<<1, 1>>>(partial, blocks, total);
#else
  sum_blocks<<<blocks, threads>>>(in, partial, blocks, total);
#endif
  int status = check_device(total, 1, [=](int) { return blocks * threads - 1; });
  free_all({in, partial, total});
  return status;
}
