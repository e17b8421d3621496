// A run has one finding, which ends it. One mistake can show in several ways, so the first sign is
// only a suspicion, and a sign that explains more may take its place.
#pragma once

#include "../runtime/runtime.h"
#include "places.h"
#include "side.h"

namespace cuda_kit {

struct Site;

// The text of a finding at FILE:LINE. `details` are whole lines.
std::string finding(const Advice &advice, const std::string &line, const std::string &what,
                    const std::string &details = "");
// Ends the program. An ignored failure or a suspicion came earlier, so it is printed instead.
[[noreturn]] void conclude(const std::string &text);
[[noreturn]] void refuse_size(const std::string &what);
// Once for each line. The program goes on.
void warn_once(const Advice &advice, const char *text);

// From the sign that explains least.
enum class Rank { kNone, kUnwritten, kNoBarrier, kBetweenBlocks, kLostUpdate };

struct Suspicion {
  Rank rank;
  const Allocation *array;
  Site *site;
};
const Suspicion &suspicion();
void suspect(const Suspicion &it, const std::string &text);
void drop_suspicion();
// Ends the program if there is a suspicion of this rank or a higher one.
void conclude_if_suspected(Rank least);

// A failed call is a finding only if the program does not notice it, or does not get over it.
void note_refused_launch(const std::string &text);
void note_failed_call(cudaError_t error);
void note_error_read(bool was_read);
void note_kernel_run(const char *name);
// Ends the program if it has ignored a failure; or, with `has_failed`, if there was any.
void conclude_if_call_failed(bool has_failed);
void forget_failure();

// Warns if the program asks for the last error again, with no new work since it cleared an error.
void note_last_error(cudaError_t error, bool clears);
void forget_cleared_error();
// Since forget_failure.
bool has_asked_for_cleared_error();

}  // namespace cuda_kit
