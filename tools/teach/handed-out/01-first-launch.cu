// A first launch.
//
// A kernel is a function, marked __global__ and returning void, that the GPU runs in many threads
// at once. The CPU starts it with a launch:  name<<<blocks, threads>>>(arguments);
// Every thread runs the same code, and knows its own number, from 0, as threadIdx.x.
//
// Task: write a kernel in which thread i sets out[i] to in[i] * in[i], with no loop. Launch it from
// square_all, as one block of n threads.
//
// Read: docs/course/first-kernels.md, on add_block.       Check your work: make learn

// TODO: the kernel goes here.

// n is from 1 to 1024. The d_ says that these arrays are on the GPU, the "device", already.
void square_all(const float *d_in, float *d_out, int n) {
  // TODO: launch it.
}
