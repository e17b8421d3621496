// Atomics and fences. No thread is ever interrupted here, so only the checker has a use for them.
#pragma once

#include "cuda_kit/launch.h"

namespace cuda_kit {

// The accesses between begin_atomic and end_atomic are one atomic. A retry is an atomic that
// programs lead up to with a plain read, and that is right whatever that read gave.
#ifdef CUDA_KIT_CHECKED
void begin_atomic(const volatile void *address, size_t bytes, bool is_retry);
void end_atomic();
void fence(bool is_device_wide);
#else
inline void begin_atomic(const volatile void *, size_t, bool) {}
inline void end_atomic() {}
inline void fence(bool) {}
#endif

// Keeps an argument out of template deduction, so that atomicAdd(&some_float, 1) converts the 1.
template <class T>
struct Same {
  using Type = T;
};
template <class T>
using Like = typename Same<T>::Type;

}  // namespace cuda_kit

inline void __threadfence() { cuda_kit::fence(true); }
inline void __threadfence_system() { cuda_kit::fence(true); }
inline void __threadfence_block() { cuda_kit::fence(false); }

// They are templates so that a program's own atomicAdd for double, written for old GPUs, wins.
#define CUDA_KIT_ATOMIC_IN_SCOPE(name, is_retry, result, ...) \
  template <class T>                                          \
  CUDA_KIT_INLINE T name(T *address, __VA_ARGS__) {           \
    cuda_kit::begin_atomic(address, sizeof(T), is_retry);     \
    const T old = *address;                                   \
    *address = (result);                                      \
    cuda_kit::end_atomic();                                   \
    return old;                                               \
  }
#define CUDA_KIT_ATOMIC(name, ...)                    \
  CUDA_KIT_ATOMIC_IN_SCOPE(name, __VA_ARGS__)         \
  CUDA_KIT_ATOMIC_IN_SCOPE(name##_block, __VA_ARGS__) \
  CUDA_KIT_ATOMIC_IN_SCOPE(name##_system, __VA_ARGS__)

CUDA_KIT_ATOMIC(atomicAdd, false, old + value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicSub, false, old - value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicExch, false, value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicMin, true, value < old ? value : old, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicMax, true, value > old ? value : old, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicAnd, false, (old & value), cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicOr, false, old | value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicXor, false, old ^ value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicInc, false, old >= value ? 0 : old + 1, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicDec, false, old == 0 || old > value ? value : old - 1,
                cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicCAS, true, old == expected ? value : old, cuda_kit::Like<T> expected,
                cuda_kit::Like<T> value)
#undef CUDA_KIT_ATOMIC
#undef CUDA_KIT_ATOMIC_IN_SCOPE
