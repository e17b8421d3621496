// A buffer passed by value frees the array that the second launch needs. [illegal-address]
#include "arrays.h"

struct Buffer {
  explicit Buffer(int n) : data(device_array<int>(n, counting)) {}
  ~Buffer() { cudaFree(data); }
  int *data;
};

__global__ void accumulate(const int *in, int *sum) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  sum[i] += in[i];  // here
}

#ifdef MENDED
void add_to(int *sum, const Buffer &buffer, int n) {
#else
void add_to(int *sum, Buffer buffer, int n) {
#endif
  accumulate<<<n / 256, 256>>>(buffer.data, sum);
  must(cudaDeviceSynchronize());
}

int main() {
  const int n = 1024;
  Buffer *input = new Buffer(n);
  int *sum = device_array<int>(n, zero);
  for (int pass = 0; pass < 2; pass++) add_to(sum, *input, n);
  int status = check_device(sum, n, [](int i) { return 2 * i; });
  delete input;
  cudaFree(sum);
  return status;
}
