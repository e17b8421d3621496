// The bounds guard.
//
// Threads come in whole blocks, but n can be any number. So round the count of blocks up. The last
// block then has spare threads, which must touch nothing: what lies past an array is not yours.
//
// Task: write a kernel in which each thread sets one y[i] to a * x[i] + y[i]. Launch it from
// saxpy_all, in blocks of 256 threads. A launch of 0 blocks is an error, so if n is 0, make none.
//
// Read: docs/course/first-kernels.md, on add_cuda.       Check your work: make learn

// TODO: the kernel goes here.

void saxpy_all(float a, const float *d_x, float *d_y, int n) {
  // TODO: work out the number of blocks, and launch.
}
