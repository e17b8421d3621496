// A stencil with a halo. One solution.

constexpr int kRadius = 8;
constexpr int kThreads = 128;

// The element at position i of the ring, for any i. In C, -1 % 5 is -1, and not 4.
__device__ int on_ring(int i, int n) { return (i % n + n) % n; }

__global__ void ring_sums(const float *in, int n, float *out) {
  constexpr int kCells = kThreads + 2 * kRadius;
  __shared__ float tile[kCells];
  const int start = blockIdx.x * kThreads;
  // There are more cells than threads, so some threads load two cells. Threads past the end of the
  // array load too, because the halo of the last element lies in their cells.
  for (int cell = threadIdx.x; cell < kCells; cell += kThreads) {
    tile[cell] = in[on_ring(start + cell - kRadius, n)];
  }
  __syncthreads();  // each thread reads cells that other threads loaded

  const int i = start + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int k = -kRadius; k <= kRadius; k++) sum += tile[kRadius + threadIdx.x + k];
  out[i] = sum;
}

void sum_neighbours(const float *d_in, int n, float *d_out) {
  if (n == 0) return;
  ring_sums<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_in, n, d_out);
}
