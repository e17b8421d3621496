// Says in words what a request does, and what to change if it is wasteful.
#pragma once

#include "../traffic_requests.h"

namespace cuda_kit {
namespace page {

// Writes a paragraph, and a second one if there is advice.
void write_caption(const Request &request);

}  // namespace page
}  // namespace cuda_kit
