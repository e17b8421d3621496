// A histogram. One solution.

constexpr int kBins = 256;

__global__ void histogram(const unsigned char *bytes, int n, int *bins) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = gridDim.x * blockDim.x;
  __shared__ int own_bins[kBins];
  own_bins[threadIdx.x] = 0;
  __syncthreads();  // Wait until every bin is 0.
  for (int i = first; i < n; i += stride) atomicAdd(&own_bins[bytes[i]], 1);
  __syncthreads();  // Wait until every byte is counted.
  // All the blocks add to the same global bins, so this addition must be atomic too.
  atomicAdd(&bins[threadIdx.x], own_bins[threadIdx.x]);
}

void count_bytes(const unsigned char *d_bytes, int n, int *d_bins) {
  cudaMemset(d_bins, 0, kBins * sizeof(int));
  histogram<<<8, kBins>>>(d_bytes, n, d_bins);
}
