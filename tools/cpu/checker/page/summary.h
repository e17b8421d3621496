// The top of the page: the lines to look at first, and a list of the kernels.
#pragma once

#include "contents.h"

namespace cuda_kit {
namespace page {

void write_summary(const Contents &contents);

}  // namespace page
}  // namespace cuda_kit
