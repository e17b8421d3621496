// A block's sum.
//
// One thread would take 255 steps to add 256 numbers. A block takes 8, as a tree in shared memory:
// the lower half of the threads each add one number from the upper half, then half of those do the
// same, and so on, until one number is left. With 8 numbers:
//
//   3 1 4 1 5 9 2 6   ->   8 10 6 7   ->   14 17   ->   31
//
// Task: each block sums its own 256 elements of x in this way, and one of its threads writes the
// result to sums[blockIdx.x]. The last block may have fewer. Use no atomics.
//
// Read: docs/course/reduce.md, on shared memory.       Check your work: make learn

constexpr int kThreads = 256;

__global__ void block_sum(const float *x, int n, float *sums) {
  // TODO
}

void sum_blocks(const float *d_x, int n, float *d_sums) {
  if (n == 0) return;
  block_sum<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_x, n, d_sums);
}
