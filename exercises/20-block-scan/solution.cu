// A scan in a block. One solution.
#include <limits.h>

constexpr int kThreads = 256;

__global__ void best_in_tile(const int *prices, int n, int *best) {
  __shared__ int largest[kThreads];
  const int t = threadIdx.x;
  const int i = blockIdx.x * kThreads + t;
  // A day's own price does not count, so each thread starts with the next day's price.
  // INT_MIN changes no maximum, as 0 changes no sum.
  const bool has_next_day = t + 1 < kThreads && i + 1 < n;
  int value = has_next_day ? prices[i + 1] : INT_MIN;
  // After each step, `value` is the largest of the next  2 * distance  prices.
  for (int distance = 1; distance < kThreads; distance *= 2) {
    largest[t] = value;
    __syncthreads();  // each thread reads what another thread has just written
    if (t + distance < kThreads) value = max(value, largest[t + distance]);
    __syncthreads();  // no thread may write its next value while another still reads this one
  }
  if (i < n) best[i] = value;
}

void find_best_to_come(const int *d_prices, int n, int *d_best) {
  if (n == 0) return;
  best_in_tile<<<(n + kThreads - 1) / kThreads, kThreads>>>(d_prices, n, d_best);
}
