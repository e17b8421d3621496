// Cooperative groups: blocks, tiles, coalesced groups, and the grid's ranks.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "expect.h"

namespace cg = cooperative_groups;

// A thread that finds something wrong leaves the line's number for the host.
#define REQUIRE(truth) atomicMax(wrong_line, (truth) ? 0 : __LINE__)

__global__ void ranks(int *wrong_line) {
  const cg::grid_group grid = cg::this_grid();
  const cg::thread_block block = cg::this_thread_block();
  const unsigned t = (threadIdx.z * 3 + threadIdx.y) * 8 + threadIdx.x;
  const unsigned b = blockIdx.y * 2 + blockIdx.x;
  REQUIRE(block.thread_rank() == t && block.size() == 48 && cg::group_size(block) == 48);
  REQUIRE(block.group_index().y == blockIdx.y && block.thread_index().z == threadIdx.z);
  REQUIRE(grid.block_rank() == b && grid.num_blocks() == 6);
  REQUIRE(grid.thread_rank() == b * 48 + t && grid.size() == 288);

  const cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
  REQUIRE(tile.thread_rank() == t % 16 && tile.size() == 16);
  REQUIRE(tile.meta_group_rank() == t / 16 && tile.meta_group_size() == 3);
  const auto quad = cg::tiled_partition<4>(tile);
  REQUIRE(quad.meta_group_rank() == t % 16 / 4 && quad.meta_group_size() == 4);
  REQUIRE(cg::this_thread().size() == 1 && cg::this_thread().thread_rank() == 0);

  const cg::thread_group warp = cg::tiled_partition(block, 32);
  REQUIRE(warp.thread_rank() == t % 32 && warp.size() == (t < 32 ? 32 : 16));
}

// `values` has a place for each thread of the group.
__device__ unsigned sum_over(const cg::thread_group &group, unsigned *values, unsigned value) {
  const unsigned rank = group.thread_rank();
  values[rank] = value;
  for (unsigned step = group.size() / 2; step > 0; step /= 2) {
    group.sync();
    if (rank < step) values[rank] += values[rank + step];
  }
  cg::sync(group);
  return values[0];
}

__global__ void barriers(int *wrong_line) {
  __shared__ unsigned values[64];
  const cg::thread_block block = cg::this_thread_block();
  const unsigned t = threadIdx.x, first = t / 8 * 8;
  REQUIRE(sum_over(block, values, t) == 2016);
  block.sync();
  REQUIRE(sum_over(cg::tiled_partition(block, 8), values + first, t) == 8 * first + 28);
}

__global__ void tiles(int *wrong_line) {
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  const unsigned t = threadIdx.x, rank = t % 8, first = t - rank;
  REQUIRE(tile.shfl(t, 3) == first + 3);
  REQUIRE(tile.shfl_up(t, 2) == (rank < 2 ? t : t - 2));
  REQUIRE(tile.shfl_down(t, 2) == (rank < 6 ? t + 2 : t));
  REQUIRE(tile.shfl_xor(make_uint3(0, 0, t), 1).z == (t ^ 1U));
  REQUIRE(tile.ballot(t % 2) == 0xaa);
  REQUIRE((tile.any(t == 9) != 0) == (first == 8));
  REQUIRE((tile.all(t != 9) != 0) == (first != 8));
  REQUIRE(tile.match_any(t / 2) == 3U << rank / 2 * 2);
  int all_match = 0;
  REQUIRE(tile.match_all(first, all_match) == 0xff && all_match != 0);

  REQUIRE(cg::reduce(tile, t, cg::plus<unsigned>()) == 8 * first + 28);
  REQUIRE(cg::reduce(tile, 0.5 * t, cg::less<double>()) == 0.5 * first);
  REQUIRE(cg::reduce(tile, t, [](unsigned a, unsigned b) { return a | b; }) == first + 7);
  REQUIRE(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2);
  REQUIRE(cg::inclusive_scan(tile, t ^ 1U, cg::greater<unsigned>()) == (t | 1U));
  REQUIRE(cg::exclusive_scan(tile, 2U) == 2 * rank);
}

__global__ void scattered(int *wrong_line) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const unsigned lane = warp.thread_rank(), size = lane % 3 == 2 ? 10 : 11;
  const cg::coalesced_group third = cg::labeled_partition(warp, lane % 3);
  REQUIRE(third.size() == size && third.thread_rank() == lane / 3);
  REQUIRE(third.shfl(lane, 2) == 6 + lane % 3);
  REQUIRE(third.shfl_down(lane, 1) == (lane < 29 ? lane + 3 : lane));
  REQUIRE(third.ballot(lane < 6) == 3);
  REQUIRE(cg::reduce(third, 1U, cg::plus<unsigned>()) == size);
  REQUIRE(cg::exclusive_scan(third, 1U) == lane / 3);
  REQUIRE(cg::binary_partition(warp, lane < 5).size() == (lane < 5 ? 5 : 27));
}

// A GPU need not gather all the lanes of a branch, so only the totals are certain.
__global__ void count_in_branches(unsigned *counts) {
  if (threadIdx.x % 4 == 0) {
    const cg::coalesced_group active = cg::coalesced_threads();
    if (active.thread_rank() == 0) atomicAdd(&counts[0], active.size());
  } else {
    const cg::coalesced_group active = cg::coalesced_threads();
    const unsigned sum = cg::reduce(active, 2U, cg::plus<unsigned>());
    if (active.thread_rank() == 0) atomicAdd(&counts[1], sum);
  }
}

int main() {
  const Results<int> wrong_line(1);
  ranks<<<dim3(2, 3), dim3(8, 3, 2)>>>(wrong_line.device);
  barriers<<<2, 64>>>(wrong_line.device);
  tiles<<<1, 64>>>(wrong_line.device);
  scattered<<<1, 64>>>(wrong_line.device);
  expect(wrong_line[0] == 0, "what a kernel requires", __FILE__, wrong_line[0]);

  const Results<unsigned> counts(2);
  count_in_branches<<<1, 100>>>(counts.device);
  EXPECT(counts[0] == 25 && counts[1] == 150);
  puts("groups: right");
  return 0;
}
