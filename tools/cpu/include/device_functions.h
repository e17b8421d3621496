// Intrinsics for memory, bits and conversions.
#pragma once

#include <math.h>
#include <string.h>
#include <time.h>

#include "cuda_kit/launch.h"
#include "device_atomic_functions.h"

// With one thread at a time and no caches to steer, sleeps and cache hints change nothing.
inline void __nanosleep(unsigned) {}

#define CUDA_KIT_LOAD(name)  \
  template <class T>         \
  T name(const T *address) { \
    return *address;         \
  }
#define CUDA_KIT_STORE(name)                                      \
  template <class T>                                              \
  void name(T *address, typename cuda_kit::Same<T>::Type value) { \
    *address = value;                                             \
  }
CUDA_KIT_LOAD(__ldg)
CUDA_KIT_LOAD(__ldca)
CUDA_KIT_LOAD(__ldcg)
CUDA_KIT_LOAD(__ldcs)
CUDA_KIT_LOAD(__ldlu)
CUDA_KIT_LOAD(__ldcv)
CUDA_KIT_STORE(__stwb)
CUDA_KIT_STORE(__stcg)
CUDA_KIT_STORE(__stcs)
CUDA_KIT_STORE(__stwt)
#undef CUDA_KIT_LOAD
#undef CUDA_KIT_STORE

[[noreturn]] inline void __trap() { cuda_kit::abandon_kernel(cudaErrorLaunchFailure); }
inline long long clock64() { return clock(); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __clz(unsigned x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(unsigned long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline unsigned __brev(unsigned x) {
  unsigned reversed = 0;
  for (int bit = 0; bit < 32; bit++) reversed |= (x >> bit & 1U) << (31 - bit);
  return reversed;
}
inline int __mul24(int a, int b) { return static_cast<int>(1LL * a * b); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffffU) * (b & 0xffffffU); }
inline int __mulhi(int a, int b) { return static_cast<int>(1LL * a * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) {
  return static_cast<unsigned>(1ULL * a * b >> 32);
}

#define CUDA_KIT_SAME_BITS(name, From, To) \
  inline To name(From from) {              \
    To to;                                 \
    memcpy(&to, &from, sizeof to);         \
    return to;                             \
  }
CUDA_KIT_SAME_BITS(__float_as_int, float, int)
CUDA_KIT_SAME_BITS(__float_as_uint, float, unsigned)
CUDA_KIT_SAME_BITS(__int_as_float, int, float)
CUDA_KIT_SAME_BITS(__uint_as_float, unsigned, float)
CUDA_KIT_SAME_BITS(__double_as_longlong, double, long long)
CUDA_KIT_SAME_BITS(__longlong_as_double, long long, double)
#undef CUDA_KIT_SAME_BITS

inline int __float2int_rn(float x) { return static_cast<int>(rintf(x)); }
inline int __float2int_rz(float x) { return static_cast<int>(x); }
inline int __float2int_rd(float x) { return static_cast<int>(floorf(x)); }
inline int __float2int_ru(float x) { return static_cast<int>(ceilf(x)); }
inline int __double2int_rn(double x) { return static_cast<int>(rint(x)); }
inline float __int2float_rn(int x) { return static_cast<float>(x); }
inline float __uint2float_rn(unsigned x) { return static_cast<float>(x); }
inline float __double2float_rn(double x) { return static_cast<float>(x); }
