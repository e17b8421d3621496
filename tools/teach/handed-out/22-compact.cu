// Stream compaction. The task is in task.md, beside this file. Check your work: make learn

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

int find_runs(const int *d_in, int n, int *d_values, int *d_starts) {
  // TODO
  return 0;
}
