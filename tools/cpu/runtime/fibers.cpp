// A kernel with barriers switches fibers at every wait, so the switch is a few lines of assembly.
// The C library's ways to do it, swapcontext and longjmp, take several times as long.
#include "fibers.h"

#include <err.h>
#include <sys/mman.h>

// Pushes the registers that a function must keep, and stores the stack pointer in `*old_top`.
// Then it does the opposite with `new_top`, and so returns to where that stack was left.
extern "C" __attribute__((visibility("hidden"))) void cuda_kit_switch_stacks(void **old_top,
                                                                             void *new_top);

#if defined(__x86_64__)
constexpr int kSavedWords = 8, kReturnAddressWord = 6;  // The last word ends a backtrace.
asm(R"(
  .pushsection .text
  .globl cuda_kit_switch_stacks
  .hidden cuda_kit_switch_stacks
  .type cuda_kit_switch_stacks, @function
  .p2align 4
cuda_kit_switch_stacks:
  push %rbp;  push %rbx;  push %r12;  push %r13;  push %r14;  push %r15
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %r15;  pop %r14;  pop %r13;  pop %r12;  pop %rbx;  pop %rbp
  ret
  .popsection
)");
#elif defined(__aarch64__)
constexpr int kSavedWords = 22, kReturnAddressWord = 20;  // Word 11, for x30, ends a backtrace.
asm(R"(
  .pushsection .text
  .globl cuda_kit_switch_stacks
  .hidden cuda_kit_switch_stacks
  .type cuda_kit_switch_stacks, %function
  .p2align 4
cuda_kit_switch_stacks:
  sub sp, sp, 176
  stp x19, x20, [sp, 0];   stp x21, x22, [sp, 16];  stp x23, x24, [sp, 32]
  stp x25, x26, [sp, 48];  stp x27, x28, [sp, 64];  stp x29, x30, [sp, 80]
  stp d8, d9, [sp, 96];    stp d10, d11, [sp, 112]
  stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]
  str x30, [sp, 160]
  mov x2, sp
  str x2, [x0]
  mov sp, x1
  ldp x19, x20, [sp, 0];   ldp x21, x22, [sp, 16];  ldp x23, x24, [sp, 32]
  ldp x25, x26, [sp, 48];  ldp x27, x28, [sp, 64];  ldp x29, x30, [sp, 80]
  ldp d8, d9, [sp, 96];    ldp d10, d11, [sp, 112]
  ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]
  ldr x2, [sp, 160]
  add sp, sp, 176
  ret x2
  .popsection
)");
#else
#error "The CPU runtime needs an x86-64 or aarch64 processor"
#endif

// AddressSanitizer must be told of each change of stack. These are null in a program without it.
extern "C" {
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **, const void *stack, size_t bytes);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *, const void **stack, size_t *);
}

namespace cuda_kit {

struct Fiber {
  void *top;  // Where its stack pointer was when it stopped.
  const void *stack;
  size_t stack_bytes;
  void (*start)();
  Fiber *next_spare;
};

namespace {

// Each guard is a mapping of its own, and a process can have only so many.
constexpr size_t kGuardBytes = 65536, kMostGuards = 4096;
// The stacks' tops differ by this many bytes, or they would all compete for one set of the cache.
constexpr size_t kStaggerBytes = 320, kMostStagger = 65536;

Fiber host_fiber;
Fiber *current_fiber = &host_fiber;
Fiber *previous_fiber = nullptr;
Fiber *spare_fibers = nullptr;

bool is_sanitizing() { return __sanitizer_start_switch_fiber != nullptr; }

void tell_sanitizer_of_arrival() {
  __sanitizer_finish_switch_fiber(nullptr, &previous_fiber->stack, &previous_fiber->stack_bytes);
}

void begin_fiber() {
  if (is_sanitizing()) tell_sanitizer_of_arrival();
  current_fiber->start();
}

__attribute__((noinline)) void switch_under_sanitizer(Fiber *from, Fiber *to) {
  previous_fiber = from;
  __sanitizer_start_switch_fiber(nullptr, to->stack, to->stack_bytes);
  cuda_kit_switch_stacks(&from->top, to->top);
  tell_sanitizer_of_arrival();
}

Fiber *new_fiber(void (*start)()) {
  static size_t count = 0;
  void *memory = mmap(nullptr, kGuardBytes + stack_bytes(), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED ||
      (count < kMostGuards && mprotect(memory, kGuardBytes, PROT_NONE) != 0)) {
    errx(1,
         "CPU runtime: there is no memory for the stacks of a block's threads. "
         "Check whether `ulimit -v` sets a low limit.");
  }
  char *stack = static_cast<char *>(memory) + kGuardBytes;
  madvise(memory, kGuardBytes + stack_bytes(), MADV_NOHUGEPAGE);
  char *end = stack + stack_bytes() - count++ * kStaggerBytes % kMostStagger;
  // As if it had been switched from, just before begin_fiber.
  void **top = reinterpret_cast<void **>(end) - kSavedWords;
  top[kReturnAddressWord] = reinterpret_cast<void *>(begin_fiber);
  return new Fiber{top, stack, stack_bytes(), start, nullptr};
}

}  // namespace

// A GPU's 512 KB of local memory for each thread, and room for printf. Unused pages cost nothing.
// Under the checker, inlined functions do not share their part of the stack.
size_t stack_bytes() { return (is_sanitizing() ? 3 : 1) * size_t{576} * 1024 + kMostStagger; }

Fiber *spare_fiber(void (*start)()) {
  Fiber *fiber = spare_fibers;
  if (fiber == nullptr) return new_fiber(start);
  spare_fibers = fiber->next_spare;
  return fiber;
}

Fiber *running_fiber() { return current_fiber; }
const void *running_stack() { return current_fiber->stack; }

void switch_to(Fiber *fiber) {
  Fiber *from = current_fiber;
  if (fiber == from) return;
  current_fiber = fiber;
  if (is_sanitizing()) return switch_under_sanitizer(from, fiber);
  cuda_kit_switch_stacks(&from->top, fiber->top);
}

void retire_for(Fiber *fiber) {
  current_fiber->next_spare = spare_fibers;
  spare_fibers = current_fiber;
  switch_to(fiber);
}

}  // namespace cuda_kit
