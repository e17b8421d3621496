// Running totals over a tile or a coalesced group.
#pragma once

#ifdef __CUDACC__
#include "reduce.h"

namespace cooperative_groups {

template <class T, class Combine = plus<T>>
T inclusive_scan(const details::WarpGroup &group, T value, Combine combine = Combine()) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const T before = group.shfl_up(value, step);
    if (group.thread_rank() >= step) value = combine(value, before);
  }
  return value;
}

// The first thread gets T(), whatever the operation.
template <class T, class Combine = plus<T>>
T exclusive_scan(const details::WarpGroup &group, T value, Combine combine = Combine()) {
  const T before = group.shfl_up(cooperative_groups::inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : before;
}

}  // namespace cooperative_groups
#endif
