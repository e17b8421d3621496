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

// The linker gets the checker first, then the runtime and then the program. They start in that
// order.
__attribute__((constructor)) void start_any_checker() {
  if (start_checker != nullptr) start_checker();
}

__attribute__((format(printf, 3, 0))) void say_with(const char *place, const Advice &advice,
                                                    const char *format, va_list values) {
  char text[512];
  vsnprintf(text, sizeof text, format, values);
  observer->on_finding(advice, text, place);
}

cudaError_t read_last_error(bool clears) {
  const RuntimeLock lock;
  const cudaError_t error = last_error;
  if (error != cudaSuccess) observer->on_error_read(true);
  observer->on_last_error(error, clears);
  if (clears) last_error = cudaSuccess;
  return error;
}

}  // namespace

cudaError_t sticky_error = cudaSuccess;
Observer *observer = &nobody;

RuntimeLock::RuntimeLock() { pthread_mutex_lock(&mutex); }
RuntimeLock::~RuntimeLock() { pthread_mutex_unlock(&mutex); }

constexpr char kToFindTheLine[] =
    "  To find the line, type your command again with sanitize in place of run,\n"
    "  as in:  make sanitize PROG=name\n";

void Observer::on_finding(const Advice &advice, const char *text, const char *place) {
  fflush(stdout);  // Keeps a log in order.
  const bool has_place = place != nullptr;
  fprintf(stderr, "CPU runtime: %s%s%s [%s]\n  %s\n  %s\n%s", has_place ? place : "",
          has_place ? ": " : "", text, advice.kind, advice.why, advice.fix,
          has_place ? "" : kToFindTheLine);
}

// Once is enough, since there is no line to tell one from the next.
void Observer::on_warning(const Advice &advice, const char *text) {
  static bool has_warned = false;
  if (has_warned) return;
  has_warned = true;
  fflush(stdout);
  fprintf(stderr, "CPU runtime: warning: %s\n  %s\n  %s\n%s", text, advice.why, advice.fix,
          kToFindTheLine);
}

void say(const Advice &advice, const char *format, ...) {
  va_list values;
  va_start(values, format);
  say_with(nullptr, advice, format, values);
  va_end(values);
}

void say_at(const char *place, const Advice &advice, const char *format, ...) {
  va_list values;
  va_start(values, format);
  say_with(place, advice, format, values);
  va_end(values);
}

cudaError_t fail(cudaError_t error) {
  const RuntimeLock lock;
  observer->on_failed_call(error);
  return last_error = error;
}

cudaError_t operator,(cudaError_t result, Unread) {
  if (result != cudaSuccess) observer->on_error_read(false);
  return result;
}

}  // namespace cuda_kit

cudaError_t cudaPeekAtLastError() { return cuda_kit::read_last_error(false); }

cudaError_t cudaGetLastError() { return cuda_kit::read_last_error(true); }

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
