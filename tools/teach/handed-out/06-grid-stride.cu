// A grid-stride loop.
//
// A grid need not have a thread for each element. Each thread can start at its global index, and
// hop on by the number of threads in the whole grid. gridDim.x is the number of blocks. With 2
// blocks of 2 threads:
//
//   element        0  1  2  3  4  5  6  7  8  9
//   global index   0  1  2  3  0  1  2  3  0  1
//
// Task: write a kernel that multiplies every x[i] by `factor` in this way, so that it is right for
// any grid. Launch it from scale_all, with exactly the grid that you are given.
//
// Read: docs/course/vector_add.md.       Check your work: make learn

// TODO: the kernel goes here.

// n may be 0, and may be far more or far less than blocks * threads.
void scale_all(float *d_x, int n, float factor, int blocks, int threads) {
  // TODO: launch it.
}
