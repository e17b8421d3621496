// Times a small launch alone, and again with its array inside 1 GB and beside 2000 other arrays.
#include <math.h>
#include <time.h>

#include "expect.h"

__global__ void touch(int *out) { *out = 1; }

// The best of several tries, since the machine may be busy.
static double seconds_for_launches(int *array) {
  double best = 1e9;
  for (int attempt = 0; attempt < 10; attempt++) {
    const clock_t start = clock();
    for (int i = 0; i < 50; i++) touch<<<1, 1>>>(array);
    OK(cudaDeviceSynchronize());
    best = fmin(best, static_cast<double>(clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

int main() {
  int *small = nullptr, *large = nullptr, *other = nullptr;
  OK(cudaMalloc(&small, 4 << 20));
  const double alone = seconds_for_launches(small);
  OK(cudaMalloc(&large, 1 << 30));
  for (int i = 0; i < 2000; i++) OK(cudaMalloc(&other, 4));
  EXPECT(seconds_for_launches(large + (1 << 27)) < 10 * alone);
  puts("launch_cost: right");
  return 0;
}
