// Remove a bank conflict. One solution.

constexpr int kTile = 32;
// With one spare float in each row, a column's floats fall into 32 different banks.
constexpr int kRow = kTile + 1;

__global__ void transpose(const float *in, float *out, int n) {
  __shared__ float tile[kTile * kRow];
  const int x = threadIdx.x, y = threadIdx.y;
  const int left = blockIdx.x * kTile, top = blockIdx.y * kTile;

  if (top + y < n && left + x < n) tile[y * kRow + x] = in[(top + y) * n + left + x];
  __syncthreads();
  if (left + y < n && top + x < n) out[(left + y) * n + top + x] = tile[x * kRow + y];
}

// Both matrices are n by n.
void transpose_matrix(const float *d_in, float *d_out, int n) {
  if (n == 0) return;
  const int tiles = (n + kTile - 1) / kTile;
  transpose<<<dim3(tiles, tiles), dim3(kTile, kTile)>>>(d_in, d_out, n);
}
