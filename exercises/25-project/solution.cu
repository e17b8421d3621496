// A project: equalise an image. One solution.

constexpr int kLevels = 256;

// Step 1: a histogram. A block has one thread for each level, and counts in its own bins first.
__global__ void count_levels(const unsigned char *in, int n, int *counts) {
  __shared__ int own[kLevels];
  own[threadIdx.x] = 0;
  __syncthreads();  // every bin is clear
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = first; i < n; i += gridDim.x * blockDim.x) atomicAdd(&own[in[i]], 1);
  __syncthreads();  // every pixel of this block is counted
  atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

// Step 2: one block scans the counts, and makes a table of the new level for each old level.
__global__ void make_table(const int *counts, int n, unsigned char *table) {
  __shared__ int sums[kLevels];
  __shared__ int darkest;
  const int level = threadIdx.x;
  const int count = counts[level];
  int up_to = count;
  for (int distance = 1; distance < kLevels; distance *= 2) {
    sums[level] = up_to;
    __syncthreads();  // each thread reads what another thread has just written
    if (level >= distance) up_to += sums[level - distance];
    __syncthreads();  // no thread may write its next sum while another still reads this one
  }
  // Exactly one level has pixels of its own and no pixels below it.
  if (count > 0 && up_to == count) darkest = count;
  __syncthreads();         // every thread reads what that level's thread wrote
  if (count == 0) return;  // no pixel will look up this level
  // The product is a long long, so that it does not overflow in a large image.
  table[level] = darkest == n ? level : 255LL * (up_to - darkest) / (n - darkest);
}

// Step 3: each pixel looks up its new level.
__global__ void apply_table(const unsigned char *in, int n, const unsigned char *table,
                            unsigned char *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = table[in[i]];
}

void equalise(const unsigned char *d_in, int n, unsigned char *d_out) {
  if (n == 0) return;
  int *d_counts;
  unsigned char *d_table;
  cudaMalloc(&d_counts, kLevels * sizeof(int));
  cudaMalloc(&d_table, kLevels);
  cudaMemset(d_counts, 0, kLevels * sizeof(int));
  // Each kernel starts only when the kernel before it has ended, so the host need not wait.
  count_levels<<<16, kLevels>>>(d_in, n, d_counts);
  make_table<<<1, kLevels>>>(d_counts, n, d_table);
  apply_table<<<(n + 255) / 256, 256>>>(d_in, n, d_table, d_out);
  cudaFree(d_counts);
  cudaFree(d_table);
}
