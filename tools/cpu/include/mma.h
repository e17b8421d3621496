// Tensor cores: a warp loads, multiplies and stores tiles, of which each lane holds a fragment.
#pragma once

#include "cuda_bf16.h"

#ifdef __CUDACC__
#include "cuda_kit/fragments.h"
#include "cuda_kit/matrix_calls.h"

namespace cuda_kit {

// A tile in memory. The lanes meet before and after they use it, so the checker takes the whole
// load or store for one step of the warp.
template <class Fragment>
class TileAccess {
  using Shape = typename Fragment::Shape;
  static constexpr size_t kBytes = sizeof(typename Fragment::storage_element_type);

 public:
  // CUDA's rule is stricter than these alignments. But many programs break it and work, because a
  // GPU moves 16 bytes at once only for an operand in shared memory.
  TileAccess(const char *call, const void *address, unsigned stride, bool is_row_major)
      : row_step_(is_row_major ? stride : 1), column_step_(is_row_major ? 1 : stride) {
    const size_t run = is_row_major != Shape::kLinesAreColumns ? Shape::kRun * kBytes : kBytes;
    const size_t alignment = run < 4 ? 4 : run;
    lane_ = begin_tile_access(call, address, stride * kBytes, alignment,
                              Shape::kIsSum ? alignment : 16);
  }
  size_t offset_of(int i) const {
    const int index = Shape::index_of(lane_, i);
    return index / Shape::kColumns * row_step_ + index % Shape::kColumns * column_step_;
  }

 private:
  size_t row_step_, column_step_;
  int lane_;
};

template <class Fragment, class T>
void load_tile(Fragment &tile, const T *address, unsigned stride, bool is_row_major) {
  const TileAccess<Fragment> access("load_matrix_sync", address, stride, is_row_major);
  const int count = Fragment::Shape::kPerLane;
  for (int i = 0; i < count; i++) tile.x[i] = address[access.offset_of(i)];
  for (int i = count; i < Fragment::num_elements; i++) tile.x[i] = tile.x[i - count];
  __syncwarp();
}

constexpr unsigned kTf32Bits = 0xffffe000;  // Of a float. The tensor cores ignore the others.

template <class Fragment>
void copy_elements(LaneElements &elements, const Fragment &tile) {
  const int lane = static_cast<int>(
      (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % warpSize);
  elements.count = Fragment::Shape::kPerLane;
  for (int i = 0; i < Fragment::Shape::kPerLane; i++) {
    double value = tile.x[i];
    if (std::is_same<typename Fragment::element_type, nvcuda::wmma::precision::tf32>::value) {
      value = __uint_as_float(__float_as_uint(static_cast<float>(value)) & kTf32Bits);
    }
    elements.indices[i] = Fragment::Shape::index_of(lane, i);
    elements.values[i] = value;
  }
}

template <class Operand, class Sum>
constexpr bool can_accumulate() {
  return std::is_integral<Operand>::value == std::is_integral<Sum>::value &&
         (std::is_same<Operand, __half>::value || !std::is_same<Sum, __half>::value);
}

template <class T>
void round_sum(T &element, double sum, bool /*saturates*/) {
  element = static_cast<T>(sum);
}
inline void round_sum(int &element, double sum, bool saturates) {
  element = saturates ? clamp_to<int>(sum) : static_cast<int>(static_cast<long long>(sum));
}

}  // namespace cuda_kit

namespace nvcuda {
namespace wmma {

// To the nearest, and a tie away from zero.
inline float __float_to_tf32(float x) {
  return x != x ? x : __uint_as_float((__float_as_uint(x) + 0x1000) & cuda_kit::kTf32Bits);
}

template <class Fragment>
void fill_fragment(Fragment &tile, const typename Fragment::storage_element_type &value) {
  for (auto &element : tile.x) element = value;
}

template <class Use, int M, int N, int K, class T, class Layout>
void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &tile,
                      const typename fragment<Use, M, N, K, T, Layout>::storage_element_type *from,
                      unsigned ldm) {
  static_assert(!std::is_same<Use, accumulator>::value,
                "to load an accumulator, add mem_row_major or mem_col_major");
  cuda_kit::load_tile(tile, from, ldm, std::is_same<Layout, row_major>::value);
}

template <int M, int N, int K, class T>
void load_matrix_sync(fragment<accumulator, M, N, K, T> &tile, const T *from, unsigned ldm,
                      layout_t layout) {
  cuda_kit::load_tile(tile, from, ldm, layout == mem_row_major);
}

template <int M, int N, int K, class T>
void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &tile, unsigned ldm,
                       layout_t layout) {
  const cuda_kit::TileAccess<fragment<accumulator, M, N, K, T>> access("store_matrix_sync", to, ldm,
                                                                       layout == mem_row_major);
  for (int i = 0; i < tile.num_elements; i++) to[access.offset_of(i)] = tile.x[i];
  __syncwarp();
}

// d = a * b + c. With `satf`, a sum of integers stops at the ends of int's range.
template <int M, int N, int K, class T, class LayoutA, class LayoutB, class C, class D>
void mma_sync(fragment<accumulator, M, N, K, D> &d,
              const fragment<matrix_a, M, N, K, T, LayoutA> &a,
              const fragment<matrix_b, M, N, K, T, LayoutB> &b,
              const fragment<accumulator, M, N, K, C> &c, bool satf = false) {
  static_assert(cuda_kit::can_accumulate<T, C>() && cuda_kit::can_accumulate<T, D>(),
                "the accumulator's type cannot be used with the operands' type");
  cuda_kit::LaneOperands operands;
  cuda_kit::copy_elements(operands.a, a);
  cuda_kit::copy_elements(operands.b, b);
  cuda_kit::copy_elements(operands.c, c);
  cuda_kit::multiply_in_warp(operands, N, K);
  for (int i = 0; i < d.num_elements; i++) cuda_kit::round_sum(d.x[i], operands.c.values[i], satf);
}

}  // namespace wmma
}  // namespace nvcuda
#endif
