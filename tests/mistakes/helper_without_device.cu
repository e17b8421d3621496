// The kernel calls a helper that is not marked __device__. [host-function-in-kernel]
#include "arrays.h"

#ifdef MENDED
__host__ __device__ int clamp_to_byte(int value) {
#else
int clamp_to_byte(int value) {
#endif
  return value > 255 ? 255 : value;
}

__global__ void brighten(int *pixels, int amount) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  pixels[i] = clamp_to_byte(pixels[i] + amount);  // here
}

int main() {
  const int n = 1024;
  int *pixels = device_array<int>(n, [](int i) { return i % 256; });
  brighten<<<n / 256, 256>>>(pixels, 40);
  int status = check_device(pixels, n, [](int i) { return clamp_to_byte(i % 256 + 40); });
  cudaFree(pixels);
  return status;
}
