// The global index. One solution.

__global__ void add(const float *a, const float *b, float *c) {
  // There are blockIdx.x blocks before this block, and each covers blockDim.x elements.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  c[i] = a[i] + b[i];
}

// Use blocks of `threads` threads. Here n is always a multiple of `threads`.
void add_all(const float *d_a, const float *d_b, float *d_c, int n, int threads) {
  const int blocks = n / threads;
  add<<<blocks, threads>>>(d_a, d_b, d_c);
}
