// Find the bug.
//
// This code shrinks an image to half its width and half its height. Each new pixel is the mean of
// a square of four old ones, and an odd last row or column is dropped. Its author tried it on a
// picture of 64 x 64, and it worked.
//
// Task: find what is wrong, and mend it. Type make learn before you change anything: which sizes
// pass, and which does not? A kernel can call printf, so you can ask one thread what it reads.
//
// Read: docs/exercises.md, on what the check does.       Check your work: make learn

#include <stdio.h>

__global__ void shrink(const float *in, float *out, int out_width, int out_height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= out_width || row >= out_height) return;
  const int top = (2 * row) * (2 * out_width) + 2 * column;
  const int bottom = top + 2 * out_width;
  out[row * out_width + column] = (in[top] + in[top + 1] + in[bottom] + in[bottom + 1]) / 4;
}

// d_in is `width` by `height`, and each is at least 2.
void shrink_image(const float *d_in, float *d_out, int width, int height) {
  const int out_width = width / 2, out_height = height / 2;
  const dim3 threads(16, 16);
  const dim3 blocks((out_width + 15) / 16, (out_height + 15) / 16);
  shrink<<<blocks, threads>>>(d_in, d_out, out_width, out_height);
}
