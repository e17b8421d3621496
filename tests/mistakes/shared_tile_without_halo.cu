// The shared tile has no room for the halo cell to the right of the block. [illegal-address]
#include "arrays.h"

#define BLOCK_SIZE 128

__global__ void addNeighbour(const int *in, int *out) {
#ifdef MENDED
  __shared__ int tile[BLOCK_SIZE + 1];
#else
  __shared__ int tile[BLOCK_SIZE];
#endif
  int g = blockIdx.x * BLOCK_SIZE + threadIdx.x, l = threadIdx.x;
  for (int k = l; k <= BLOCK_SIZE; k += blockDim.x) {
    tile[k] = in[blockIdx.x * BLOCK_SIZE + k];  // here
  }
  __syncthreads();
  // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it does not know the size of the block
  out[g] = tile[l] + tile[l + 1];
}

int main() {
  const int n = 1024;
  int *in = device_array<int>(n + 1, counting), *out = device_array<int>(n);
  addNeighbour<<<n / BLOCK_SIZE, BLOCK_SIZE>>>(in, out);
  int status = check_device(out, n, [](int i) { return 2 * i + 1; });
  free_all({in, out});
  return status;
}
