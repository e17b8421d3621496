// A tiled matrix product. One solution.

constexpr int kTile = 16;

__global__ void multiply(const float *a, const float *b, float *c, int n) {
  const int column = blockIdx.x * kTile + threadIdx.x;
  const int row = blockIdx.y * kTile + threadIdx.y;
  const int x = threadIdx.x, y = threadIdx.y;
  __shared__ float a_tile[kTile][kTile];
  __shared__ float b_tile[kTile][kTile];
  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    // A thread with no element of c still loads for the others. Past the edge, it stores 0.
    a_tile[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    b_tile[y][x] = start + y < n && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();  // Wait until both tiles are full.
    for (int k = 0; k < kTile; k++) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();  // Wait until every thread has finished with the tiles.
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

// All three matrices are n by n.
void multiply_matrices(const float *d_a, const float *d_b, float *d_c, int n) {
  if (n == 0) return;
  const int tiles = (n + kTile - 1) / kTile;
  multiply<<<dim3(tiles, tiles), dim3(kTile, kTile)>>>(d_a, d_b, d_c, n);
}
