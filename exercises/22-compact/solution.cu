// Stream compaction. One solution.

constexpr int kThreads = 256;

// One block walks along the array. That is short to write, and fast enough for a small array.
__global__ void scan_in_place(int *x, int n) {
  __shared__ int sums[kThreads];
  const int t = threadIdx.x;
  int carry = 0;
  for (int start = 0; start < n; start += kThreads) {
    sums[t] = start + t < n ? x[start + t] : 0;
    __syncthreads();  // each thread reads what another thread has just written
    for (int distance = 1; distance < kThreads; distance *= 2) {
      const int earlier = t >= distance ? sums[t - distance] : 0;
      __syncthreads();  // every thread has read the old sums
      sums[t] += earlier;
      __syncthreads();  // every thread has written its new sum
    }
    if (start + t < n) x[start + t] = carry + sums[t];
    carry += sums[kThreads - 1];
    __syncthreads();  // every thread has read the last sum
  }
}

// An inclusive scan: replaces each d_x[i] with the sum of d_x[0] to d_x[i].
void running_totals(int *d_x, int n) { scan_in_place<<<1, kThreads>>>(d_x, n); }

__device__ bool starts_run(const int *in, int i) { return i == 0 || in[i] != in[i - 1]; }

__global__ void mark(const int *in, int n, int *marks) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) marks[i] = starts_run(in, i) ? 1 : 0;
}

// counts[i] is the number of runs that start at elements 0 to i.
__global__ void scatter(const int *in, int n, const int *counts, int *values, int *starts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n || !starts_run(in, i)) return;
  const int place = counts[i] - 1;  // the count includes this run itself
  values[place] = in[i];
  starts[place] = i;
}

int find_runs(const int *d_in, int n, int *d_values, int *d_starts) {
  if (n == 0) return 0;
  const int blocks = (n + kThreads - 1) / kThreads;
  int *d_counts;
  cudaMalloc(&d_counts, n * sizeof(int));
  mark<<<blocks, kThreads>>>(d_in, n, d_counts);
  running_totals(d_counts, n);
  scatter<<<blocks, kThreads>>>(d_in, n, d_counts, d_values, d_starts);
  // The last running total counts all the runs.
  int runs = 0;
  cudaMemcpy(&runs, d_counts + n - 1, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_counts);
  return runs;
}
