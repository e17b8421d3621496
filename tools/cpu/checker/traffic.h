// Counts memory traffic as a GPU would have it. A request is one warp at one instruction. The lanes
// run in turn here, so their Nth times at a site since they last met count as one request.
#pragma once

#include <vector>

#include "sites.h"

namespace cuda_kit {

constexpr size_t kSectorBytes = 32;

struct Counts {
  unsigned long long requests, sectors, bytes_used, shared_passes, fewest_sectors, fewest_passes;
  void add(const Counts &more);
};

// In sectors for global memory, and in passes for shared memory.
struct Cost {
  unsigned long long paid, needed;
  // One request's odd end is no waste to speak of.
  unsigned long long waste() const { return paid > needed + needed / 10 ? paid - needed : 0; }
};

inline Cost cost_of(const Counts &it, bool is_shared) {
  return is_shared ? Cost{it.shared_passes, it.fewest_passes} : Cost{it.sectors, it.fewest_sectors};
}

inline double ratio(unsigned long long a, unsigned long long b) {
  return static_cast<double>(a) / static_cast<double>(b);
}

// The running thread's access. A whole one is a single instruction.
void note_traffic(const Allocation &array, const char *address, size_t bytes, bool is_whole,
                  const Site &site);
// Once the lanes that ran have met, ended or come to a barrier.
void count_requests();
// When the kernel has ended.
void total_traffic(const Kernel &kernel);

struct Sample;
struct SiteTraffic {
  const Site *site;
  Counts counts;
  Sample *samples;  // See traffic_samples.h.
};
struct KernelTraffic {
  std::string name;  // "transpose<1>"
  std::vector<SiteTraffic> sites;
};
// Over all launches, in the order of the kernels' first launches.
const std::vector<KernelTraffic> &traffic_totals();
void forget_traffic();

}  // namespace cuda_kit
