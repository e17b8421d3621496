// One stream uses what another makes, and never waits for its event. [data-race]
#include "arrays.h"

__global__ void produce(int *a) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] = i;  // here
}

__global__ void consume(const int *a, int *b) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  b[i] = 2 * a[i];  // here
}

int main() {
  const int n = 2048;
  int *a = device_array<int>(n, zero), *b = device_array<int>(n);
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams) must(cudaStreamCreate(&stream));
  cudaEvent_t produced;
  must(cudaEventCreate(&produced));
  produce<<<n / 256, 256, 0, streams[0]>>>(a);
  must(cudaEventRecord(produced, streams[0]));
#ifdef MENDED
  must(cudaStreamWaitEvent(streams[1], produced, 0));
#endif
  consume<<<n / 256, 256, 0, streams[1]>>>(a, b);
  int status = check_device(b, n, [](int i) { return 2 * i; });  // Waits for both streams.
  cudaEventDestroy(produced);
  for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
  free_all({a, b});
  return status;
}
