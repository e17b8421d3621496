// Finds a barrier that only some of a block's threads come to.
// A thread that returns above a barrier is let off. One that has gone past it is not, and is known
// by having reached a later statement of the kernel than the one that the barrier is in.
#pragma once

#include "describe.h"

namespace cuda_kit {
namespace {

struct Progress {
  int statement;
  bool left_early;
} progress[kMaxThreads];

// Since the last barrier: the first thread to wait, and the furthest of those that ended.
struct Witness {
  int thread, statement;
  const void *barrier;
};
constexpr Witness kNoWitness = {-1, -1, nullptr};
Witness waiting = kNoWitness, ended = kNoWitness;

[[noreturn]] void report_divergence(int other, const std::string &what_it_does) {
  side = Side::kNobody;
  drop_suspicion();  // Whatever the barrier was to order has raced by now.
  const auto name = [](int number) { return ThreadName(position(number, block_size)); };
  conclude(finding(kDivergentBarrier, site_at(waiting.barrier, Access::kRead).place,
                   words("%s waits at this barrier, but %s %s", name(waiting.thread).text,
                         name(other).text, what_it_does.c_str()),
                   launch_line()));
}

void note_waiting(const void *barrier) {
  if (waiting.barrier == nullptr) {
    const Unwatched unwatched;
    waiting = {thread, progress[thread].statement, barrier};
    site_at(barrier, Access::kRead);
  } else if (waiting.barrier != barrier) {
    side = Side::kNobody;
    report_divergence(thread, "waits at another, at " + Place::here().line());
  }
  progress[thread].left_early = false;
}

void note_ending() {
  if (!progress[thread].left_early && progress[thread].statement > ended.statement) {
    ended = {thread, progress[thread].statement, nullptr};
  }
  progress[thread] = {0, false};
}

void check_barrier() {
  if (waiting.barrier != nullptr && ended.statement > waiting.statement) {
    report_divergence(ended.thread, "has gone past it");
  }
  waiting = ended = kNoWitness;
}

}  // namespace
}  // namespace cuda_kit
