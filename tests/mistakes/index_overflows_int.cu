// The product in the index overflows an int, and the index comes out negative. [illegal-address]
#include "arrays.h"

// Shuffles an array by stepping through it with a large prime.
__global__ void shuffle(const int *in, int *out, int n, int prime) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
#ifdef MENDED
  int from = (long long)i * prime % n;
#else
  int from = i * prime % n;
#endif
  out[i] = in[from];  // here
}

int main() {
  const int n = 3000, prime = 1000003;
  int *in = device_array<int>(n, counting), *out = device_array<int>(n);
  shuffle<<<(n + 255) / 256, 256>>>(in, out, n, prime);
  int status = check_device(out, n, [=](int i) { return (long long)i * prime % n; });
  free_all({in, out});
  return status;
}
