// The host reads a pinned buffer while the copy into it may still run. [missing-synchronize]
#include "arrays.h"

__global__ void triple(int *v) { v[blockIdx.x * blockDim.x + threadIdx.x] *= 3; }

int main() {
  const int n = 4096;
  const size_t bytes = n * sizeof(int);
  int *device = device_array<int>(n, one);
  int *pinned;
  must(cudaMallocHost(&pinned, bytes));
  for (int i = 0; i < n; i++) pinned[i] = 0;
  cudaStream_t stream;
  must(cudaStreamCreate(&stream));
  triple<<<n / 256, 256, 0, stream>>>(device);
  must(cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, stream));  // here
#ifdef MENDED
  must(cudaStreamSynchronize(stream));
#endif
  long total = 0;
  for (int i = 0; i < n; i++) total += pinned[i];  // here
  cudaStreamDestroy(stream);
  cudaFree(device);
  cudaFreeHost(pinned);
  return verdict(total == 3 * n);
}
