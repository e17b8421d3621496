// Rows of 30 floats are read as float4, but odd rows start off 16 bytes. [misaligned-address]
#include "arrays.h"

__global__ void sum_first_four(const float *table, int pitch, float *sums) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float4 v = *reinterpret_cast<const float4 *>(table + row * pitch);  // here
  sums[row] = v.x + v.y + v.z + v.w;
}

int main() {
  const int rows = 128, cols = 30;
#ifdef MENDED
  const int pitch = (cols + 3) / 4 * 4;
#else
  const int pitch = cols;
#endif
  float *table = device_array<float>(rows * pitch, [=](int i) { return i / pitch; });
  float *sums = device_array<float>(rows);
  sum_first_four<<<rows / 64, 64>>>(table, pitch, sums);
  int status = check_device(sums, rows, [](int row) { return 4 * row; });
  free_all({table, sums});
  return status;
}
