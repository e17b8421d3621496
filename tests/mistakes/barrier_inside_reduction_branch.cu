// Only the threads that add in a step of the reduction reach its barrier. [divergent-barrier]
#include "arrays.h"

__global__ void reduce(const int *g_in, int *g_out) {
  __shared__ int s[256];
  int tid = threadIdx.x;
  s[tid] = g_in[blockIdx.x * 256 + tid];
  __syncthreads();
  for (int stride = 128; stride >= 32; stride /= 2) {
    if (tid < stride) {
      s[tid] += s[tid + stride];
#ifdef MENDED
    }
    __syncthreads();
#else
      __syncthreads();  // here
    }
#endif
  }
  if (tid < 32) {
    int sum = s[tid];
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(0xffffffff, sum, d);
    if (tid == 0) g_out[blockIdx.x] = sum;
  }
}

int main() {
  const int blocks = 8;
  int *in = device_array<int>(blocks * 256, one), *out = device_array<int>(blocks);
  reduce<<<blocks, 256>>>(in, out);
  int status = check_device(out, blocks, [](int) { return 256; });
  free_all({in, out});
  return status;
}
