// The sum trusts volatile and the threads of a warp to move in lockstep. [missing-barrier]
#include "arrays.h"

__global__ void warpSums(const int *in, int *out) {
  volatile __shared__ int sdata[32];
  unsigned int lane = threadIdx.x;
  sdata[lane] = in[blockIdx.x * 32 + lane];
  __syncwarp();
  for (unsigned int offset = 16; offset > 0; offset >>= 1) {
    if (lane < offset) sdata[lane] = sdata[lane] + sdata[lane + offset];  // here
#ifdef MENDED
    __syncwarp();
#endif
  }
  if (lane == 0) out[blockIdx.x] = sdata[0];
}

int main() {
  const int warps = 32;
  int *in = device_array<int>(warps * 32, counting);
  int *out = device_array<int>(warps);
  warpSums<<<warps, 32>>>(in, out);
  int status = check_device(out, warps, [](int w) { return 1024 * w + 496; });
  free_all({in, out});
  return status;
}
