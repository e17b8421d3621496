// The next tile is loaded while other threads still use the last one. [missing-barrier]
#include "arrays.h"

#define TILE 16

// y = A x, with x staged through shared memory a tile at a time.
__global__ void matVec(const float *A, const float *x, float *y, int width) {
  __shared__ float xs[TILE];
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0.0f;
  for (int m = 0; m < width / TILE; ++m) {
    if (threadIdx.x < TILE) xs[threadIdx.x] = x[m * TILE + threadIdx.x];  // here
    __syncthreads();
    for (int k = 0; k < TILE; ++k) {
      sum += A[row * width + m * TILE + k] * xs[k];  // here
    }
#ifdef MENDED
    __syncthreads();
#endif
  }
  y[row] = sum;
}

int main() {
  const int height = 128, width = 64;
  float *A = device_array<float>(height * width, [=](int i) { return i / width; });
  float *x = device_array<float>(width, counting);
  float *y = device_array<float>(height);
  matVec<<<height / 64, 64>>>(A, x, y, width);
  int status = check_device(y, height, [=](int row) { return row * width * (width - 1) / 2; });
  free_all({A, x, y});
  return status;
}
