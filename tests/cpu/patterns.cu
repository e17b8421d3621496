// Textbook patterns of access, a kernel each. patterns.csv has what ncu counted for them on a GPU.
#include "expect.h"

#define INDEX const unsigned i = blockIdx.x * blockDim.x + threadIdx.x

struct Point {
  float x, y, z;
};

__global__ void offset(const float *in, float *out) {
  INDEX;
  out[i + 1] = in[i + 3];
}
__global__ void stride(const float *in, float *out) {
  INDEX;
  out[2 * i] = in[9 * i];
}
__global__ void broadcast(const float *in, float *out) {
  INDEX;
  out[i] = in[blockIdx.x];
}
__global__ void part_of_warp(const float *in, float *out) {
  INDEX;
  if (i < 75) out[i] = in[i];
}
__global__ void one_field(const Point *in, Point *out) {
  INDEX;
  out[i].y = in[i].x;
}
__global__ void whole_struct(const Point *in, Point *out) {
  INDEX;
  out[i] = in[i];
}

template <class T>
__global__ void copy(const T *in, T *out) {
  INDEX;
  out[i] = in[i];
}

__global__ void grid_stride(const float *in, float *out, unsigned n) {
  INDEX;
  for (unsigned at = i; at < n; at += gridDim.x * blockDim.x) out[at] = in[at];
}

__global__ void two_dimensions(const float *in, float *out) {
  out[threadIdx.x * 100 + threadIdx.y] = in[threadIdx.y * 100 + threadIdx.x];
}

// Thread t writes element t * kStore of a tile, and reads element t * kLoad / kShare.
template <class T, int kStore, int kLoad, int kShare = 1>
__global__ void banks(T *out) {
  constexpr int kMost = kStore > kLoad ? kStore : kLoad;
  __shared__ T tile[32 * kMost];
  for (int part = 0; part < kMost; part++) {
    const unsigned at = part < kStore ? threadIdx.x * kStore + part : 32 * part + threadIdx.x;
    tile[at] = out[threadIdx.x];
    __syncthreads();  // Or nvcc would join the stores.
  }
  out[threadIdx.x] = tile[threadIdx.x * kLoad / kShare];
}

int main() {
  const Results<float> in(4096), out(4096);
  offset<<<2, 64>>>(in.device, out.device);
  stride<<<2, 64>>>(in.device, out.device);
  broadcast<<<2, 64>>>(in.device, out.device);
  part_of_warp<<<2, 50>>>(in.device, out.device);
  grid_stride<<<2, 64>>>(in.device, out.device, 1000);
  two_dimensions<<<1, dim3(12, 10)>>>(in.device, out.device);
  const Results<Point> points(128), more_points(128);
  one_field<<<2, 64>>>(points.device, more_points.device);
  whole_struct<<<2, 64>>>(points.device, more_points.device);
#define COPY(T) copy<<<2, 64>>>((const T *)in.device, (T *)out.device)
  COPY(char);
  COPY(short);
  COPY(double);
  COPY(float2);
  COPY(float3);
  COPY(float4);
#define BANKS(T, ...) banks<T, __VA_ARGS__><<<1, 32>>>((T *)out.device)
  BANKS(float, 1, 2);
  BANKS(float, 4, 32);
  BANKS(float, 3, 33);
  BANKS(float, 1, 1, 32);
  BANKS(char, 1, 8);
  BANKS(double, 1, 1);
  BANKS(double, 2, 4);
  BANKS(double, 1, 1, 2);
  BANKS(double, 1, 1, 32);
  BANKS(double, 1, 2, 3);
  BANKS(float4, 1, 1);
  BANKS(float4, 2, 8);
  BANKS(float4, 1, 1, 2);
  BANKS(float4, 1, 1, 32);
  BANKS(float4, 1, 2, 3);
  OK(cudaDeviceSynchronize());
  puts("patterns: right");
  return 0;
}
