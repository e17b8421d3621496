// How an exercise's check begins, tries the learner's code, and ends.
//
//   begin_check();                                first in main
//   trying("n = %d", n);                          before each trial
//   const Usage usage = watch([&] { ... });       round the call of the learner's function
//   fail("wrong-answer", "...");                  the first fault ends the check
//   return pass();                                last in main
#pragma once

#include <stdarg.h>
#include <time.h>
#include <unistd.h>

#include "../../cpu/include/cuda_kit/usage.h"
#include "check.h"

using cuda_kit::Usage;

// So that a function of the learner's cannot take the place of one with the same name.
namespace {

// A few words, made as printf makes them.
struct Words {
  __attribute__((format(printf, 2, 3))) explicit Words(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
  }
  __attribute__((format(printf, 2, 3))) void add(const char *format, ...) {
    const size_t length = strlen(text);
    va_list values;
    va_start(values, format);
    vsnprintf(text + length, sizeof text - length, format, values);
    va_end(values);
  }
  char text[2048];
};

#define trying(...) printf("trying %s\n", Words(__VA_ARGS__).text)

// `kind` is a name in the fault catalogue. Each line of `more` starts with two spaces.
[[noreturn]] inline void fail(const char *kind, const Words &what, const Words &more) {
  printf("check: %s [%s]\n%s\n", what.text, kind, more.text);
  exit(1);
}

// While the learner's function should return an error. To exit is then the mistake, not the error.
bool must_return_error = false;

inline void report_exit() {
  if (!must_return_error) return;
  puts(
      "check: your code exited the program, where it should return the error [ended-early]\n"
      "  The check made this step fail on purpose. A macro such as CHECK exits at an error.\n"
      "  Keep the result of each call in a variable, and return it if it is an error.");
  _exit(1);
}

inline void begin_check() {
  setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // A check that is stopped has still said where it was.
  require_gpu();
  atexit(report_exit);
  srandom(time(nullptr) ^ getpid());
}

// It stays false on a GPU, and under make run and make profile.
bool knows_usage = false;

// Status 0 is no proof, since the learner's code can exit too. tools/node/exercise wants this file.
inline int pass() {
  if (const char *path = getenv("CUDA_KIT_RECEIPT")) {
    FILE *receipt = fopen(path, "w");
    if (receipt == nullptr || fclose(receipt) != 0) err(1, "cannot write %s", path);
  }
  if (!knows_usage) puts("This run judges only the numbers, and not the task's other rules.");
  puts("every answer is right");
  return 0;
}

// With kJudged the check itself says whether CUDA's errors were handled well.
enum class Errors { kFail, kJudged };

// Only the checker counts. Elsewhere the usage is not known, and only the answers are judged.
template <typename Work>
Usage watch(const Work &work, Errors errors = Errors::kFail) {
  Usage usage = {};
  must_return_error = errors == Errors::kJudged;
#ifdef CUDA_KIT_CHECKED
  cuda_kit::begin_usage();
  work();
  usage = cuda_kit::end_usage(errors == Errors::kJudged);
#else
  work();
#endif
  must_return_error = false;
  if (usage.is_known) knows_usage = true;
  const cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess || errors == Errors::kJudged) return usage;
  fail("failed-call", Words("a CUDA call or a launch failed with %s", cudaGetErrorName(error)),
       Words("  CUDA says: %s.", cudaGetErrorString(error)));
}

}  // namespace
