// A 2-D grid. One solution.

__global__ void mirror(const float *in, float *out, int width, int height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column < width && row < height) {
    out[row * width + column] = in[row * width + (width - 1 - column)];
  }
}

// The width and the height are at least 1.
void mirror_image(const float *d_in, float *d_out, int width, int height) {
  const dim3 threads(16, 16);
  const dim3 blocks((width + 15) / 16, (height + 15) / 16);
  mirror<<<blocks, threads>>>(d_in, d_out, width, height);
}
