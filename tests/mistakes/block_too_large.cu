// A block of 64 by 64 threads is too large, and nobody asks why. [invalid-launch-configuration]
#include "arrays.h"

__global__ void matrixAdd(const int *A, int *B, int n) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < n && col < n) B[row * n + col] += A[row * n + col];
}

int main() {
  const int n = 64;
  int *A = device_array<int>(n * n, counting), *B = device_array<int>(n * n, one);
#ifdef MENDED
  dim3 threads(16, 16);
#else
  dim3 threads(n, n);
#endif
  dim3 blocks(n / threads.x, n / threads.y);
  matrixAdd<<<blocks, threads>>>(A, B, n);  // here
  cudaDeviceSynchronize();
  int status = check_device(B, n * n, [](int i) { return i + 1; });
  free_all({A, B});
  return status;
}
