// A thread's own array holds three digits, but some numbers have four. [illegal-address]
#include "arrays.h"

__global__ void digitSums(const int *numbers, int *sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef MENDED
  int digits[10];
#else
  int digits[3];
#endif
  int count = 0;
  for (int rest = numbers[i]; rest > 0; rest /= 10) {
    digits[count++] = rest % 10;  // here
  }
  int sum = 0;
  while (count > 0) sum += digits[--count];
  sums[i] = sum;
}

int main() {
  const int n = 1024;
  int *numbers = device_array<int>(n, counting), *sums = device_array<int>(n);
  digitSums<<<n / 128, 128>>>(numbers, sums);
  auto expected = [](int i) { return i % 10 + i / 10 % 10 + i / 100 % 10 + i / 1000; };
  int status = check_device(sums, n, expected);
  free_all({numbers, sums});
  return status;
}
