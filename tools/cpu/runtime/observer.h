// What the runtime tells the checker. In a plain run there is none, and these do next to nothing.
#pragma once

#include <cuda_kit/launch.h>

#include "advice.h"

namespace cuda_kit {

struct Allocation;
struct AsyncCopy;

// Something that work can be ordered before or after: the host, a stream, an event.
struct Timeline {
  int stream_number;  // For messages. The default stream is 0.
};
extern const Timeline kHost, kWholeDevice;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters): the names say what the arguments are
struct Observer {
  // Whether it wants to hear of each thread and each wait.
  virtual bool watches_threads() { return false; }
  // Whether a finding ends the program.
  virtual bool is_checking() { return false; }

  // `place` is FILE:LINE, or null if the runtime does not know it.
  virtual void on_finding(const Advice &advice, const char *text, const char *place);
  virtual void on_warning(const Advice &advice, const char *text);
  virtual void on_failed_call(cudaError_t error) {}
  virtual void on_error_read(bool was_read) {}
  // The program asks for the last error.
  virtual void on_last_error(cudaError_t error, bool clears) {}
  // An exercise's check can make a right copy fail.
  virtual cudaError_t planned_error(const void *copy_target) { return cudaSuccess; }
  virtual void on_program_end(int status) {}

  virtual void on_allocate(Allocation &array) {}
  virtual void on_free(Allocation &array) {}
  // A stream is created or destroyed.
  virtual void on_stream(bool is_created) {}

  // All that `earlier` has done or waited for comes before what `later` does from now on.
  virtual void on_order(const Timeline &earlier, const Timeline &later) {}
  virtual void on_event_timed(const Timeline &event) {}
  virtual void on_event_reset(const Timeline &event) {}
  // Work is a kernel, a copy or a fill.
  virtual void on_work_begin(const char *name, const Timeline &stream) {}
  // For each row. In a fill, `from` is null.
  virtual void before_copy(void *to, const void *from, size_t bytes) {}
  virtual void after_copy(void *to, const void *from, size_t bytes) {}

  virtual void on_kernel_begin(const Kernel &kernel) {}
  // No two blocks that have begun and not ended have the same slot.
  virtual void on_block_begin(int slot) {}
  virtual void on_block_resume(int slot) {}
  // A thread begins, or goes on after a wait.
  virtual void on_thread_resume(int thread, const void *stack) {}
  // It is about to let other threads run.
  virtual void on_thread_pause() {}
  virtual void on_barrier_wait(const void *code) {}
  virtual void on_thread_end() {}
  // Every thread of the block has ended or is at the barrier.
  virtual void on_barrier_lift() {}
  virtual void on_grid_barrier_lift() {}
  // `orders_memory` is false if the lanes only let each other catch up.
  virtual void on_warp_sync(int warp, unsigned lane_mask, bool orders_memory) {}
  // A thread starts a copy to shared memory: before its source is read, and after.
  virtual void before_async_copy(AsyncCopy &copy) {}
  virtual void on_async_copy_start(const AsyncCopy &copy) {}
  // It does not arrive if its block has ended with no wait for it.
  virtual void on_async_copy_end(const AsyncCopy &copy, bool arrives) {}
  virtual void on_kernel_failure() {}
  virtual void on_kernel_end() {}
};
// NOLINTEND(misc-unused-parameters)
#pragma GCC diagnostic pop

// Null in a program that is not linked with the checker.
__attribute__((weak)) void start_checker();

// Constant-initialised, so that it serves the static objects of a program too.
extern Observer *observer;

}  // namespace cuda_kit
