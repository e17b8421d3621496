// The launch asks for dynamic shared memory in elements, not bytes. [illegal-address]
#include "arrays.h"

__global__ void rotate_left(double *ring) {
  extern __shared__ double buffer[];
  unsigned t = threadIdx.x;
  buffer[t] = ring[t];  // here
  __syncthreads();
  ring[t] = buffer[(t + 1) % blockDim.x];
}

int main() {
  const int n = 256;
  double *ring = device_array<double>(n, counting);
#ifdef MENDED
  size_t shared_size = n * sizeof(double);
#else
  size_t shared_size = n;
#endif
  rotate_left<<<1, n, shared_size>>>(ring);
  int status = check_device(ring, n, [=](int i) { return (i + 1) % n; });
  cudaFree(ring);
  return status;
}
