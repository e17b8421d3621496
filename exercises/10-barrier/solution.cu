// A barrier in shared memory. One solution.

constexpr int kThreads = 256;

__global__ void reverse(float *x, int n) {
  __shared__ float piece[kThreads];
  const int t = threadIdx.x;
  const int start = blockIdx.x * kThreads;
  const int length = min(kThreads, n - start);
  if (t < length) piece[t] = x[start + t];
  __syncthreads();  // Wait until another thread has written the opposite element.
  if (t < length) x[start + t] = piece[length - 1 - t];
}

void reverse_pieces(float *d_x, int n) {
  if (n == 0) return;
  reverse<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_x, n);
}
