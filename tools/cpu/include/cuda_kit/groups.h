// What all cooperative groups share. Part of cooperative_groups.h.
#pragma once

#include "../cuda_runtime.h"

namespace cooperative_groups {
namespace details {

inline unsigned long long volume(dim3 size) { return 1ULL * size.x * size.y * size.z; }
inline unsigned long long flatten(dim3 index, dim3 size) {
  return (1ULL * index.z * size.y + index.y) * size.x + index.x;
}
inline unsigned rank_in_block() { return static_cast<unsigned>(flatten(threadIdx, blockDim)); }
inline unsigned block_size() { return static_cast<unsigned>(volume(blockDim)); }
inline unsigned own_lane() { return rank_in_block() % 32; }
inline unsigned count_below(unsigned lanes, unsigned lane) {
  return __popc(lanes & ((1U << lane) - 1));
}

// `count` of `lanes`, from the one of rank `first` on.
inline unsigned slice(unsigned lanes, unsigned first, unsigned count) {
  unsigned part = 0;
  for (unsigned rank = 0; lanes != 0 && rank < first + count; rank++, lanes &= lanes - 1) {
    if (rank >= first) part |= lanes & -lanes;
  }
  return part;
}

}  // namespace details

// A whole block, or some lanes of one warp.
class thread_group {
 public:
  explicit thread_group(unsigned its_lanes) : lanes(its_lanes) {}
  unsigned long long num_threads() const {
    return lanes == 0 ? details::block_size() : __popc(lanes);
  }
  unsigned long long size() const { return num_threads(); }
  unsigned long long thread_rank() const {
    return lanes == 0 ? details::rank_in_block() : details::count_below(lanes, details::own_lane());
  }
  CUDA_KIT_INLINE void sync() const { lanes == 0 ? __syncthreads() : __syncwarp(lanes); }

  unsigned lanes;  // A bit for each; 0 stands for the block.
};

namespace details {

// A tile or a coalesced group. Its calls count in ranks, where a warp's count in lanes.
class WarpGroup : public thread_group {
 public:
  WarpGroup(unsigned its_lanes, unsigned part, unsigned parts)
      : thread_group(its_lanes), part_(part), parts_(parts) {}

  // As in CUDA, these are narrower than a thread_group's.
  unsigned num_threads() const { return __popc(lanes); }
  unsigned size() const { return num_threads(); }
  unsigned thread_rank() const { return count_below(lanes, own_lane()); }
  unsigned meta_group_rank() const { return part_; }
  unsigned meta_group_size() const { return parts_; }

  // A struct goes over in pieces, as a warp exchanges 8 bytes at most.
  template <class T>
  T shfl(T value, unsigned rank) const {
    const int lane = __ffs(slice(lanes, rank % size(), 1)) - 1;
    unsigned long long pieces[(sizeof value + 7) / 8] = {};
    memcpy(pieces, &value, sizeof value);
    for (unsigned long long &piece : pieces) piece = __shfl_sync(lanes, piece, lane);
    memcpy(static_cast<void *>(&value), pieces, sizeof value);
    return value;
  }
  template <class T>
  T shfl_up(T value, unsigned step) const {
    return shfl_or_keep(value, thread_rank() - step);
  }
  template <class T>
  T shfl_down(T value, unsigned step) const {
    return shfl_or_keep(value, thread_rank() + step);
  }

  int any(int vote) const { return __any_sync(lanes, vote); }
  int all(int vote) const { return __all_sync(lanes, vote); }
  unsigned ballot(int vote) const { return as_ranks(__ballot_sync(lanes, vote)); }
  template <class T>
  unsigned match_any(T value) const {
    return as_ranks(__match_any_sync(lanes, value));
  }
  template <class T>
  unsigned match_all(T value, int &all_match) const {
    all_match = __match_any_sync(lanes, value) == lanes ? 1 : 0;
    return all_match != 0 ? as_ranks(lanes) : 0;
  }

 protected:
  template <class T>
  T shfl_or_keep(T value, unsigned rank) const {
    return shfl(value, rank < size() ? rank : thread_rank());
  }

 private:
  unsigned as_ranks(unsigned some) const {
    unsigned ranks = 0;
    for (; some != 0; some &= some - 1) ranks |= 1U << count_below(lanes, __ffs(some) - 1);
    return ranks;
  }
  unsigned part_, parts_;
};

// The caller's part, when `parent` is cut into tiles of `size`. The last may be short.
inline WarpGroup cut(const thread_group &parent, unsigned size) {
  if (size > 32 || __popc(size) != 1) __trap();  // As on a GPU.
  const auto all = static_cast<unsigned>(parent.size());
  const unsigned part = static_cast<unsigned>(parent.thread_rank()) / size, first = part * size;
  const unsigned lanes = parent.lanes == 0 ? slice(~0U, first % 32, umin(size, all - first))
                                           : slice(parent.lanes, first, size);
  return {lanes, part, (all + size - 1) / size};
}

}  // namespace details
}  // namespace cooperative_groups
