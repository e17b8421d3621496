// Draws one request as SVG: the lanes on the left, and the memory that they touch on the right.
#pragma once

#include "../traffic_requests.h"

namespace cuda_kit {
namespace page {

void draw_request(const Request &request);

}  // namespace page
}  // namespace cuda_kit
