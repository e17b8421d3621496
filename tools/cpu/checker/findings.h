// A run has one finding, which ends it. One mistake can show in several ways, so the first sign is
// only a suspicion, and a sign that explains more may take its place.
#pragma once

#include <signal.h>

#include <set>

#include "places.h"

namespace cuda_kit {
namespace {

// Whose accesses this thread of the host is making.
enum class Side { kHost, kKernel, kNobody };
thread_local Side side = Side::kHost;

// The linker may give the checker the program's own, watched copy of a library template.
struct Unwatched {
  Unwatched() { side = Side::kNobody; }
  ~Unwatched() { side = earlier; }
  const Side earlier = side;
};

// `details` are whole lines.
std::string finding(const Advice &advice, const Place &place, const std::string &what,
                    const std::string &details = "") {
  return words("CPU runtime: %s: %s [%s]\n", place.line().c_str(), what.c_str(), advice.kind) +
         details + words("  %s\n  %s\n", advice.why, advice.mend);
}

// A failed call is a finding only if the program does not notice it, or does not get over it.
struct Failure {
  std::string text;
  std::string refused_kernel;
  bool is_read;
} failure;
std::set<std::string> kernels_run;

bool is_failure_ignored() {
  if (failure.text.empty()) return false;
  return !failure.is_read ||
         (!failure.refused_kernel.empty() && kernels_run.count(failure.refused_kernel) == 0);
}

// From the sign that explains least.
enum class Rank { kNone, kUnwritten, kNoBarrier, kBetweenBlocks, kLostUpdate };

struct Suspicion {
  Rank rank;
  const Allocation *about;
  struct Site *site;
  std::string text;
} suspicion;

// Safe in a signal handler.
[[noreturn]] void print_and_exit(const std::string &text) {
  (void)!write(STDERR_FILENO, text.data(), text.size());
  _exit(1);
}

// What came earlier is the likelier cause.
[[noreturn]] void conclude(const std::string &text) {
  side = Side::kNobody;
  fflush(stdout);
  if (is_failure_ignored()) print_and_exit(failure.text);
  print_and_exit(suspicion.rank != Rank::kNone ? suspicion.text : text);
}

// A kernel that works on rubbish may never end, so a suspicion has two seconds to be bettered.
void suspect(const Suspicion &it) {
  const unsigned seconds = alarm(0);
  if (is_failure_ignored()) conclude("");
  suspicion = it;
  fflush(stdout);
  signal(SIGALRM, [](int) { print_and_exit(suspicion.text); });  // NOLINT(bugprone-signal-handler)
  alarm(seconds > 0 ? seconds : 2);
}

void drop_suspicion() {
  alarm(0);
  suspicion.rank = Rank::kNone;
}

[[noreturn]] void refuse_size(const std::string &what) {
  conclude(finding(kTooLarge, Place::of_call(), what));
}

}  // namespace
}  // namespace cuda_kit
