// The copy back has source and destination swapped, and its error is ignored. [invalid-copy]
#include "arrays.h"

__global__ void negate(int *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = -v[i];
}

int main() {
  const int n = 1200;
  int *d_v = device_array<int>(n, counting);
  negate<<<(n + 255) / 256, 256>>>(d_v, n);
  std::vector<int> h_v(n);
#ifdef MENDED
  must(cudaMemcpy(h_v.data(), d_v, n * sizeof(int), cudaMemcpyDeviceToHost));
#else
  cudaMemcpy(d_v, h_v.data(), n * sizeof(int), cudaMemcpyDeviceToHost);  // here
#endif
  cudaFree(d_v);
  return check_host(h_v.data(), n, [](int i) { return -i; });
}
