// A barrier in shared memory.
//
// An array that a kernel declares __shared__ is a fast scratch pad, one for each block, which all
// of that block's threads can use. But they do not run in step, so one may read before another has
// written. __syncthreads() is a barrier: each thread of the block waits there until all have come.
// So keep it outside any `if` that only some of them enter.
//
// Task: each block reverses its own piece of x, in place. Every thread copies one element into a
// shared array; then it writes the opposite one to the place that it read. The last piece may be
// short: with n = 259, the pieces are elements 0 to 255, and 256 to 258.
//
// Read: docs/course/reduce.md, and sum_shared in src/reduce.cu.       Check your work: make learn

constexpr int kThreads = 256;

__global__ void reverse(float *x, int n) {
  // TODO
}

void reverse_pieces(float *d_x, int n) {
  if (n == 0) return;
  reverse<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_x, n);
}
