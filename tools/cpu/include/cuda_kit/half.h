// The types __half and __half2, and how numbers get in and out. Part of cuda_fp16.h.
#pragma once

#include <math.h>

#include <type_traits>

#include "../vector_types.h"
#include "rounding.h"

struct __half_raw {
  unsigned short x;
};

// A sign, 5 bits of exponent and 10 of fraction. Not every host compiler has such a type.
struct __half {
  __half() = default;
  __half(__half_raw raw) : bits(raw.x) {}
  operator __half_raw() const { return {bits}; }

  // To the nearest, and a tie to the even one. From a double, so that nothing is rounded twice.
  __half(double x) {
    const double size = fabs(x);
    int rest = 0x7c00;  // Infinity.
    if (size < 65520) {
      const int exponent = size < 1.0 / 16384 ? -14 : ilogb(size);
      // The leading 1, and any carry, add to the exponent.
      rest = (exponent + 14) * 1024 + static_cast<int>(rint(ldexp(size, 10 - exponent)));
    }
    bits = static_cast<unsigned short>(x != x ? 0x7fff : rest | (signbit(x) ? 0x8000 : 0));
  }
  template <class Whole, class = typename std::enable_if<std::is_integral<Whole>::value>::type>
  __half(Whole n) : __half(static_cast<double>(n)) {}

  operator float() const {
    const int all = bits, exponent = all >> 10 & 31, fraction = all & 1023;
    float size = exponent == 0 ? ldexpf(static_cast<float>(fraction), -24)
                               : ldexpf(static_cast<float>(1024 + fraction), exponent - 25);
    if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
    return all >= 0x8000 ? -size : size;
  }

  unsigned short bits;
};

struct alignas(4) __half2 {
  __half2() = default;
  __half2(__half low, __half high) : x(low), y(high) {}
  __half x, y;
};

using half = __half;
using half2 = __half2;

inline __half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
inline __half __short_as_half(short bits) { return __ushort_as_half(bits); }
inline unsigned short __half_as_ushort(__half h) { return h.bits; }
inline short __half_as_short(__half h) { return static_cast<short>(h.bits); }

inline float __half2float(__half h) { return h; }
inline __half __double2half(double x) { return x; }
inline __half __float2half(float x) { return x; }
inline __half __float2half_rn(float x) { return x; }
inline __half __int2half_rn(int x) { return x; }
inline __half __uint2half_rn(unsigned x) { return x; }
inline __half __short2half_rn(short x) { return x; }
inline __half __ushort2half_rn(unsigned short x) { return x; }
CUDA_KIT_ROUNDINGS(__half2int, __half, int)
CUDA_KIT_ROUNDINGS(__half2uint, __half, unsigned)
CUDA_KIT_ROUNDINGS(__half2short, __half, short)
CUDA_KIT_ROUNDINGS(__half2ushort, __half, unsigned short)

// Adding 1 to the bits gives the next value away from zero.
inline __half __float2half_rz(float x) {
  const __half h = x;
  return fabsf(h) > fabsf(x) ? __ushort_as_half(h.bits - 1) : h;
}
inline __half __float2half_rd(float x) {
  const __half h = __float2half_rz(x);
  return float{h} > x ? __ushort_as_half(h.bits + 1) : h;
}
inline __half __float2half_ru(float x) {
  const __half h = __float2half_rz(x);
  return float{h} < x ? __ushort_as_half(h.bits + 1) : h;
}

inline __half2 make_half2(__half x, __half y) { return {x, y}; }
inline __half2 __halves2half2(__half x, __half y) { return {x, y}; }
inline __half2 __half2half2(__half h) { return {h, h}; }
inline __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
inline __half2 __float2half2_rn(float x) { return {x, x}; }
inline __half2 __float22half2_rn(float2 pair) { return {pair.x, pair.y}; }
inline float2 __half22float2(__half2 pair) { return {pair.x, pair.y}; }
inline __half __low2half(__half2 pair) { return pair.x; }
inline __half __high2half(__half2 pair) { return pair.y; }
inline float __low2float(__half2 pair) { return pair.x; }
inline float __high2float(__half2 pair) { return pair.y; }
inline __half2 __low2half2(__half2 pair) { return {pair.x, pair.x}; }
inline __half2 __high2half2(__half2 pair) { return {pair.y, pair.y}; }
inline __half2 __lowhigh2highlow(__half2 pair) { return {pair.y, pair.x}; }
inline __half2 __lows2half2(__half2 a, __half2 b) { return {a.x, b.x}; }
inline __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }
