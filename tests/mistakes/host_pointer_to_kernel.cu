// The kernel is given the host's array instead of its copy on the device. [illegal-address]
#include "arrays.h"

__global__ void scale(const float *in, float *out, float factor, int n) {
  int idx = threadIdx.x + blockDim.x * blockIdx.x;
  if (idx < n) out[idx] = factor * in[idx];  // here
}

int main() {
  const int n = 2000;
  float *h_in = (float *)malloc(n * sizeof(float));
  for (int i = 0; i < n; i++) h_in[i] = i;
  float *d_in = device_array<float>(n), *d_out = device_array<float>(n);
  must(cudaMemcpy(d_in, h_in, n * sizeof(float), cudaMemcpyHostToDevice));
#ifdef MENDED
  scale<<<8, 256>>>(d_in, d_out, 2.0f, n);
#else
  scale<<<8, 256>>>(h_in, d_out, 2.0f, n);
#endif
  int status = check_device(d_out, n, [](int i) { return 2 * i; });
  free_all({d_in, d_out});
  free(h_in);
  return status;
}
