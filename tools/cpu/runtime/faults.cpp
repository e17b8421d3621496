// Turns a crash that concerns a kernel or device memory into a plain message.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "runtime.h"

namespace cuda_kit {
namespace {

struct sigaction earlier_action;

void on_fault(int, siginfo_t *fault, void *) {
  Allocation *allocation = find_allocation(fault->si_addr);
  if (running_kernel() != nullptr) {
    if (open_pages(allocation, fault->si_addr, 1)) return;
    say(kWildPointer, "%s touched a bad address, %p, in %s", kernel_name, fault->si_addr,
        ThreadName().text);
    abandon_kernel(cudaErrorIllegalAddress);
  }
  if (type_of(allocation) == cudaMemoryTypeDevice) {
    say(kDevicePointerOnHost, "the host used a device pointer, which points to %s",
        name_of(*allocation));
    _exit(1);
  }
  sigaction(SIGSEGV, &earlier_action, nullptr);  // Not ours: it happens again, for them.
}

}  // namespace

// Again at each launch, since MPI and others put in handlers of their own.
void catch_bad_addresses() {
  struct sigaction action = {}, earlier = {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;  // The handler may never return.
  sigaction(SIGSEGV, &action, &earlier);
  if (earlier.sa_sigaction == on_fault) return;
  earlier_action = earlier;

  // A stack of its own, in case the fault is that a thread's stack ran out.
  static char stack_memory[1 << 18];
  stack_t stack = {};
  if (sigaltstack(nullptr, &stack) == 0 && stack.ss_flags == SS_DISABLE) {
    stack = {stack_memory, 0, sizeof stack_memory};
    sigaltstack(&stack, nullptr);
  }
}

}  // namespace cuda_kit

// The linker sends a failed assert here.
extern "C" [[noreturn]] void __real___assert_fail(const char *, const char *, unsigned,
                                                  const char *);
extern "C" [[noreturn]] void __wrap___assert_fail(const char *condition, const char *file,
                                                  unsigned line, const char *function) {
  using namespace cuda_kit;
  if (running_kernel() == nullptr) {
    observer->on_program_end(1);
    __real___assert_fail(condition, file, line, function);
  }
  say(kAssertion, "assert(%s) failed at %s:%u, in %s", condition, file, line, ThreadName().text);
  abandon_kernel(cudaErrorAssert);
}
