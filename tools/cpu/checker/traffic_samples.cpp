#include "traffic_samples.h"

namespace cuda_kit {
namespace {

// Adds a sample that stands for no request yet, if the list has none of this cost.
Sample &sample_for(Sample *&list, const Request &request, Cost cost) {
  for (Sample *it = list; it != nullptr; it = it->next) {
    const bool costs_same = it->cost.paid == cost.paid && it->cost.needed == cost.needed;
    if (costs_same && it->request.is_shared == request.is_shared) return *it;
  }
  list = new Sample{request, cost, 0, 0, list};
  return *list;
}

}  // namespace

// A full warp is more typical than one at an edge of the data.
void note_sample(Sample *&list, const Request &request, const Counts &counts) {
  Sample &sample = sample_for(list, request, cost_of(counts, request.is_shared));
  if (request.lane_count() > sample.request.lane_count()) sample.request = request;
  sample.times++;
}

// A large launch is more typical than a small trial.
void move_samples(Sample *&of_launch, Sample *&of_kernel) {
  while (const Sample *const moved = of_launch) {
    Sample &kept = sample_for(of_kernel, moved->request, moved->cost);
    if (moved->times > kept.times_in_launch) {
      kept.request = moved->request;
      kept.times_in_launch = moved->times;
    }
    kept.times += moved->times;
    of_launch = moved->next;
    delete moved;
  }
}

const Sample *typical_sample(const SiteTraffic &site, bool is_shared) {
  const bool is_wasteful = cost_of(site.counts, is_shared).waste() > 0;
  const Sample *best = nullptr;
  unsigned long long most = 0;
  for (const Sample *it = site.samples; it != nullptr; it = it->next) {
    if (it->request.is_shared != is_shared) continue;
    const bool wastes = it->cost.paid > it->cost.needed;
    unsigned long long share = 0;
    if (is_wasteful && wastes) share = it->times * (it->cost.paid - it->cost.needed);
    if (!is_wasteful && !wastes) share = it->times * it->cost.paid;
    if (best != nullptr && share <= most) continue;
    best = it;
    most = share;
  }
  return best;
}

unsigned long long requests_of(const SiteTraffic &site, bool is_shared) {
  unsigned long long requests = 0;
  for (const Sample *it = site.samples; it != nullptr; it = it->next) {
    if (it->request.is_shared == is_shared) requests += it->times;
  }
  return requests;
}

}  // namespace cuda_kit
