// A histogram.
//
// A histogram counts how often each value occurs. Below, every byte costs an atomic in global
// memory, where all the threads of the grid queue for the same few bins. Atomics in shared memory
// are far cheaper. So let each block count in bins of its own, and add those to the real ones once.
//
// Task: rewrite the kernel in this way. A block has as many threads as there are bins. Shared
// memory starts with leftovers.
//
// Read: docs/course/histogram.md.       Check your work: make learn

constexpr int kBins = 256;

__global__ void histogram(const unsigned char *bytes, int n, int *bins) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = gridDim.x * blockDim.x;
  // TODO: this is right, but slow.
  for (int i = first; i < n; i += stride) atomicAdd(&bins[bytes[i]], 1);
}

void count_bytes(const unsigned char *d_bytes, int n, int *d_bins) {
  cudaMemset(d_bins, 0, kBins * sizeof(int));
  histogram<<<8, kBins>>>(d_bytes, n, d_bins);
}
