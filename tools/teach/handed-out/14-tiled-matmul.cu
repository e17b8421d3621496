// A tiled matrix product.
//
// Element (row, column) of c = a * b is the sum, over k, of a(row, k) * b(k, column). Below, each
// thread loads a whole row of a and a whole column of b, and its neighbours load the same again.
// A block can share them instead. It walks along k in steps of 16. At each step, every thread loads
// one float of a and one of b into two 16 x 16 tiles in shared memory, and then takes its next 16
// products from the tiles.
//
// Task: rewrite the kernel in this way, so that it makes a sixteenth of the loads from global
// memory. n need not be a multiple of 16.
//
// Read: docs/course/matmul.md, on tiles.       Check your work: make learn

constexpr int kTile = 16;

__global__ void multiply(const float *a, const float *b, float *c, int n) {
  const int column = blockIdx.x * kTile + threadIdx.x;
  const int row = blockIdx.y * kTile + threadIdx.y;
  // TODO: the rest of this kernel is right, but slow.
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

// All three matrices are n by n.
void multiply_matrices(const float *d_a, const float *d_b, float *d_c, int n) {
  if (n == 0) return;
  const int tiles = (n + kTile - 1) / kTile;
  multiply<<<dim3(tiles, tiles), dim3(kTile, kTile)>>>(d_a, d_b, d_c, n);
}
