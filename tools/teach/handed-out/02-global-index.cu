// The global index.
//
// A block holds at most 1024 threads, so a long array takes many blocks: a grid. threadIdx.x starts
// again at 0 in each of them. A thread also knows its block's number, blockIdx.x, and how many
// threads a block has, blockDim.x. From these three it works out which element is its own:
//
//   element       0  1  2  3    4  5  6  7    8  9 10 11
//   threadIdx.x   0  1  2  3    0  1  2  3    0  1  2  3
//   blockIdx.x    0             1             2
//
// Task: write a kernel in which each thread sets one c[i] to a[i] + b[i]. Launch it from add_all.
//
// Read: docs/course/first-kernels.md, on add_cuda.       Check your work: make learn

// TODO: the kernel goes here.

// Use blocks of `threads` threads. Here n is always a multiple of that.
void add_all(const float *d_a, const float *d_b, float *d_c, int n, int threads) {
  // TODO: work out the number of blocks, and launch.
}
