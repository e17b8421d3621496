// Half precision, on the host and in kernels; and NVTX, which must change nothing.
#include <cuda_fp16.h>
#include <math.h>
#include <nvtx3/nvToolsExt.h>

#include <nvtx3/nvtx3.hpp>

#include "expect.h"

// A thread that finds something wrong leaves the line's number for the host.
#define REQUIRE(truth) atomicMax(wrong_line, (truth) ? 0 : __LINE__)

static_assert(sizeof(half) == 2 && sizeof(half2) == 4, "a GPU's sizes");
static_assert(alignof(half) == 2 && alignof(half2) == 4, "a GPU's alignments");

__host__ __device__ unsigned bits(half h) { return __half_as_ushort(h); }

// A thread for each finite half that is not negative, and for the gap from it to the next.
__global__ void round_every_gap(int *wrong_line) {
  const unsigned low = blockIdx.x * blockDim.x + threadIdx.x, high = low + 1;
  const float x = __half2float(__ushort_as_half(low));
  const float middle = high == 0x7c00 ? 65520 : (x + __half2float(__ushort_as_half(high))) / 2;
  REQUIRE(bits(__float2half(x)) == low && bits(__float2half(-x)) == low + 0x8000);
  REQUIRE(bits(__float2half(middle)) == (low % 2 == 0 ? low : high));
  REQUIRE(bits(__float2half(nextafterf(middle, 0))) == low);
  REQUIRE(bits(__float2half(nextafterf(middle, 1e9F))) == high);
  REQUIRE(bits(__double2half(middle * (1 + 1e-12))) == high);
  REQUIRE(bits(__float2half_rz(middle)) == low && bits(__float2half_ru(middle)) == high);
  REQUIRE(bits(__float2half_rd(middle)) == low && bits(__float2half_rd(-middle)) == high + 0x8000);
}

__device__ bool is(half h, float x) { return __half2float(h) == x; }
__device__ bool is(const half2 &pair, float x, float y) { return is(pair.x, x) && is(pair.y, y); }

__global__ void calculate(int *wrong_line, half one, half three) {
  const half big = 2048, nan = __float2half(NAN);
  REQUIRE(is(big + one, 2048) && is(__hadd(big, three), 2052) && is(one - three, -2));
  REQUIRE(bits(one / three) == 0x3555 && __hisinf(big * -big) == -1);
  REQUIRE(is(__hfma(half(683), three, -big), 1));  // 2049 is no half, but is not rounded.
  REQUIRE(one < three && __hge(three, one) && nan != one && !__hne(nan, one) && __hisnan(nan));
  REQUIRE(is(__hmax(nan, one), 1) && is(__habs(-three), 3) && is(hfloor(half(-1.5)), -2));
  REQUIRE(fabsf(__half2float(hsqrt(three)) - 1.732F) < 0.002F);
  REQUIRE(fabsf(__half2float(hexp(one)) - 2.718F) < 0.004F);
  REQUIRE(__half2int_rn(half(2.5)) == 2 && __half2int_rd(half(-0.5)) == -1);

  half2 pair = __floats2half2_rn(1, 2);
  pair *= __half2half2(three);
  REQUIRE(is(pair, 3, 6) && is(__hfma2(pair, pair, -pair), 6, 30));
  REQUIRE(is(__hgt2(pair, __float2half2_rn(4)), 0, 1) && is(__lowhigh2highlow(pair), 6, 3));
  REQUIRE(__half22float2(pair).y == 6 && __low2float(pair) == 3);
}

__global__ void add_up(half *total, half2 *totals) {
  __shared__ half values[32];
  values[threadIdx.x] = __uint2half_rn(threadIdx.x);
  __syncthreads();
  half sum = values[31 - threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
  if (threadIdx.x == 0) atomicAdd(total, sum);
  atomicAdd(totals, __shfl_sync(~0U, make_half2(1, values[threadIdx.x]), 2));
}

static void check_host() {
  const nvtx3::scoped_range range{"host"};
  EXPECT(bits(1) == 0x3c00 && bits(-2.0F) == 0xc000 && bits(0.1) == 0x2e66);
  EXPECT(__half2float(__ushort_as_half(1)) == ldexpf(1, -24));
  EXPECT(__half2float(__ushort_as_half(0x7bff)) == 65504);
  EXPECT(__half2float(__float2half(1e9F)) == INFINITY && bits(__float2half(NAN)) == 0x7fff);
}

int main() {
  check_host();

  nvtxRangePushA("kernels");
  const Results<int> wrong_line(1);
  round_every_gap<<<0x7c00 / 256, 256>>>(wrong_line.device);
  calculate<<<1, 1>>>(wrong_line.device, half(1), half(3));
  expect(wrong_line[0] == 0, "what a kernel requires", __FILE__, wrong_line[0]);
  nvtxRangePop();

  nvtxEventAttributes_t event = {};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = "sums";
  const nvtxRangeId_t sums = nvtxRangeStartEx(&event);
  const Results<half> total(1);
  const Results<half2> totals(1);
  add_up<<<2, 32>>>(total.device, totals.device);
  EXPECT(__half2float(total[0]) == 992);
  EXPECT(__low2float(totals[0]) == 64 && __high2float(totals[0]) == 128);
  nvtxRangeEnd(sums);
  puts("halves: right");
  return 0;
}
