// The part of the tensor cores' calls in which the lanes of a warp work together.
#include <cuda_kit/matrix_calls.h>

#include "../runtime/runtime.h"

namespace cuda_kit {
namespace {

constexpr Advice kNotWholeWarp = {
    "divergent-barrier", "All 32 lanes of a warp must make a wmma call, with the same arguments.",
    "Launch whole warps. Make each condition and address the same for all the lanes of a warp."};
constexpr Advice kMisalignedTile = {
    "misaligned-address",
    "A tile must start at a multiple of 32 bytes, and its stride must be a multiple of 16 bytes.",
    "Pad the rows, and start each tile at a multiple of 16 elements."};

constexpr int kMostTileElements = 32 * 16;

int meet_whole_warp(const char *call, const void *address) {
  const Meeting meeting = meet_warp(~0U, reinterpret_cast<size_t>(address));
  if (meeting.lanes == ~0U) return meeting.own_lane;
  say(kNotWholeWarp, "in %s, only %d lanes of a warp call %s", kernel_name,
      __builtin_popcount(meeting.lanes), call);
  abandon_kernel(cudaErrorLaunchFailure);
}

LaneOperands &operands_of(int lane) {
  return *reinterpret_cast<LaneOperands *>(brought_by(lane));  // NOLINT(performance-no-int-to-ptr)
}

void place_in_tile(double *tile, const LaneElements &elements) {
  for (int i = 0; i < elements.count; i++) tile[elements.indices[i]] = elements.values[i];
}

}  // namespace

// The first lane to go on does the work for all, while the others' operands are still there.
void multiply_in_warp(LaneOperands &own, int n, int k) {
  own.is_done = false;
  meet_whole_warp("mma_sync", &own);
  if (own.is_done) return;

  static double a[kMostTileElements], b[kMostTileElements];
  for (int lane = 0; lane < warpSize; lane++) {
    place_in_tile(a, operands_of(lane).a);
    place_in_tile(b, operands_of(lane).b);
  }
  for (int lane = 0; lane < warpSize; lane++) {
    LaneElements &c = operands_of(lane).c;
    for (int i = 0; i < c.count; i++) {
      const int row = c.indices[i] / n, column = c.indices[i] % n;
      double sum = c.values[i];
      for (int p = 0; p < k; p++) sum += a[row * k + p] * b[p * n + column];
      c.values[i] = sum;
    }
    operands_of(lane).is_done = true;
  }
}

int begin_tile_access(const char *call, const void *address, size_t stride, size_t global_alignment,
                      size_t shared_alignment) {
  const int lane = meet_whole_warp(call, address);
  if (brought_by(lane) != brought_by(0)) {
    say(kNotWholeWarp, "in %s, lanes 0 and %d give %s different addresses", kernel_name, lane,
        call);
    abandon_kernel(cudaErrorLaunchFailure);
  }

  const Allocation *array = find_allocation(address);
  const bool is_shared = array != nullptr && array->origin == Origin::kShared;
  const size_t alignment = is_shared ? shared_alignment : global_alignment;
  size_t offset = reinterpret_cast<size_t>(address);
  // A static variable starts where the host's linker put it, so count from its start.
  if (array != nullptr && array->origin > Origin::kRegistered) {
    offset -= reinterpret_cast<size_t>(array->start);
  }
  if (offset % alignment == 0 && stride % alignment == 0) return lane;
  say(kMisalignedTile, "in %s, the %s of %s is misaligned", kernel_name,
      offset % alignment != 0 ? "address" : "stride", call);
  abandon_kernel(cudaErrorMisalignedAddress);
}

}  // namespace cuda_kit
