// cudaMemset is given elements, not bytes, so most sums start unwritten. [uninitialised-read]
#include "arrays.h"

__global__ void columnSums(const int *matrix, int *sums, int rows, int cols) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= cols) return;
  for (int row = 0; row < rows; row++) {
    sums[col] += matrix[row * cols + col];  // here
  }
}

int main() {
  const int rows = 10, cols = 200;
  int *d_matrix = device_array<int>(rows * cols, one);
  int *d_sums;
  must(cudaMalloc((void **)&d_sums, cols * sizeof(int)));
#ifdef MENDED
  must(cudaMemset(d_sums, 0, cols * sizeof(int)));
#else
  must(cudaMemset(d_sums, 0, cols));
#endif
  columnSums<<<2, 128>>>(d_matrix, d_sums, rows, cols);
  int status = check_device(d_sums, cols, [=](int) { return rows; });
  free_all({d_matrix, d_sums});
  return status;
}
