// Two streams. One solution.

// Right for any grid, and for an n of 0.
__global__ void twice(float *x, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = first; i < n; i += gridDim.x * blockDim.x) x[i] *= 2;
}

// h_x is pinned memory, as overlap needs. d_x is room for n floats on the GPU. n may be odd.
void double_all(float *h_x, float *d_x, int n) {
  cudaStream_t streams[2];
  for (int s = 0; s < 2; s++) {
    const int start = s == 0 ? 0 : n / 2;
    const int count = s == 0 ? n / 2 : n - n / 2;
    const size_t bytes = count * sizeof(float);
    cudaStreamCreate(&streams[s]);
    cudaMemcpyAsync(d_x + start, h_x + start, bytes, cudaMemcpyHostToDevice, streams[s]);
    twice<<<4, 256, 0, streams[s]>>>(d_x + start, count);
    cudaMemcpyAsync(h_x + start, d_x + start, bytes, cudaMemcpyDeviceToHost, streams[s]);
  }
  // Wait only after both halves have been started. A wait in the loop above would hold back the
  // second half until the first half was done.
  for (int s = 0; s < 2; s++) {
    cudaStreamSynchronize(streams[s]);
    cudaStreamDestroy(streams[s]);
  }
}
