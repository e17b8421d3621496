// Coalesce a slow kernel. One solution.

__global__ void blend(const float *a, const float *b, float *out, int width, int height) {
  // x runs along a row, so a warp's pixels are neighbours in memory.
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= height || column >= width) return;
  const int i = row * width + column;
  out[i] = (a[i] + b[i]) / 2;
}

// The width and the height are at least 1.
void blend_images(const float *d_a, const float *d_b, float *d_out, int width, int height) {
  const dim3 threads(32, 8);
  const int blocks_x = (width + 31) / 32;
  const int blocks_y = (height + 7) / 8;
  blend<<<dim3(blocks_x, blocks_y), threads>>>(d_a, d_b, d_out, width, height);
}
