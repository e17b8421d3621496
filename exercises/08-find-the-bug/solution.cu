// Find the bug. One solution.

#include <stdio.h>

// A row of `in` has in_width pixels. If in_width is odd, it differs from 2 * out_width.
__global__ void shrink(const float *in, float *out, int in_width, int out_width, int out_height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= out_width || row >= out_height) return;
  const int top = (2 * row) * in_width + 2 * column;
  const int bottom = top + in_width;
  out[row * out_width + column] = (in[top] + in[top + 1] + in[bottom] + in[bottom + 1]) / 4;
}

// d_in is `width` by `height`, and each is at least 2.
void shrink_image(const float *d_in, float *d_out, int width, int height) {
  const int out_width = width / 2, out_height = height / 2;
  const dim3 threads(16, 16);
  const dim3 blocks((out_width + 15) / 16, (out_height + 15) / 16);
  shrink<<<blocks, threads>>>(d_in, d_out, width, out_width, out_height);
}
