// A block reads what its thread 0 writes to global memory, without waiting. [missing-barrier]
#include "arrays.h"

// One block for each row: subtract the row's largest value from all of it.
__global__ void subtract_max(const float *in, float *row_max, float *out, int cols) {
  const float *row = in + blockIdx.x * cols;
  if (threadIdx.x == 0) {
    float best = row[0];
    for (int c = 1; c < cols; c++) best = fmaxf(best, row[c]);
    row_max[blockIdx.x] = best;  // here
  }
#ifdef MENDED
  __syncthreads();
#endif
  out[blockIdx.x * cols + threadIdx.x] = row[threadIdx.x] - row_max[blockIdx.x];  // here
}

int main() {
  const int rows = 16, cols = 128;
  float *in = device_array<float>(rows * cols, counting);
  float *row_max = device_array<float>(rows, zero);
  float *out = device_array<float>(rows * cols);
  subtract_max<<<rows, cols>>>(in, row_max, out, cols);
  int status = check_device(out, rows * cols, [=](int i) { return i % cols - (cols - 1); });
  free_all({in, row_max, out});
  return status;
}
