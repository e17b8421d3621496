// The checker behind make sanitize, make profile and make learn. It is linked into a program that
// was compiled to report every access. This file hears from the runtime, and passes each event on.
#include <stdlib.h>
#include <string.h>

#include "accesses.h"
#include "address_sanitizer.h"
#include "async_copies.h"
#include "barriers.h"
#include "copies.h"
#include "describe.h"
#include "failing_copies.h"
#include "fences.h"
#include "findings.h"
#include "given_arrays.h"
#include "host_accesses.h"
#include "meter.h"
#include "order.h"
#include "thread_counts.h"
#include "traffic.h"
#include "traffic_report.h"

namespace cuda_kit {
namespace {

constexpr double kMostThreads = 1 << 30;
constexpr int kSkippedStatus = 77;

// Where make profile wants the counts. If it is set but empty, they go nowhere.
const char *traffic_file() { return getenv("CUDA_KIT_TRAFFIC"); }

void require_small_grid() {
  const auto count = [](dim3 size) { return 1.0 * size.x * size.y * size.z; };
  const double threads = count(grid_size) * count(block_size);
  if (threads <= kMostThreads) return;
  refuse_size(words("%.0f threads are past the checker's limit of 2^30 in a launch", threads));
}

// Without the compiler's calls, a racy kernel would look clean and a slow one free.
void require_instrumented(const Kernel &kernel) {
  if (has_seen_probe() || kernel.is_library) return;
  conclude(finding(kNotInstrumented, Place::of_call().line(),
                   words("the checker cannot see the accesses of %s", kernel.name)));
}

class Checker : public Observer {
  bool watches_threads() override { return true; }
  bool is_checking() override { return mode().checks; }

  void on_finding(const Advice &advice, const char *text, const char *place) override {
    if (!mode().checks) return Observer::on_finding(advice, text, place);
    const Unwatched unwatched;
    const std::string line = place != nullptr ? place : Place::of_call().line();
    const std::string report = finding(advice, line, text, launch_line());
    const bool is_refused_launch =
        strcmp(advice.why, kBadLaunch.why) == 0 && kernel_in_progress() == nullptr;
    if (!is_refused_launch) conclude(report);
    note_refused_launch(report);
  }

  void on_warning(const Advice &advice, const char *text) override { warn_once(advice, text); }

  void on_failed_call(cudaError_t error) override {
    if (mode().checks) note_failed_call(error);
  }

  void on_error_read(bool was_read) override { note_error_read(was_read); }

  void on_last_error(cudaError_t error, bool clears) override {
    if (mode().checks) note_last_error(error, clears);
  }

  cudaError_t planned_error(const void *copy_target) override {
    return planned_error_of_copy(copy_target);
  }

  void on_program_end(int status) override {
    side = Side::kNobody;
    if (mode().checks) conclude_if_call_failed(status != 0 && status != kSkippedStatus);
    if (traffic_file() != nullptr && *traffic_file() != 0) report_traffic(traffic_file());
  }

  // ---- Memory and streams ----------------------------------------------------------------------

  void on_allocate(Allocation &array) override {
    invalidate_caches();
    if (!mode().checks) return;
    const Unwatched unwatched;
    meter_array(array, 1);
    add_notes(array);
    if (array.is_mapped_here()) add_red_zones(array);
    if (array.is_visible_to_host()) watch_host();
  }

  void on_free(Allocation &array) override {
    invalidate_caches();
    if (!mode().checks) return;
    const Unwatched unwatched;
    settle_doubt();
    require_not_given(array.start);
    meter_array(array, -1);
    free_notes(array);
  }

  void on_stream(bool is_created) override { meter_stream(is_created); }

  void on_order(const Timeline &earlier, const Timeline &later) override {
    if (mode().checks) order_timelines(earlier, later);
  }

  void on_event_timed(const Timeline &event) override {
    if (!mode().checks || has_host_waited_for(event)) return;
    say(kEventNotReady, "the host asks for an event's time before it has waited for that event");
  }

  void on_event_reset(const Timeline &event) override { reset_timeline(event); }

