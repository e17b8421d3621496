// A grid-stride loop. One solution.

__global__ void scale(float *x, int n, float factor) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = gridDim.x * blockDim.x;  // the number of threads in the whole grid
  for (int i = first; i < n; i += stride) x[i] *= factor;
}

// n may be 0, and may be far more or far less than blocks * threads.
void scale_all(float *d_x, int n, float factor, int blocks, int threads) {
  scale<<<blocks, threads>>>(d_x, n, factor);
}
