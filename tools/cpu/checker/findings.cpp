#include "findings.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include <set>

namespace cuda_kit {
namespace {

struct Failure {
  std::string text;
  std::string refused_kernel;
  bool is_read;
} failure;
std::string launch_refusal;  // Why the launch that is about to fail is refused.
std::set<std::string> kernels_run;

// The call of cudaGetLastError that has just cleared an error.
struct ClearedError {
  cudaError_t error;
  Place place;
} cleared_error;
bool was_cleared_error_asked_for = false;

Suspicion current_suspicion;
std::string suspicion_text;

bool is_failure_ignored() {
  if (failure.text.empty()) return false;
  return !failure.is_read ||
         (!failure.refused_kernel.empty() && kernels_run.count(failure.refused_kernel) == 0);
}

const Advice &advice_for_error(cudaError_t error) {
  if (error == cudaErrorInvalidDevice) return kNoSuchDevice;
  if (error == cudaErrorMemoryAllocation) return kOutOfMemory;
  if (error == cudaErrorUnknown) return kPlannedFailure;  // Only fail_copies gives this error.
  return error == cudaErrorInvalidResourceHandle ? kUnusableHandle : kFailedCall;
}

// Safe in a signal handler.
[[noreturn]] void print_and_exit(const std::string &text) {
  (void)!write(STDERR_FILENO, text.data(), text.size());
  _exit(1);
}

}  // namespace

__thread Side side = Side::kHost;

std::string finding(const Advice &advice, const std::string &line, const std::string &what,
                    const std::string &details) {
  return words("CPU runtime: %s: %s [%s]\n", line.c_str(), what.c_str(), advice.kind) + details +
         words("  %s\n  %s\n", advice.why, advice.fix);
}

void conclude(const std::string &text) {
  side = Side::kNobody;
  fflush(stdout);
  if (is_failure_ignored()) print_and_exit(failure.text);
  print_and_exit(current_suspicion.rank != Rank::kNone ? suspicion_text : text);
}

void refuse_size(const std::string &what) {
  side = Side::kNobody;
  conclude(finding(kTooLarge, Place::of_call().line(), what));
}

void warn_once(const Advice &advice, const char *text) {
  const Unwatched unwatched;
  static std::set<std::string> places_and_lines;
  const Place place = Place::here();
  // Finding the line is slow, so the calls that led here are compared first.
  const char *calls = reinterpret_cast<const char *>(place.calls);
  if (!places_and_lines.emplace(calls, sizeof place.calls).second) return;
  if (!places_and_lines.insert(place.line()).second) return;
  fflush(stdout);
  fprintf(stderr, "CPU runtime: %s: warning: %s\n  %s\n  %s\n", place.line().c_str(), text,
          advice.why, advice.fix);
}

const Suspicion &suspicion() { return current_suspicion; }

// A kernel that works on rubbish may never end, so a suspicion has two seconds to be bettered.
void suspect(const Suspicion &it, const std::string &text) {
  const unsigned seconds = alarm(0);
  conclude_if_call_failed(false);
  current_suspicion = it;
  suspicion_text = text;
  fflush(stdout);
  signal(SIGALRM, [](int) { print_and_exit(suspicion_text); });  // NOLINT(bugprone-signal-handler)
  alarm(seconds > 0 ? seconds : 2);
}

void drop_suspicion() {
  alarm(0);
  current_suspicion.rank = Rank::kNone;
}

void conclude_if_suspected(Rank least) {
  if (current_suspicion.rank >= least) conclude(suspicion_text);
}

void note_refused_launch(const std::string &text) { launch_refusal = text; }

void note_failed_call(cudaError_t error) {
  const Unwatched unwatched;
  std::string text;
  text.swap(launch_refusal);
  if (is_failure_ignored()) return;
  if (text.empty()) {
    text = finding(advice_for_error(error), Place::of_call().line(),
                   words("a CUDA call failed with %s", cudaGetErrorName(error)));
  }
  const bool is_launch = kernel_name != nullptr;
  failure = {text, is_launch ? kernel_name : "", !is_launch};
}

void note_error_read(bool was_read) { failure.is_read = was_read; }

void note_kernel_run(const char *name) { kernels_run.insert(name); }

void conclude_if_call_failed(bool has_failed) {
  if (is_failure_ignored() || (has_failed && !failure.text.empty())) conclude(failure.text);
}

void forget_failure() {
  failure = {};
  forget_cleared_error();
  was_cleared_error_asked_for = false;
}

void note_last_error(cudaError_t error, bool clears) {
  const Unwatched unwatched;
  if (error == cudaSuccess && cleared_error.error != cudaSuccess) {
    was_cleared_error_asked_for = true;
    const std::string text =
        words("the last error is cudaSuccess here, because cudaGetLastError at %s has cleared %s",
              cleared_error.place.line().c_str(), cudaGetErrorName(cleared_error.error));
    warn_once(kClearedError, text.c_str());
  }
  forget_cleared_error();
  if (error != cudaSuccess && clears) cleared_error = {error, Place::here()};
}

void forget_cleared_error() { cleared_error.error = cudaSuccess; }

bool has_asked_for_cleared_error() { return was_cleared_error_asked_for; }

}  // namespace cuda_kit