  void on_work_begin(const char *name, const Timeline &stream) override {
    invalidate_caches();
    forget_cleared_error();
    if (mode().checks) order_work(name, stream);
  }

  void before_copy(void *to, const void *from, size_t bytes) override {
    if (!mode().checks) return;
    check_before_copy(to, from, bytes);
    if (from != nullptr) meter_copy(to, from, bytes);
  }

  void after_copy(void *to, const void *from, size_t bytes) override {
    const Unwatched unwatched;
    if (mode().checks) carry_over_unwritten(to, from, bytes);
  }

  // ---- Kernels ---------------------------------------------------------------------------------

  void on_kernel_begin(const Kernel &kernel) override {
    side = Side::kNobody;
    if (!mode().checks) return;
    require_small_grid();
    note_kernel_run(kernel.name);
    order_kernel(kernel);
    forget_fences();
    meter_kernel(kernel);
  }

  void on_block_begin(int slot) override {
    if (!mode().checks) return;
    leave_block(slot);
    order_new_block(slot);
    forget_fences_of_block();
    select_block_for_barriers();
  }

  void on_block_resume(int slot) override {
    if (!mode().checks) return;
    leave_block(slot);
    order_resumed_block(slot);
    select_block_for_barriers();
  }

  static void leave_block(int next_slot) {
    side = Side::kNobody;
    if (next_slot != now().block_slot) invalidate_caches();  // Its shared memory has other cells.
  }

  void on_thread_resume(int thread, const void *stack) override {
    side = Side::kNobody;
    if (mode().counts && thread / warpSize != now().thread / warpSize) count_requests();
    order_thread(thread);
    set_own_stack(stack);
    side = Side::kKernel;
  }

  void on_thread_pause() override { settle_doubt(); }

  void on_barrier_wait(const void *code) override {
    if (!mode().checks) return;
    meter_barrier();
    note_waiting(code);
  }

  void on_thread_end() override {
    if (!mode().checks) return;
    settle_doubt();
    meter_thread_end();
    note_ending();
  }

  void on_barrier_lift() override {
    if (mode().counts) count_requests();
    if (!mode().checks) return;
    check_barrier();
    conclude_if_suspected(Rank::kBetweenBlocks);
    order_barrier();
    share_fences_in_block();
  }

  void on_grid_barrier_lift() override {
    if (!mode().checks) return;
    side = Side::kNobody;
    conclude_if_suspected(Rank::kUnwritten);
    order_grid_barrier();
    forget_fences();
  }

  void on_warp_sync(int warp, unsigned lane_mask, bool orders_memory) override {
    if (mode().counts) count_requests();
    if (!mode().checks || !orders_memory) return;
    order_lanes(warp, lane_mask);
    share_fences_in_warp(warp, lane_mask);
  }

  void before_async_copy(AsyncCopy &copy) override { find_ends(copy); }

  void on_async_copy_start(const AsyncCopy &copy) override {
    if (mode().counts) count_async(copy);  // First, since it may let other lanes run.
    if (mode().checks) check_async_start(copy);
  }

  void on_async_copy_end(const AsyncCopy &copy, bool arrives) override {
    if (mode().checks) check_async_end(copy, arrives);
  }

  void on_kernel_failure() override {
    if (mode().checks) say(kAssertion, "%s calls __trap", ThreadName().text);
  }

  void on_kernel_end() override {
    side = Side::kNobody;
    const Kernel &kernel = *kernel_in_progress();
    conclude_if_suspected(Rank::kUnwritten);
    require_instrumented(kernel);
    if (mode().counts && !kernel.is_library) total_traffic(kernel);
    side = Side::kHost;
  }
};

}  // namespace

// The runtime calls this once the checker's static objects are made, and before the program's are.
void start_checker() {
  join_address_sanitizer();
  const bool profiles = traffic_file() != nullptr;
  set_mode({!profiles, profiles});
  observer = new Checker;
  on_exit([](int status, void *) { observer->on_program_end(status); }, nullptr);
}

}  // namespace cuda_kit
