// A block's sum. One solution.

constexpr int kThreads = 256;

__global__ void block_sum(const float *x, int n, float *sums) {
  __shared__ float part[kThreads];
  const int t = threadIdx.x;
  const int i = blockIdx.x * kThreads + t;
  part[t] = i < n ? x[i] : 0;  // A spare thread stores 0, which does not change the sum.
  __syncthreads();
  for (int half = kThreads / 2; half > 0; half /= 2) {
    if (t < half) part[t] += part[t + half];
    __syncthreads();  // The next round reads the sums that this round wrote.
  }
  if (t == 0) sums[blockIdx.x] = part[0];
}

void sum_blocks(const float *d_x, int n, float *d_sums) {
  if (n == 0) return;
  block_sum<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_x, n, d_sums);
}
