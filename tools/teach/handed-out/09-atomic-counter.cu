// An atomic counter.
//
// *count += 1  is a read, an add and a write. If two threads do it at once, both read the same
// value, and one's add is lost. That is a race.  atomicAdd(count, 1)  does all three in one go.
//
// Task: count the elements that are greater than `limit`, with a thread for each, in blocks of 256.
// *d_count is on the GPU, and starts with leftovers.  cudaMemset(pointer, 0, bytes)  clears memory
// there. n may be 0.
//
// Read: docs/course/reduce.md, on atomics.       Check your work: make learn

// TODO: the kernel goes here.

void count_above(const float *d_x, int n, float limit, int *d_count) {
  // TODO: clear the count, and launch.
}
