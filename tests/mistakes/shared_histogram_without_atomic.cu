// Threads of one warp add to the same shared bin with a plain +=. [data-race]
#include "arrays.h"

#define BINS 8

__global__ void histogram(const unsigned char *pixels, unsigned int *result) {
  __shared__ unsigned int bins[BINS];
  if (threadIdx.x < BINS) bins[threadIdx.x] = 0;
  __syncthreads();
  int bin = pixels[blockIdx.x * blockDim.x + threadIdx.x] % BINS;
#ifdef MENDED
  atomicAdd(&bins[bin], 1u);
#else
  bins[bin] += 1;  // here
#endif
  __syncthreads();
  if (threadIdx.x < BINS) atomicAdd(&result[threadIdx.x], bins[threadIdx.x]);
}

int main() {
  const int n = 2048;
  unsigned char *pixels = device_array<unsigned char>(n, counting);
  unsigned int *result = device_array<unsigned int>(BINS, zero);
  histogram<<<n / 32, 32>>>(pixels, result);
  int status = check_device(result, BINS, [=](int) { return n / BINS; });
  free_all({pixels, result});
  return status;
}
