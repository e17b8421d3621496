// The calls that the compiler puts before each access for ThreadSanitizer. These take the place of
// that tool's library.
#pragma once

#include "accesses.h"

namespace cuda_kit {
namespace {

// One call can both read and write, so the write counts as a site a byte further on.
__attribute__((noinline)) void on_range(const void *code, const void *written, const void *read,
                                        size_t bytes) {
  if (bytes == 0) return;
  if (read != nullptr) on_access<Access::kRead, kInPieces>(code, read, bytes);
  if (written != nullptr)
    on_access<Access::kWrite, kInPieces>(static_cast<const char *>(code) + 1, written, bytes);
}

template <Access kAccess, int kManner>
__attribute__((noinline)) void on_rare(const void *code, const volatile void *address,
                                       size_t bytes) {
  on_access<kAccess, kManner>(code, address, bytes);
}

}  // namespace
}  // namespace cuda_kit

using namespace cuda_kit;

#define CALLER __builtin_return_address(0)

#define HOOKS_FOR(verb, access, bytes)                                                             \
  void __tsan_##verb##bytes(void *at) { on_access<access, kWhole>(CALLER, at, bytes); }            \
  void __tsan_volatile_##verb##bytes(void *at) {                                                   \
    on_rare<access, kWhole | kVolatile>(CALLER, at, bytes);                                        \
  }                                                                                                \
  void __tsan_unaligned_##verb##bytes(void *at) { on_rare<access, kInPieces>(CALLER, at, bytes); } \
  void __tsan_unaligned_volatile_##verb##bytes(void *at) {                                         \
    on_rare<access, kInPieces>(CALLER, at, bytes);                                                 \
  }
#define HOOKS(bytes) HOOKS_FOR(read, Access::kRead, bytes) HOOKS_FOR(write, Access::kWrite, bytes)

// The host's own atomics, as in std::shared_ptr, become calls too, which must carry them out.
#define HOST_UPDATE(bits, name, builtin)                                                       \
  uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t value, int) { \
    return builtin(at, value, __ATOMIC_SEQ_CST);                                               \
  }
#define HOST_SWAP(bits, name)                                                                      \
  int __tsan_atomic##bits##_##name(uint##bits##_t *at, uint##bits##_t *old, uint##bits##_t value,  \
                                   int, int) {                                                     \
    return __atomic_compare_exchange_n(at, old, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
  }
#define HOST_ATOMICS(bits)                                                      \
  uint##bits##_t __tsan_atomic##bits##_load(uint##bits##_t *at, int) {          \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                               \
  }                                                                             \
  uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                    \
      uint##bits##_t *at, uint##bits##_t old, uint##bits##_t value, int, int) { \
    return __sync_val_compare_and_swap(at, old, value);                         \
  }                                                                             \
  HOST_SWAP(bits, compare_exchange_strong)                                      \
  HOST_SWAP(bits, compare_exchange_weak)                                        \
  HOST_UPDATE(bits, store, __atomic_exchange_n)                                 \
  HOST_UPDATE(bits, exchange, __atomic_exchange_n)                              \
  HOST_UPDATE(bits, fetch_add, __atomic_fetch_add)                              \
  HOST_UPDATE(bits, fetch_sub, __atomic_fetch_sub)                              \
  HOST_UPDATE(bits, fetch_and, __atomic_fetch_and)                              \
  HOST_UPDATE(bits, fetch_or, __atomic_fetch_or)                                \
  HOST_UPDATE(bits, fetch_xor, __atomic_fetch_xor)                              \
  HOST_UPDATE(bits, fetch_nand, __atomic_fetch_nand)

extern "C" {

// clang-format off
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)
HOST_ATOMICS(8) HOST_ATOMICS(16) HOST_ATOMICS(32) HOST_ATOMICS(64)

void __tsan_read_range(void *at, size_t bytes) { on_range(CALLER, nullptr, at, bytes); }
// clang-format on
void __tsan_write_range(void *at, size_t bytes) { on_range(CALLER, at, nullptr, bytes); }
void __tsan_vptr_read(void *at) { on_range(CALLER, nullptr, at, sizeof at); }
void __tsan_vptr_update(void *at, void *) { on_range(CALLER, at, nullptr, sizeof at); }
void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) {}
void __tsan_init() {}
void __tsan_func_entry(void *) {}
void __tsan_func_exit() {}

// The C library has no such calls in it, so tools/cpu/nvcc sends the program's calls of these here.

void *__wrap_memmove(void *to, const void *from, size_t bytes) {
  on_range(CALLER, to, from, bytes);
  return memmove(to, from, bytes);
}

void *__wrap_memset(void *to, int byte, size_t bytes) {
  on_range(CALLER, to, nullptr, bytes);
  return memset(to, byte, bytes);
}

void *__wrap_memcpy(void *to, const void *from, size_t bytes) {
  on_range(CALLER, to, from, bytes);
  return memcpy(to, from, bytes);
}

int __wrap_memcmp(const void *a, const void *b, size_t bytes) {
  for (const void *each : {a, b}) on_range(CALLER, nullptr, each, bytes);
  return memcmp(a, b, bytes);
}

size_t __wrap_fwrite(const void *from, size_t size, size_t count, FILE *file) {
  on_range(CALLER, nullptr, from, size * count);
  return fwrite(from, size, count, file);
}

void __wrap_free(void *pointer) {
  if (side == Side::kHost) {
    const Turn turn;
    const Allocation *array = find_allocation(pointer);
    if (array != nullptr && array->is_mapped_here())
      say(kBadFree, "the host gives %s to free", name_of(*array));
  }
  free(pointer);
}

// Newer versions of clang call these for a copy of a struct.
void *__tsan_memcpy(void *, const void *, size_t) __attribute__((alias("__wrap_memmove")));
void *__tsan_memmove(void *, const void *, size_t) __attribute__((alias("__wrap_memmove")));
void *__tsan_memset(void *, int, size_t) __attribute__((alias("__wrap_memset")));

}  // extern "C"
