// Two streams.
//
// A GPU can copy and compute at once, but below each step waits for the last. A stream is a queue
// of work: what is in one stream runs in order, and different streams may overlap.
//
//   cudaStream_t stream;  cudaStreamCreate(&stream);       later, cudaStreamDestroy(stream);
//   cudaMemcpyAsync(to, from, bytes, direction, stream);   returns at once
//   kernel<<<blocks, threads, 0, stream>>>(...);           so does this
//   cudaStreamSynchronize(stream);                         waits for all that is in the stream
//
// Task: split the array into two halves, each with its copy in, its launch and its copy out in a
// stream of its own. The answer must be in h_x when double_all returns.
//
// Read: docs/course/streams.md.       Check your work: make learn

// Right for any grid, and for an n of 0.
__global__ void twice(float *x, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = first; i < n; i += gridDim.x * blockDim.x) x[i] *= 2;
}

// h_x is pinned memory, as overlap needs. d_x is room for n floats on the GPU. n may be odd.
void double_all(float *h_x, float *d_x, int n) {
  // TODO: this is right, but nothing in it overlaps.
  cudaMemcpy(d_x, h_x, n * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<4, 256>>>(d_x, n);
  cudaMemcpy(h_x, d_x, n * sizeof(float), cudaMemcpyDeviceToHost);
}
