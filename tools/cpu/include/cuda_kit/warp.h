// Barriers, shuffles and votes: everything at which a thread waits for others.
#pragma once

#include <string.h>

#include "control_flow.h"
#include "launch.h"

CUDA_KIT_INLINE void __syncthreads() { cuda_kit::meet_block(false); }
CUDA_KIT_INLINE int __syncthreads_count(int vote) { return cuda_kit::meet_block(vote != 0); }
CUDA_KIT_INLINE int __syncthreads_or(int vote) { return __syncthreads_count(vote) > 0 ? 1 : 0; }
CUDA_KIT_INLINE int __syncthreads_and(int vote) {
  return __syncthreads_count(vote == 0 ? 1 : 0) == 0 ? 1 : 0;
}
inline void __syncwarp(unsigned mask = ~0U) { cuda_kit::meet_warp(mask, 0); }
inline unsigned __activemask() { return cuda_kit::meet_warp(0, 0).lanes; }

namespace cuda_kit {

template <class T>
Meeting meet_with(unsigned mask, T value) {
  static_assert(sizeof value <= 8, "a warp can exchange at most 8 bytes for each thread");
  unsigned long long bits = 0;
  memcpy(&bits, &value, sizeof value);
  return meet_warp(mask, bits);
}

template <class T>
T value_of(int lane) {
  const unsigned long long bits = brought_by(lane);
  T value;
  memcpy(static_cast<void *>(&value), &bits, sizeof value);
  return value;
}

enum class Shuffle { kIndex, kUp, kDown, kXor };

// A warp splits into groups of `width` lanes. Who asks past the group's end gets its own value.
template <class T>
T shuffle(Shuffle how, unsigned mask, T value, unsigned operand, int width) {
  const Meeting meeting = meet_with(mask, value);
  const unsigned own = meeting.own_lane, size = width, first = own & -size, step = operand % 32;
  unsigned source = first + (step & (size - 1));
  if (how == Shuffle::kUp) source = own < first + step ? own : own - step;
  if (how == Shuffle::kDown) source = own + step;
  if (how == Shuffle::kXor) source = own ^ step;
  const int lane = static_cast<int>(source < first + size ? source : own);
  if ((meeting.lanes >> lane & 1U) == 0) warn_of_absent_lane(lane);
  return value_of<T>(lane);
}

template <class T, class Combine>
T reduce(unsigned mask, T value, Combine combine) {
  const Meeting meeting = meet_with(mask, value);
  for (int lane = 0; lane < warpSize; lane++) {
    if (lane == meeting.own_lane || (meeting.lanes >> lane & 1U) == 0) continue;
    value = combine(value, value_of<T>(lane));
  }
  return value;
}

// The lanes that brought `wanted`.
inline unsigned lanes_with(const Meeting &meeting, unsigned long long wanted) {
  unsigned lanes = 0;
  for (int lane = 0; lane < warpSize; lane++) {
    if (brought_by(lane) == wanted) lanes |= 1U << lane;
  }
  return lanes & meeting.lanes;
}

}  // namespace cuda_kit

// +value turns a char, a short or a bool into the int that CUDA would exchange.
#define CUDA_KIT_SHUFFLE(name, how)                                                         \
  template <class T>                                                                        \
  auto name(unsigned mask, T value, unsigned operand, int width = 32) -> decltype(+value) { \
    return cuda_kit::shuffle(cuda_kit::Shuffle::how, mask, +value, operand, width);         \
  }
CUDA_KIT_SHUFFLE(__shfl_sync, kIndex)
CUDA_KIT_SHUFFLE(__shfl_up_sync, kUp)
CUDA_KIT_SHUFFLE(__shfl_down_sync, kDown)
CUDA_KIT_SHUFFLE(__shfl_xor_sync, kXor)
#undef CUDA_KIT_SHUFFLE

inline unsigned __ballot_sync(unsigned mask, int vote) {
  return cuda_kit::lanes_with(cuda_kit::meet_warp(mask, vote != 0 ? 1 : 0), 1);
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0 ? 1 : 0; }
inline int __all_sync(unsigned mask, int vote) { return 1 - __any_sync(mask, vote == 0 ? 1 : 0); }

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
  const cuda_kit::Meeting meeting = cuda_kit::meet_with(mask, value);
  return cuda_kit::lanes_with(meeting, cuda_kit::brought_by(meeting.own_lane));
}
template <class T>
unsigned __match_all_sync(unsigned mask, T value, int *all_match) {
  *all_match = __all_sync(mask, value == __shfl_sync(mask, value, __builtin_ctz(mask)) ? 1 : 0);
  return *all_match != 0 ? mask : 0;
}

#define CUDA_KIT_REDUCE(name, result)                                                            \
  template <class Whole, class T = decltype(+Whole()),                                           \
            class = typename std::enable_if<std::is_integral<T>::value && sizeof(T) == 4>::type> \
  T name(unsigned mask, Whole value) {                                                           \
    return cuda_kit::reduce(mask, +value, [](T a, T b) { return result; });                      \
  }
CUDA_KIT_REDUCE(__reduce_add_sync, a + b)
CUDA_KIT_REDUCE(__reduce_min_sync, b < a ? b : a)
CUDA_KIT_REDUCE(__reduce_max_sync, b > a ? b : a)
CUDA_KIT_REDUCE(__reduce_and_sync, (a & b))
CUDA_KIT_REDUCE(__reduce_or_sync, a | b)
CUDA_KIT_REDUCE(__reduce_xor_sync, a ^ b)
#undef CUDA_KIT_REDUCE
