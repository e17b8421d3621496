// A scan across blocks. One solution.

constexpr int kThreads = 128;

// Joins two neighbouring parts of the array: the later reading wins, unless it is missing.
__device__ int latest(int earlier, int later) { return later != 0 ? later : earlier; }

// A scan in one block, with `latest` in place of an addition. Thread t gets the last reading among
// the values of threads 0 to t, or 0. Every thread of the block must make the call.
__device__ int scan_block(int value) {
  __shared__ int values[kThreads];
  const int t = threadIdx.x;
  for (int distance = 1; distance < kThreads; distance *= 2) {
    values[t] = value;
    __syncthreads();  // each thread reads what another thread has just written
    if (t >= distance) value = latest(values[t - distance], value);
    __syncthreads();  // no thread may write its next value while another still reads this one
  }
  return value;
}

// Each block fills its own tile, and notes the tile's last reading, or 0 if the tile has none.
__global__ void fill_tiles(const int *in, int n, int *out, int *lasts) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const int value = scan_block(i < n ? in[i] : 0);
  if (i < n) out[i] = value;
  if (threadIdx.x == kThreads - 1) lasts[blockIdx.x] = value;
}

// By now, lasts[t] is the last reading in all the tiles from 0 to t.
__global__ void carry_into_tiles(const int *lasts, int n, int *out) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (blockIdx.x > 0 && i < n) out[i] = latest(lasts[blockIdx.x - 1], out[i]);
}

// d_in and d_out may be the same array.
void fill_gaps(const int *d_in, int n, int *d_out) {
  if (n == 0) return;
  const int tiles = (n + kThreads - 1) / kThreads;
  int *d_lasts;
  cudaMalloc(&d_lasts, tiles * sizeof(int));
  fill_tiles<<<tiles, kThreads>>>(d_in, n, d_out, d_lasts);
  if (tiles > 1) {
    // A tile with no reading is a gap in d_lasts. That is the same problem, 128 times smaller.
    fill_gaps(d_lasts, tiles, d_lasts);
    carry_into_tiles<<<tiles, kThreads>>>(d_lasts, n, d_out);
  }
  cudaFree(d_lasts);
}
