// One kernel's part of the page: its source with each line's cost, and a figure for each access.
#pragma once

#include "contents.h"

namespace cuda_kit {
namespace page {

void write_listing(const Contents &contents, const KernelTraffic &kernel);

}  // namespace page
}  // namespace cuda_kit
