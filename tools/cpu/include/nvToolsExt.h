// Where older toolkits kept this header.
#pragma once

#warning "CUDA 13 removed <nvToolsExt.h>: include <nvtx3/nvToolsExt.h>, which needs no -lnvToolsExt"
#include "nvtx3/nvToolsExt.h"
