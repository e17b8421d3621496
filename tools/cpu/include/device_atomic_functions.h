// Atomics and fences. No thread is ever interrupted here, so only the checker has a use for them.
#pragma once

#include "cuda_kit/launch.h"

namespace cuda_kit {

// Programs lead up to a retry with a plain read, and it is right whatever that read gave.
// An exchange may be the first thing to write a place.
enum class Atomic { kUpdate, kRetry, kExchange };

// The accesses between begin_atomic and end_atomic are one atomic.
#ifdef CUDA_KIT_CHECKED
void begin_atomic(const volatile void *address, size_t bytes, Atomic kind);
void end_atomic();
void fence(bool is_device_wide);
#else
inline void begin_atomic(const volatile void *, size_t, Atomic) {}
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
#define CUDA_KIT_ATOMIC_IN_SCOPE(name, kind, result, ...)               \
  template <class T>                                                    \
  CUDA_KIT_INLINE T name(T *address, __VA_ARGS__) {                     \
    cuda_kit::begin_atomic(address, sizeof(T), cuda_kit::Atomic::kind); \
    const T old = *address;                                             \
    *address = (result);                                                \
    cuda_kit::end_atomic();                                             \
    return old;                                                         \
  }
#define CUDA_KIT_ATOMIC(name, ...)                    \
  CUDA_KIT_ATOMIC_IN_SCOPE(name, __VA_ARGS__)         \
  CUDA_KIT_ATOMIC_IN_SCOPE(name##_block, __VA_ARGS__) \
  CUDA_KIT_ATOMIC_IN_SCOPE(name##_system, __VA_ARGS__)

CUDA_KIT_ATOMIC(atomicAdd, kUpdate, old + value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicSub, kUpdate, old - value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicExch, kExchange, value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicMin, kRetry, value < old ? value : old, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicMax, kRetry, value > old ? value : old, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicAnd, kUpdate, (old & value), cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicOr, kUpdate, old | value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicXor, kUpdate, old ^ value, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicInc, kUpdate, old >= value ? 0 : old + 1, cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicDec, kUpdate, old == 0 || old > value ? value : old - 1,
                cuda_kit::Like<T> value)
CUDA_KIT_ATOMIC(atomicCAS, kRetry, old == expected ? value : old, cuda_kit::Like<T> expected,
                cuda_kit::Like<T> value)
#undef CUDA_KIT_ATOMIC
#undef CUDA_KIT_ATOMIC_IN_SCOPE
