// A scan in a block. The task is in task.md, beside this file. Check your work: make learn
#include <limits.h>

constexpr int kThreads = 256;

__global__ void best_in_tile(const int *prices, int n, int *best) {
  // TODO
}

void find_best_to_come(const int *d_prices, int n, int *d_best) {
  if (n == 0) return;
  best_in_tile<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_prices, n, d_best);
}
