// Check errors. One solution.

__global__ void roots(float *x, size_t n) {
  const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (x[i] < 0) __trap();  // ends the kernel with an error
  x[i] = sqrtf(x[i]);
}

// n is at least 1.
cudaError_t roots_on_gpu(float *h_x, size_t n, int threads) {
  const size_t bytes = n * sizeof(float);
  const size_t blocks = (n + threads - 1) / threads;
  float *d_x = nullptr;
  cudaError_t error = cudaMalloc(&d_x, bytes);
  if (error == cudaSuccess) error = cudaMemcpy(d_x, h_x, bytes, cudaMemcpyHostToDevice);
  if (error == cudaSuccess) {
    roots<<<blocks, threads>>>(d_x, n);
    error = cudaGetLastError();
  }
  // This copy waits for the kernel, so its result also tells whether the kernel failed.
  if (error == cudaSuccess) error = cudaMemcpy(h_x, d_x, bytes, cudaMemcpyDeviceToHost);
  cudaFree(d_x);  // This does nothing if d_x is still null.
  return error;
}
