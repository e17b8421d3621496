// A scan across blocks. The task is in task.md, beside this file. Check your work: make learn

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

__global__ void fill_tiles(const int *in, int n, int *out) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const int value = scan_block(i < n ? in[i] : 0);
  if (i < n) out[i] = value;
}

void fill_gaps(const int *d_in, int n, int *d_out) {
  if (n == 0) return;
  const int tiles = (n + kThreads - 1) / kThreads;
  // TODO: a gap at the start of a tile stays 0.
  fill_tiles<<<tiles, kThreads>>>(d_in, n, d_out);
}
