// Where older toolkits kept this header.
#pragma once

#warning \
    "CUDA 13 removed <nvToolsExtCudaRt.h>: include <nvtx3/nvToolsExtCudaRt.h>, which needs no -lnvToolsExt"
#include "nvtx3/nvToolsExtCudaRt.h"
