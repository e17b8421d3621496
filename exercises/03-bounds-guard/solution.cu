// The bounds guard. One solution.

__global__ void saxpy(float a, const float *x, float *y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // The last block can have more threads than elements. Its spare threads do nothing.
  if (i < n) y[i] = a * x[i] + y[i];
}

void saxpy_all(float a, const float *d_x, float *d_y, int n) {
  if (n == 0) return;  // A launch of 0 blocks would be an error.
  const int threads = 256;
  const int blocks = (n + threads - 1) / threads;  // n / threads, rounded up
  saxpy<<<blocks, threads>>>(a, d_x, d_y, n);
}
