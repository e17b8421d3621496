// Threads read the shared array before the other threads have filled it. [missing-barrier]
#include "arrays.h"

const int N = 256;

__global__ void reverse(int *data) {
  __shared__ int copy[N];
  int t = threadIdx.x;
  copy[t] = data[t];  // here
#ifdef MENDED
  __syncthreads();
#endif
  data[t] = copy[N - 1 - t];  // here
}

int main() {
  int *data = device_array<int>(N, counting);
  reverse<<<1, N>>>(data);
  int status = check_device(data, N, [](int i) { return N - 1 - i; });
  cudaFree(data);
  return status;
}
