// reduce() over a tile or a coalesced group, and the operations to give it.
#pragma once

#ifdef __CUDACC__
#include "../cooperative_groups.h"

namespace cooperative_groups {

#define CUDA_KIT_OPERATION(name, result)            \
  template <class T>                                \
  struct name {                                     \
    T operator()(T a, T b) const { return result; } \
  };
CUDA_KIT_OPERATION(plus, a + b)
CUDA_KIT_OPERATION(less, b < a ? b : a)  // The lesser value, where std::less gives a bool.
CUDA_KIT_OPERATION(greater, a < b ? b : a)
CUDA_KIT_OPERATION(bit_and, (a & b))
CUDA_KIT_OPERATION(bit_or, a | b)
CUDA_KIT_OPERATION(bit_xor, a ^ b)
#undef CUDA_KIT_OPERATION

// Every thread gets the result.
template <class T, class Combine>
T reduce(const details::WarpGroup &group, T value, Combine combine) {
  for (unsigned step = 16; step > 0; step /= 2) {
    if (step >= group.size()) continue;
    const T other = group.shfl_down(value, step);
    if (group.thread_rank() + step < group.size()) value = combine(value, other);
  }
  return group.shfl(value, 0);
}

}  // namespace cooperative_groups
#endif
