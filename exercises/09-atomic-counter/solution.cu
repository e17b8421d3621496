// An atomic counter. One solution.

__global__ void tally(const float *x, int n, float limit, int *count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] > limit) atomicAdd(count, 1);
}

void count_above(const float *d_x, int n, float limit, int *d_count) {
  // Clear the count before the launch. If a thread cleared it, another block could add first.
  cudaMemset(d_count, 0, sizeof(int));
  if (n == 0) return;
  tally<<<(n + 255) / 256, 256>>>(d_x, n, limit, d_count);
}
