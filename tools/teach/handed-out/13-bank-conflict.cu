// Remove a bank conflict.
//
// Shared memory has 32 banks, and float number i is in bank i % 32. In one pass each bank can give
// one float. If threads of a warp want different floats from the same bank, they take turns.
//
// Task: this kernel transposes a matrix. It turns a tile of it in shared memory, so that both its
// loads and its stores of global memory are coalesced. But one of its lines takes 32 passes. Change
// how the tile is laid out, so that each takes 1.
//
// Read: docs/course/transpose.md.       Check your work: make learn

constexpr int kTile = 32;

__global__ void transpose(const float *in, float *out, int n) {
  __shared__ float tile[kTile * kTile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int left = blockIdx.x * kTile, top = blockIdx.y * kTile;

  if (top + y < n && left + x < n) tile[y * kTile + x] = in[(top + y) * n + left + x];
  __syncthreads();
  if (left + y < n && top + x < n) out[(left + y) * n + top + x] = tile[x * kTile + y];
}

// Both matrices are n by n.
void transpose_matrix(const float *d_in, float *d_out, int n) {
  if (n == 0) return;
  const int tiles = (n + kTile - 1) / kTile;
  transpose<<<dim3(tiles, tiles), dim3(kTile, kTile)>>>(d_in, d_out, n);
}
