// The last thread reads one element past the end of a __restrict__ array. [illegal-address]
#include "arrays.h"

__global__ void differences(const float *__restrict__ in, float *__restrict__ out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef MENDED
  if (i >= n - 1) return;
#else
  if (i >= n) return;
#endif
  out[i] = in[i + 1] - in[i];  // here
}

int main() {
  const int n = 1500;
  float *in = device_array<float>(n, counting);
  float *out = device_array<float>(n, zero);
  differences<<<(n + 127) / 128, 128>>>(in, out, n);
  int status = check_device(out, n - 1, one);
  free_all({in, out});
  return status;
}
