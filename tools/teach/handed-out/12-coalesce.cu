// Coalesce a slow kernel.
//
// A GPU runs threads in warps of 32, whose threadIdx.x count up, and fetches memory in sectors of
// 32 bytes. If a warp loads 32 neighbouring floats, that costs 4 sectors: the load is "coalesced".
// If the floats lie far apart, it costs 32, and most of each is thrown away.
//
// Task: this code blends two images. Its answer is right, but it moves eight times the memory that
// it needs. Change which thread takes which pixel, so that every load and store is coalesced.
//
// Read: docs/course/transpose.md, and docs/profile.md.       Check your work: make learn

__global__ void blend(const float *a, const float *b, float *out, int width, int height) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= height || column >= width) return;
  const int i = row * width + column;
  out[i] = (a[i] + b[i]) / 2;
}

// The width and the height are at least 1.
void blend_images(const float *d_a, const float *d_b, float *d_out, int width, int height) {
  const dim3 threads(32, 8);
  const int blocks_x = (height + 31) / 32;
  const int blocks_y = (width + 7) / 8;
  blend<<<dim3(blocks_x, blocks_y), threads>>>(d_a, d_b, d_out, width, height);
}
