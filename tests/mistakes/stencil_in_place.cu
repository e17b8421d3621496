// The stencil writes into the array that the neighbouring blocks still read. [data-race]
#include "arrays.h"

// One block for each row: a cell becomes the mean of the cells above and below it.
__global__ void smooth(const float *before, float *after, int rows, int cols) {
  int r = blockIdx.x, i = r * cols + threadIdx.x;
  if (r == 0 || r == rows - 1) return;
  float mean = 0.5f * (before[i - cols] + before[i + cols]);  // here
  after[i] = mean;                                            // here
}

int main() {
  const int rows = 32, cols = 64;
  auto stripes = [=](int i) { return i / cols % 2; };
  float *plate = device_array<float>(rows * cols, stripes);
#ifdef MENDED
  float *next = device_array<float>(rows * cols, stripes);
#else
  float *next = plate;
#endif
  smooth<<<rows, cols>>>(plate, next, rows, cols);
  int status = check_device(next + cols, (rows - 2) * cols, stripes);
  if (next != plate) cudaFree(next);
  cudaFree(plate);
  return status;
}
