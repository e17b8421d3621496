// Every thread adds to one global counter with a plain ++. [data-race]
#include "arrays.h"

__device__ int evens = 0;

__global__ void countEvens(const int *numbers, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    if (numbers[i] % 2 != 0) continue;
#ifdef MENDED
    atomicAdd(&evens, 1);
#else
    evens++;  // here
#endif
  }
}

int main() {
  const int n = 3000;
  int *numbers = device_array<int>(n, counting);
  countEvens<<<4, 128>>>(numbers, n);
  int count = 0;
  must(cudaMemcpyFromSymbol(&count, evens, sizeof(count)));
  cudaFree(numbers);
  return verdict(count == n / 2);
}
