// The checker behind make sanitize, make profile and make learn. It is linked into a program that
// was compiled to report every access. It is one unit of compilation, so that the path of an access
// is inlined.
#define CUDA_KIT_CHECKED
#include <device_atomic_functions.h>

#include "address_sanitizer.h"
#include "hooks.h"
#include "meter.h"

namespace cuda_kit {
namespace {

void at_exit(int status, void *) {
  side = Side::kNobody;
  observer->will_end(status);
}

bool start() noexcept {
  join_address_sanitizer();
  counts_traffic = traffic_file != nullptr;
  checks_accesses = !counts_traffic;
  observer = counts_traffic ? static_cast<Observer *>(new (std::nothrow) Profiler)
                            : new (std::nothrow) Checker;
  sites.resize(2);  // 0 stands for a copy, and 1 is kByHost.
  return on_exit(at_exit, nullptr) == 0;
}

// This file is linked first, so this runs before the program's static objects are made.
__attribute__((unused)) const bool is_started = start();

thread_local Side side_before_atomic;

}  // namespace

void begin_atomic(const volatile void *address, size_t bytes, Atomic kind) {
  side_before_atomic = side;
  if (side != Side::kKernel) return;
  if (kind == Atomic::kUpdate) on_rare<Access::kAtomic, kWhole>(CALLER, address, bytes);
  if (kind == Atomic::kRetry) on_rare<Access::kAtomic, kWhole | kRetry>(CALLER, address, bytes);
  if (kind == Atomic::kExchange)
    on_rare<Access::kAtomic, kWhole | kExchange>(CALLER, address, bytes);
  side = Side::kNobody;
}

void end_atomic() { side = side_before_atomic; }

void fence(bool is_device_wide) {
  if (side == Side::kKernel && checks_accesses) add_fence(is_device_wide);
}

void reach_statement(int number) { progress[thread].statement = number; }
int leave_early() { return static_cast<int>(progress[thread].left_early = side == Side::kKernel); }
bool allow_host_memory() { return is_host_memory_allowed = true; }

}  // namespace cuda_kit
