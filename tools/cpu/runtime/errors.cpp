// The error calls, and what the runtime says on standard error.
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#include "runtime.h"

namespace cuda_kit {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
Observer nobody;
pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

__attribute__((constructor(101))) void announce() {
  // In a job stdout is a file, and a program that is cancelled would lose what it had printed.
  setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  fputs("cuda-kit: running on the CPU runtime, not a GPU\n", stderr);
}

}  // namespace

cudaError_t sticky_error = cudaSuccess;
Observer *observer = &nobody;

Turn::Turn() { pthread_mutex_lock(&mutex); }
Turn::~Turn() { pthread_mutex_unlock(&mutex); }

void Observer::found(const Advice &advice, const char *text) {
  fflush(stdout);  // Keeps a log in order.
  fprintf(stderr, "CPU runtime: %s [%s]\n  %s\n  %s\n  To find the line:  make sanitize\n", text,
          advice.kind, advice.why, advice.mend);
}

void say(const Advice &advice, const char *format, ...) {
  char text[512];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  observer->found(advice, text);
}

cudaError_t fail(cudaError_t error) {
  const Turn turn;
  observer->call_failed(error);
  return last_error = error;
}

cudaError_t operator,(cudaError_t result, Unread) {
  if (result != cudaSuccess) observer->error_read(false);
  return result;
}

}  // namespace cuda_kit

cudaError_t cudaPeekAtLastError() {
  if (cuda_kit::last_error != cudaSuccess) cuda_kit::observer->error_read(true);
  return cuda_kit::last_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  cuda_kit::last_error = cudaSuccess;
  return error;
}

const char *cudaGetErrorName(cudaError_t error) {
#define NAME(name, code, text) \
  if (error == (name)) return #name;
  CUDA_KIT_ERRORS(NAME)
  return "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t error) {
#define TEXT(name, code, text) \
  if (error == (name)) return text;
  CUDA_KIT_ERRORS(TEXT)
  return "unrecognized error code";
}
