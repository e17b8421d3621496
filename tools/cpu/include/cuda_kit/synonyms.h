// Calls that amount to another one here, where all work is done before the call returns and
// there is nothing to tune. Part of cuda_runtime_api.h.
#pragma once

#include "../cuda_runtime_api.h"

// Checks the stream, then makes the call.
#define CUDA_KIT_IN_STREAM(stream, call) \
  (cudaStreamSynchronize(stream) != cudaSuccess ? cudaPeekAtLastError() : (call))

inline cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream = nullptr) {
  return CUDA_KIT_IN_STREAM(stream, cudaMemcpy(to, from, bytes, kind));
}
inline cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream = nullptr) {
  return CUDA_KIT_IN_STREAM(stream,
                            cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind));
}
inline cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes,
                                   cudaStream_t stream = nullptr) {
  return CUDA_KIT_IN_STREAM(stream, cudaMemset(to, byte, bytes));
}
inline cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
  return CUDA_KIT_IN_STREAM(stream, cudaMalloc(pointer, bytes));
}
inline cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  return CUDA_KIT_IN_STREAM(stream, cudaFree(pointer));
}
inline cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  return CUDA_KIT_IN_STREAM(stream, (function(data), cudaSuccess));
}
inline cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function,
                                         void *data, unsigned) {
  return CUDA_KIT_IN_STREAM(stream, (function(stream, cudaSuccess, data), cudaSuccess));
}
#undef CUDA_KIT_IN_STREAM

inline cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}
inline cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}
inline cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}
inline cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
inline cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

inline cudaError_t cudaDeviceCanAccessPeer(int *can, int, int) {
  *can = 0;
  return cudaSuccess;
}

// Hints, in the forms from before and since CUDA 13.
inline cudaError_t cudaMemPrefetchAsync(const void *, size_t, cudaMemLocation, unsigned,
                                        cudaStream_t stream = nullptr) {
  return cudaStreamSynchronize(stream);
}
template <class Place>
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, Place) {
  return cudaSuccess;
}
inline cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }
inline cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }
inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }
inline cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config) {
  *config = cudaSharedMemBankSizeFourByte;
  return cudaSuccess;
}
inline cudaError_t cudaDeviceSetLimit(cudaLimit, size_t) { return cudaSuccess; }
inline cudaError_t cudaProfilerStart() { return cudaSuccess; }
inline cudaError_t cudaProfilerStop() { return cudaSuccess; }
