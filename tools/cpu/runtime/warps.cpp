#include "warps.h"

#include <stdio.h>

namespace cuda_kit {
namespace {

unsigned long long met_values[warpSize];

int depth_of(const Frame *frame) { return frame == nullptr ? 0 : 1 + depth_of(frame->outer); }

// Less than 0 if the first path comes earlier in the program, and 0 if the two are the same.
long long compare_paths(const Frame *a, const Frame *b, int depth_a, int depth_b) {
  if (depth_a == 0 && depth_b == 0) return 0;
  const int outer_depth = (depth_a > depth_b ? depth_a : depth_b) - 1;
  const bool has_a = depth_a > outer_depth, has_b = depth_b > outer_depth;
  const long long outer =
      compare_paths(has_a ? a->outer : a, has_b ? b->outer : b, has_a ? outer_depth : depth_a,
                    has_b ? outer_depth : depth_b);
  if (outer != 0) return outer;
  if (has_a != has_b) return has_a ? -1 : 1;
  if (a->position != b->position) return 1LL * a->position - b->position;
  return 1LL * a->iteration - b->iteration;
}

// Of these lanes, those that are furthest behind. On a GPU, the others wait for them to catch up.
unsigned lanes_furthest_behind(const Thread *threads, unsigned lanes) {
  unsigned group = 0;
  const Frame *earliest = nullptr;
  for (; lanes != 0; lanes &= lanes - 1) {
    const Frame *frame = threads[__builtin_ctz(lanes)].frame;
    const long long order =
        group == 0 ? -1 : compare_paths(frame, earliest, depth_of(frame), depth_of(earliest));
    if (order < 0) {
      group = 0;
      earliest = frame;
    }
    if (order <= 0) group |= lanes & -lanes;
  }
  return group;
}

unsigned lanes_with_mask(const Thread *threads, unsigned lanes, unsigned mask) {
  unsigned group = 0;
  for (; lanes != 0; lanes &= lanes - 1) {
    if (threads[__builtin_ctz(lanes)].awaited_lanes == mask) group |= lanes & -lanes;
  }
  return group;
}

void release_lanes(Warp &warp, Thread *threads, unsigned group) {
  warp.ready |= group;
  warp.meeting &= ~group;
  for (unsigned lanes = group; lanes != 0; lanes &= lanes - 1) {
    const int lane = __builtin_ctz(lanes);
    met_values[lane] = threads[lane].value;
    threads[lane].arrived_lanes = group;
  }
}

}  // namespace

void end_meetings(Block &block, int warp_number) {
  Warp &warp = block.warps[warp_number];
  Thread *threads = &block.threads[warp_number * warpSize];
  if (warp.meeting != ~0U) poison(met_values, sizeof met_values);  // For the lanes that are absent.

  // A group may go on once all the lanes in its mask have come, or have ended.
  const unsigned without_mask = lanes_with_mask(threads, warp.meeting, 0);
  for (unsigned left = warp.meeting & ~without_mask; left != 0;) {
    const unsigned mask = threads[__builtin_ctz(left)].awaited_lanes;
    const unsigned group = lanes_with_mask(threads, left, mask);
    left &= ~group;
    if ((mask & warp.alive & ~group) != 0) continue;
    observer->on_warp_sync(warp_number, group, true);
    release_lanes(warp, threads, group);
  }
  if (warp.ready != 0) return;

  if (without_mask != 0) {
    const unsigned group = lanes_furthest_behind(threads, without_mask);
    observer->on_warp_sync(warp_number, group, false);
    release_lanes(warp, threads, group);
  } else if (warp.polling == 0) {
    // The warp would hang. Wake one lane to report it, so that the checker can name its line.
    warp.ready = warp.meeting & -warp.meeting;
    threads[__builtin_ctz(warp.ready)].arrived_lanes = 0;
  }
}

unsigned long long brought_by(int lane) { return met_values[lane]; }

void warn_of_absent_lane(int lane) {
  char text[512];
  snprintf(text, sizeof text, "in %s, %s shuffles a value from lane %d, which does not take part",
           kernel_name, ThreadName().text, lane);
  observer->on_warning(kAbsentLane, text);
}

}  // namespace cuda_kit
