// clangd reads this before every file (see compile_flags.txt). It declares what nvcc would.
// No build uses it.
#pragma once

// A C file needs none of it.
#ifdef __CUDA__
#pragma clang system_header

// Clang's own CUDA header needs cuRAND's headers too, which a partial toolkit may lack.
#if __has_include(<crt/host_defines.h>) && __has_include(<curand_mtgp32_kernel.h>)
// CUDA 12 removed this template, but an older clang still names it.
#include <cuda.h>
#if CUDA_VERSION >= 12000
template <class T, int kDimensions, int kReadMode>
struct texture;
#endif
#include <__clang_cuda_runtime_wrapper.h>
#else
#include "no_toolkit.h"
#endif

// Clang has no managed variables in CUDA, and would warn of each.
#undef __managed__
#define __managed__ __device__

// Clang turns <<<...>>> into a call of this function, unless it knows that CUDA is 9.2 or later.
extern "C" cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                         cudaStream_t stream = nullptr);
#endif
