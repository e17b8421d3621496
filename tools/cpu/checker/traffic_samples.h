// Keeps real requests of a site, and chooses the one that shows best what the site costs.
#pragma once

#include "traffic_requests.h"

namespace cuda_kit {

// One request stands for all that have the same cost. A site has a short list of these.
struct Sample {
  Request request;
  Cost cost;                           // Of the one request.
  unsigned long long times;            // How many requests it stands for.
  unsigned long long times_in_launch;  // How many of those were in its own launch.
  Sample *next;
};

void note_sample(Sample *&list, const Request &request, const Counts &counts);
// When a launch has ended. It leaves `of_launch` empty.
void move_samples(Sample *&of_launch, Sample *&of_kernel);

// The sample whose requests add most to the site's waste or, if it has none, to its cost.
// Null if the site has not touched this kind of memory.
const Sample *typical_sample(const SiteTraffic &site, bool is_shared);
unsigned long long requests_of(const SiteTraffic &site, bool is_shared);

}  // namespace cuda_kit
