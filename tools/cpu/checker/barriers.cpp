#include "barriers.h"

#include <vector>

#include "describe.h"
#include "findings.h"

namespace cuda_kit {
namespace {

struct Progress {
  int statement;
  bool left_early;
};

struct Witness {
  int thread, statement;
};

struct BlockProgress {
  Progress threads[kMaxThreads];
  // Since the last barrier: the first thread to wait, and the furthest of those that ended.
  Witness waiting, ended;
  const void *barrier;  // Null until a thread waits.
};

BlockProgress first_block;
BlockProgress *running_progress = &first_block;

Progress &own_progress() { return running_progress->threads[now().thread]; }

[[noreturn]] void report_divergence(int other, const std::string &what_it_does) {
  side = Side::kNobody;
  drop_suspicion();  // Whatever the barrier was to order has raced by now.
  const ThreadName waiter(position(running_progress->waiting.thread, block_size));
  conclude(finding(kDivergentBarrier,
                   site_at(running_progress->barrier, Access::kRead).place.line(),
                   words("%s waits at this barrier, but %s %s", waiter.text,
                         ThreadName(position(other, block_size)).text, what_it_does.c_str()),
                   launch_line()));
}

}  // namespace

void select_block_for_barriers() {
  static std::vector<BlockProgress *> by_slot = {&first_block};
  while (by_slot.size() <= static_cast<size_t>(now().block_slot))
    by_slot.push_back(new BlockProgress());
  running_progress = by_slot[now().block_slot];
}

void note_waiting(const void *barrier) {
  BlockProgress &block = *running_progress;
  if (block.barrier == nullptr) {
    block.barrier = barrier;
    block.waiting = {now().thread, own_progress().statement};
    site_at(barrier, Access::kRead);
  } else if (block.barrier != barrier) {
    side = Side::kNobody;
    report_divergence(now().thread, "waits at another barrier, at " + Place::here().line());
  }
  own_progress().left_early = false;
}

void note_ending() {
  const Progress &own = own_progress();
  if (!own.left_early && own.statement > running_progress->ended.statement) {
    running_progress->ended = {now().thread, own.statement};
  }
  own_progress() = {0, false};
}

void check_barrier() {
  BlockProgress &block = *running_progress;
  if (block.barrier != nullptr && block.ended.statement > block.waiting.statement) {
    report_divergence(block.ended.thread, "has gone past it");
  }
  block.barrier = nullptr;
  block.ended = {0, 0};
}

// These two are declared in cuda_kit/launch.h.

void reach_statement(int number) { own_progress().statement = number; }

int leave_early() {
  if (side == Side::kKernel) own_progress().left_early = true;
  return 0;
}

}  // namespace cuda_kit
