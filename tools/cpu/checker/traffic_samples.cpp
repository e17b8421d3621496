#include "traffic_samples.h"

namespace cuda_kit {

// If no sample has this cost yet, the request becomes that sample.
Sample &Samples::sample_for(const Request &request, Cost cost) {
  for (Sample &sample : samples_) {
    const bool costs_same = sample.cost.paid == cost.paid && sample.cost.needed == cost.needed;
    if (costs_same && sample.request.is_shared == request.is_shared) return sample;
  }
  samples_.push_back({request, cost, 0, 0});
  return samples_.back();
}

// A full warp is more typical than one at an edge of the data.
void Samples::note(const Request &request, Cost cost) {
  Sample &sample = sample_for(request, cost);
  if (request.lane_count() > sample.request.lane_count()) sample.request = request;
  sample.times++;
}

// A large launch is more typical than a small trial.
void Samples::add_launch(const Samples &launch) {
  for (const Sample &added : launch.samples_) {
    Sample &kept = sample_for(added.request, added.cost);
    if (added.times > kept.times_in_launch) {
      kept.request = added.request;
      kept.times_in_launch = added.times;
    }
    kept.times += added.times;
  }
}

const Sample *Samples::typical(bool is_shared) const {
  Cost total = {};
  const Sample *most_wasteful = nullptr, *most_costly = nullptr;
  unsigned long long most_waste = 0, most_cost = 0;
  for (const Sample &sample : samples_) {
    if (sample.request.is_shared != is_shared) continue;
    const unsigned long long paid = sample.times * sample.cost.paid;
    const unsigned long long needed = sample.times * sample.cost.needed;
    total = {total.paid + paid, total.needed + needed};
    if (paid > needed + most_waste) {
      most_wasteful = &sample;
      most_waste = paid - needed;
    }
    if (paid <= needed && paid > most_cost) {
      most_costly = &sample;
      most_cost = paid;
    }
  }
  // A site that is not called wasteful gets a picture with no waste in it, if there is one.
  return total.waste() > 0 || most_costly == nullptr ? most_wasteful : most_costly;
}

unsigned long long Samples::requests(bool is_shared) const {
  unsigned long long count = 0;
  for (const Sample &sample : samples_) {
    if (sample.request.is_shared == is_shared) count += sample.times;
  }
  return count;
}

}  // namespace cuda_kit
