// Allocate and copy.
//
// The GPU has memory of its own. A kernel cannot reach the CPU's, the "host's", nor the host the
// GPU's. So data make a round trip, with these calls, whose sizes are in bytes:
//
//   cudaMalloc(&d_x, bytes);                               d_x now leads into the GPU's memory
//   cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice);   or cudaMemcpyDeviceToHost
//   cudaFree(d_x);
//
// Task: write add_on_gpu. The kernel is given. Launch it in blocks of 256 threads, and give back
// all the memory that you take. n may be 0.
//
// Read: docs/course/first-kernels.md, and src/add_cuda.cu.       Check your work: make learn

__global__ void add(const float *a, const float *b, float *c, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

// The h_ says that these arrays are on the host. Each has n floats.
void add_on_gpu(const float *h_a, const float *h_b, float *h_c, int n) {
  // TODO: allocate, copy in, launch, copy out, free.
}
