// makecontext starts a fiber. After that _setjmp and _longjmp do the switching, since swapcontext
// makes a system call each time. The fortified _longjmp refuses to change stacks.
#undef _FORTIFY_SOURCE

#include "fibers.h"

#include <err.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "runtime.h"

// AddressSanitizer must be told of each change of stack. These are null in a program without it.
extern "C" {
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **, const void *stack, size_t bytes);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *, const void **stack, size_t *);
}

namespace cuda_kit {

struct Fiber {
  jmp_buf place;
  const void *stack;
  size_t stack_bytes;
  void (*start)();  // Null once it has started.
  Fiber *next_spare;
};

namespace {

constexpr size_t kGuardBytes = 65536;

Fiber host;
Fiber *running = &host;
Fiber *previous = nullptr;
Fiber *spares = nullptr;

bool is_sanitizing() { return __sanitizer_start_switch_fiber != nullptr; }

void arrive() {
  if (is_sanitizing()) {
    __sanitizer_finish_switch_fiber(nullptr, &previous->stack, &previous->stack_bytes);
  }
}

void begin() {
  arrive();
  void (*start)() = running->start;
  running->start = nullptr;
  start();
}

void enter_new(const Fiber *fiber) {
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = const_cast<void *>(fiber->stack);
  context.uc_stack.ss_size = fiber->stack_bytes;
  makecontext(&context, begin, 0);
  setcontext(&context);
}

}  // namespace

void (*jump)(jmp_buf, int) = _longjmp;

// A GPU's 512 KB of local memory for each thread, and room for printf. Unused pages cost nothing.
// Under the checker, inlined functions do not share their part of the stack.
size_t stack_bytes() { return is_sanitizing() ? 3 * 589824 : 589824; }

Fiber *spare_fiber(void (*start)()) {
  Fiber *fiber = spares;
  if (fiber != nullptr) {
    spares = fiber->next_spare;
    return fiber;
  }
  void *memory = mmap(nullptr, kGuardBytes + stack_bytes(), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory, kGuardBytes, PROT_NONE) != 0) {
    errx(1, "CPU runtime: no memory for the stacks of a block's threads. Is `ulimit -v` low?");
  }
  return new Fiber{{}, static_cast<char *>(memory) + kGuardBytes, stack_bytes(), start, nullptr};
}

Fiber *running_fiber() { return running; }
const void *running_stack() { return running->stack; }

void switch_to(Fiber *fiber) {
  if (fiber == running) return;
  previous = running;
  running = fiber;
  if (_setjmp(previous->place) == 0) {
    if (is_sanitizing())
      __sanitizer_start_switch_fiber(nullptr, running->stack, running->stack_bytes);
    if (running->start != nullptr) enter_new(running);
    jump(running->place, 1);
  }
  arrive();
}

void retire_for(Fiber *fiber) {
  running->next_spare = spares;
  spares = running;
  switch_to(fiber);
}

}  // namespace cuda_kit
