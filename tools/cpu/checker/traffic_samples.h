// Keeps real requests of a site, and chooses the one that shows best what the site costs.
#pragma once

#include <vector>

#include "traffic_requests.h"

namespace cuda_kit {

// One request stands for all that have the same cost in the same kind of memory.
struct Sample {
  Request request;
  Cost cost;                           // Of the one request.
  unsigned long long times;            // How many requests it stands for.
  unsigned long long times_in_launch;  // How many of those were in its own launch.
};

class Samples {
 public:
  void note(const Request &request, Cost cost);
  // Adds the samples of a launch that has ended to those of its kernel.
  void add_launch(const Samples &launch);

  // The sample whose requests add most to the waste or, if there is little waste, to the cost.
  // Null if no request went to this kind of memory.
  const Sample *typical(bool is_shared) const;
  unsigned long long requests(bool is_shared) const;

 private:
  Sample &sample_for(const Request &request, Cost cost);

  std::vector<Sample> samples_;
};

}  // namespace cuda_kit
