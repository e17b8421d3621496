// Times two kernels that wait at many barriers, for docs/reference/cpu-runtime-results.md.
#include <time.h>

#include <vector>

#include "expect.h"

constexpr int kTile = 16, kEdge = 512, kThreads = 256, kCount = 1 << 22;

__global__ void tiled_product(const float *a, const float *b, float *c, int n) {
  __shared__ float a_tile[kTile][kTile], b_tile[kTile][kTile];
  const unsigned x = threadIdx.x, y = threadIdx.y;
  const unsigned row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;
  float sum = 0;
  for (int first = 0; first < n; first += kTile) {
    a_tile[y][x] = a[row * n + first + x];
    b_tile[y][x] = b[(first + y) * n + column];
    __syncthreads();
    for (int k = 0; k < kTile; k++) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void reduce(const float *values, float *total) {
  __shared__ float sums[kThreads];
  sums[threadIdx.x] = values[blockIdx.x * kThreads + threadIdx.x];
  __syncthreads();
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) atomicAdd(total, sums[0]);
}

static double cpu_seconds() {
  OK(cudaDeviceSynchronize());
  return static_cast<double>(clock()) / CLOCKS_PER_SEC;
}

int main() {
  const std::vector<float> h_ones(kCount, 1);
  const Results<float> ones(kCount), product(kEdge * kEdge), total(1);
  OK(cudaMemcpy(ones.device, h_ones.data(), kCount * sizeof(float), cudaMemcpyHostToDevice));

  const double start = cpu_seconds();
  const dim3 grid(kEdge / kTile, kEdge / kTile), block(kTile, kTile);
  tiled_product<<<grid, block>>>(ones.device, ones.device, product.device, kEdge);
  const double between = cpu_seconds();
  reduce<<<kCount / kThreads, kThreads>>>(ones.device, total.device);
  const double end = cpu_seconds();

  EXPECT(product[kEdge * kEdge - 1] == kEdge && total[0] == kCount);
  printf("tiled product %.2f s, reduction %.2f s\n", between - start, end - between);
  return 0;
}
