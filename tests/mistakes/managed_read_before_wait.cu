// The host reads managed memory straight after the launch that writes it. [missing-synchronize]
#include "arrays.h"

__global__ void add(int n, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = x[i] + y[i];  // here
}

int main() {
  int N = 1 << 11;
  float *x, *y;
  must(cudaMallocManaged(&x, N * sizeof(float)));
  must(cudaMallocManaged(&y, N * sizeof(float)));
  for (int i = 0; i < N; i++) {
    x[i] = 1.0f;
    y[i] = 2.0f;
  }
  add<<<(N + 255) / 256, 256>>>(N, x, y);
#ifdef MENDED
  must(cudaDeviceSynchronize());
#endif
  int errors = 0;
  for (int i = 0; i < N; i++) errors += y[i] != 3.0f;  // here
  free_all({x, y});
  return verdict(errors == 0);
}
