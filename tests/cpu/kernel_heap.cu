// A kernel's own new and static variables are no memory of the host's. With an argument it also
// overruns shared memory.
#include "expect.h"

struct Pair {
  __device__ Pair() : first{3}, rest{new int[1]{4}} {}
  int first, *rest;
};

__global__ void use_heap(int *out, int index) {
  __shared__ int tile[2];
  const Pair pair;
  tile[index] = pair.first + *pair.rest;
  *out = tile[index];
  delete[] pair.rest;
}

int main(int argc, char **) {
  const Results<int> out(1);
  use_heap<<<1, 1>>>(out.device, argc);
  EXPECT(out[0] == 7);
  puts("kernel_heap: right");
  return 0;
}
