// What a GPU would order. Each access has a stamp, and is_ordered says whether an earlier stamp is
// sure to come before the running thread on a GPU too.
#pragma once

#include <stdint.h>

#include <algorithm>
#include <map>
#include <vector>

#include "findings.h"

namespace cuda_kit {
namespace {

// From the top: the time, the thread's number in its block, the stream's, and that of the access's
// site. Time moves on at each piece of work, block, barrier, meeting of lanes and fence.
using Stamp = uint64_t;
constexpr Stamp kSites = 1 << 16, kStreams = 32, kThreadUnit = kSites * kStreams;
constexpr Stamp kTick = kMaxThreads * kThreadUnit;
constexpr Stamp kByHost = 1;  // Comes before all work that is issued afterwards.

Stamp now = kTick;
int thread = 0;
Stamp stream_mark = 0;  // 0 for a stream whose number is too large to have a mark.

Stamp tick() {
  if (now + kTick < now)
    refuse_size("the run is past the checker's limit of 2^33 blocks and barriers");
  return now += kTick;
}
Stamp stamp_now() { return now | thread * kThreadUnit | stream_mark; }
int thread_of(Stamp stamp) { return static_cast<int>(stamp % kTick / kThreadUnit); }
bool is_of_own_stream(Stamp stamp) {
  return stream_mark != 0 && (stamp ^ stream_mark) % kThreadUnit < kSites;
}

// The last in `list` that starts at or before the stamp.
template <class T>
const T &last_begun(const std::vector<T> &list, Stamp stamp) {
  return *--std::upper_bound(list.begin(), list.end(), stamp,
                             [](Stamp value, const T &each) { return value < each.start; });
}

// ---- Streams -----------------------------------------------------------------------------------

struct Block {
  Stamp start;
  uint3 index;
};

// A kernel, a copy or a fill.
struct Issued {
  Stamp start;
  const char *name;
  const Timeline *stream;
  Place place;
  dim3 block_size;
  std::vector<Block> blocks;
};

// For each stream, the start of its last work that a timeline has waited for.
using Clock = std::map<const Timeline *, Stamp>;
std::map<const Timeline *, Clock> clocks;

// The host has waited for everything before `settled`. The work since then is in `issued`.
Stamp settled = kTick;
std::vector<Issued> issued;
// All before this is ordered before the running work.
Stamp before_work = kTick;
Stamp work_start = kTick, block_start = kTick;

void order_timelines(const Timeline &earlier, const Timeline &later) {
  if (issued.empty()) return;
  Clock &clock = clocks[&later];
  for (const auto &entry : clocks[&earlier])
    clock[entry.first] = std::max(clock[entry.first], entry.second);
  if (&later != &kHost || clock != clocks[&kWholeDevice]) return;
  clocks.clear();
  issued.clear();
  settled = tick();
}

bool has_waited_for(const Timeline &timeline, Stamp stamp) {
  if (stamp < settled) return true;
  const Issued &work = last_begun(issued, stamp);
  const Clock &clock = clocks[&timeline];
  const auto entry = clock.find(work.stream);
  return entry != clock.end() && entry->second >= work.start;
}

void issue(const char *name, const Timeline &stream) {
  issued.push_back({tick(), name, &stream, Place::of_call(), {}, {}});
  before_work = clocks[&stream] == clocks[&kWholeDevice] ? now : settled;
  clocks[&stream][&stream] = work_start = now;
  const Stamp number = stream.stream_number + 1;
  stream_mark = number < kStreams ? number * kSites : 0;
  block_start = ~Stamp{0};  // A copy has no blocks.
}

// ---- Barriers and warps ------------------------------------------------------------------------

Stamp last_barrier = 0;
// When all of a warp last met; and for each thread, up to when it has seen each lane of its warp.
Stamp warp_met[kMaxThreads / warpSize];
Stamp lane_seen[kMaxThreads][warpSize];

void order_lanes(int warp, unsigned lanes) {
  tick();
  if (lanes == ~0U) {
    warp_met[warp] = now;
    return;
  }
  Stamp seen[warpSize] = {};
  for (unsigned left = lanes; left != 0; left &= left - 1) {
    const Stamp *own = lane_seen[warp * warpSize + __builtin_ctz(left)];
    for (int lane = 0; lane < warpSize; lane++) seen[lane] = std::max(seen[lane], own[lane]);
    seen[__builtin_ctz(left)] = now;
  }
  for (unsigned left = lanes; left != 0; left &= left - 1) {
    memcpy(lane_seen[warp * warpSize + __builtin_ctz(left)], seen, sizeof seen);
  }
}

// For a stamp of the running block.
inline bool is_ordered_in_block(Stamp stamp) {
  const int other = thread_of(stamp);
  if (stamp < last_barrier || other == thread) return true;
  return other / warpSize == thread / warpSize &&
         (stamp < warp_met[thread / warpSize] || stamp < lane_seen[thread][other % warpSize]);
}

// ---- Fences ------------------------------------------------------------------------------------
// What a thread did or saw before its fence is handed over at its block's next atomic or volatile
// write. A block takes all that has been handed over at each atomic or volatile read, whatever the
// address. That is more than a GPU promises, so it can hide a race but cannot invent one.

// A key is a block's start plus a thread's number or one of these.
constexpr Stamp kOfWarp = kMaxThreads, kOfBlock = 2 * kMaxThreads, kToBlockOnly = 4 * kMaxThreads;
struct Fenced {
  Stamp key, until;
};
std::vector<Fenced> fenced;
std::map<Stamp, Stamp> handed_over;
Stamp last_fence[kMaxThreads], last_taken = 0;

void add_fence(bool is_device_wide) {
  const Stamp block = block_start + (is_device_wide ? 0 : kToBlockOnly);
  last_fence[thread] = tick();
  fenced.push_back({block + thread, now});
  fenced.push_back({block + kOfWarp + thread / warpSize, warp_met[thread / warpSize]});
  fenced.push_back({block + kOfBlock, last_barrier});
}

void hand_over() {
  for (const Fenced &each : fenced)
    handed_over[each.key] = std::max(handed_over[each.key], each.until);
  fenced.clear();
}

void take_over() { last_taken = now; }

bool is_handed_over(Stamp stamp, Stamp block) {
  if (last_taken < block_start) return false;
  const Stamp other = thread_of(stamp);
  for (const Stamp key : {other, kOfWarp + other / warpSize, kOfBlock}) {
    const auto entry = handed_over.find(block + key);
    if (entry != handed_over.end() && stamp < entry->second && entry->second <= last_taken)
      return true;
  }
  return false;
}

// An atomic that hands over is itself seen by whoever takes over, who may then reset the counter.
bool is_signal_taken(Stamp atomic) {
  if (atomic < work_start || last_taken < block_start) return false;
  return handed_over.count(last_begun(issued.back().blocks, atomic).start + kOfBlock) != 0;
}

// ---- All together ------------------------------------------------------------------------------

void order_new_block() {
  block_start = last_barrier = tick();
  issued.back().blocks.push_back({now, block_index});
  fenced.clear();
}

bool is_ordered(Stamp stamp) {
  const Issued &work = issued.back();
  if (stamp < work_start) return stamp < before_work || has_waited_for(*work.stream, stamp);
  if (work.blocks.empty()) return true;  // A copy's own.
  if (stamp < block_start) return is_handed_over(stamp, last_begun(work.blocks, stamp).start);
  return is_ordered_in_block(stamp) || is_handed_over(stamp, block_start) ||
         is_handed_over(stamp, block_start + kToBlockOnly);
}

}  // namespace
}  // namespace cuda_kit
