// The grid is taller than the image, and only the column is checked. [illegal-address]
#include "arrays.h"

__global__ void fill_gradient(int *image, int2 size) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= size.x) return;
#ifdef MENDED
  if (y >= size.y) return;
#endif
  image[y * size.x + x] = x + y;  // here
}

int main() {
  const int width = 50, height = 30;
  int *image = device_array<int>(width * height);
  dim3 block(16, 16);
  dim3 grid((width + 15) / 16, (height + 15) / 16);
  fill_gradient<<<grid, block>>>(image, make_int2(width, height));
  int status = check_device(image, width * height, [=](int i) { return i % width + i / width; });
  cudaFree(image);
  return status;
}
