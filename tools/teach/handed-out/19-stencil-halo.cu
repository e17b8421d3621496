// A stencil with a halo. The task is in task.md, beside this file. Check your work: make learn

constexpr int kRadius = 8;
constexpr int kThreads = 128;

// The element at position i of the ring, for any i. In C, -1 % 5 is -1, and not 4.
__device__ int on_ring(int i, int n) { return (i % n + n) % n; }

__global__ void ring_sums(const float *in, int n, float *out) {
  // TODO: this is right, but it loads every value 17 times.
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int k = -kRadius; k <= kRadius; k++) sum += in[on_ring(i + k, n)];
  out[i] = sum;
}

void sum_neighbours(const float *d_in, int n, float *d_out) {
  if (n == 0) return;
  ring_sums<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_in, n, d_out);
}
