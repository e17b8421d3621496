// NVTX's names for devices, streams and events. No profiler is there to show them.
#pragma once

#include "../driver_types.h"
#include "nvToolsExt.h"

inline void nvtxNameCudaDeviceA(int, const char *) {}
inline void nvtxNameCudaStreamA(cudaStream_t, const char *) {}
inline void nvtxNameCudaEventA(cudaEvent_t, const char *) {}
