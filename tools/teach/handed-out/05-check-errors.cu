// Check errors.
//
// CUDA never stops your program. A call that fails does nothing, and says so only in its result, a
// cudaError_t that is not cudaSuccess. A launch has no result: cudaGetLastError() tells whether it
// was refused. And a kernel that fails while it runs shows only in the next call that waits for it.
//
// Task: roots_on_gpu works when all goes well, but claims success whatever happens. Make it stop at
// the first error, free d_x, and return that error. The check asks it for too much memory and for
// too large a block, and gives it a number that makes the kernel fail.
//
// Read: docs/course/checking.md, on CHECK, which exits instead.       Check your work: make learn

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
  // TODO: each of the next four steps can fail.
  cudaMalloc(&d_x, bytes);
  cudaMemcpy(d_x, h_x, bytes, cudaMemcpyHostToDevice);
  roots<<<blocks, threads>>>(d_x, n);
  cudaMemcpy(h_x, d_x, bytes, cudaMemcpyDeviceToHost);
  cudaFree(d_x);
  return cudaSuccess;
}
