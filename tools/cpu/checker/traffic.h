// Counts memory traffic as a GPU would have it. A request is one warp at one instruction. The lanes
// run in turn here, so their Nth times at a site since they last met count as one request.
#pragma once

#include <vector>

#include "traffic_samples.h"

namespace cuda_kit {

// The running thread's access. A whole one is a single instruction.
void note_traffic(const Allocation &array, const char *address, size_t bytes, bool is_whole,
                  const Site &site);
// Once the lanes that ran have met, ended or come to a barrier.
void count_requests();
// When the kernel has ended.
void total_traffic(const Kernel &kernel);

// One for each thread's call, as an exercise's check counts them.
struct AtomicCounts {
  unsigned long long global, shared;
  unsigned long long in(bool is_shared) const { return is_shared ? shared : global; }
  void add(const AtomicCounts &more) {
    global += more.global;
    shared += more.shared;
  }
};

struct SiteTraffic {
  const Site *site;
  Counts counts;
  Samples samples;
  // Kept only when make profile wants its page. So are the sites of atomics.
  AtomicCounts atomics;
};
struct KernelTraffic {
  std::string name;  // "transpose<1>"
  std::vector<SiteTraffic> sites;
};
// Over all launches, in the order of the kernels' first launches.
const std::vector<KernelTraffic> &traffic_totals();
void forget_traffic();

}  // namespace cuda_kit
