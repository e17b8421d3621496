// The host reads the result through the device's pointer, with no copy. [device-pointer-on-host]
#include "arrays.h"

__global__ void findMax(const int *values, int *largest) {
  atomicMax(largest, values[blockIdx.x * blockDim.x + threadIdx.x]);
}

int main() {
  const int n = 2048;
  int *d_values = device_array<int>(n, counting);
  int *d_largest = device_array<int>(1, zero);
  findMax<<<n / 256, 256>>>(d_values, d_largest);
  must(cudaDeviceSynchronize());
  int largest = 0;
#ifdef MENDED
  must(cudaMemcpy(&largest, d_largest, sizeof(int), cudaMemcpyDeviceToHost));
#else
  largest = *d_largest;  // here
#endif
  free_all({d_values, d_largest});
  return verdict(largest == n - 1);
}
