// The number of blocks is rounded down, so an unwritten tail is copied back. [uninitialised-read]
#include "arrays.h"

__global__ void squares(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i * i;
}

int main() {
  const int n = 1000, threadsPerBlock = 256;
#ifdef MENDED
  int blocks = (n + threadsPerBlock - 1) / threadsPerBlock;
#else
  int blocks = n / threadsPerBlock;
#endif
  int *d_out = device_array<int>(n);
  squares<<<blocks, threadsPerBlock>>>(d_out, n);
  int h_out[n];
  must(cudaMemcpy(h_out, d_out, sizeof(h_out), cudaMemcpyDeviceToHost));  // here
  cudaFree(d_out);
  return check_host(h_out, n, [](int i) { return i * i; });
}
