#include "reports.h"

#include "causes.h"
#include "describe.h"
#include "fences.h"
#include "findings.h"
#include "order.h"

namespace cuda_kit {
namespace {

// Advice, and the line of the mistake if that is neither of the two accesses.
struct Cause {
  const Advice &advice;
  std::string line;
};

std::string race_finding(const Cause &cause, const Conflict &race, bool is_between_streams) {
  const char *who = is_between_streams ? "two streams" : "two threads";
  const std::string element = element_name(*race.array, static_cast<long long>(race.offset));
  const std::string launch =
      is_between_streams ? "" : launch_line() + doubtful_index_above(site_of(race.later)->place);
  return finding(cause.advice, line_of(race.later), words("%s race for %s", who, element.c_str()),
                 access_line(race.earlier, race.earlier_access, is_between_streams) + cause.line +
                     access_line(race.later, race.later_access, is_between_streams) +
                     about(*race.array) + launch);
}

// Two threads of a block that write one element at the same step of the same line need an atomic.
// At different steps of a loop over shared memory, as in a scan, or to start off atomics, they need
// a barrier.
Rank rank_of(const Conflict &race) {
  const Site *site = site_of(race.later);
  const bool is_same_write =
      site == site_of(race.earlier) && site->access == Access::kWrite && !has_atomics(*race.array);
  if (is_same_write && race.array->origin != Origin::kShared) return Rank::kLostUpdate;
  if (!is_of_running_block(race.earlier)) return Rank::kBetweenBlocks;
  const auto first = [site](Stamp stamp) { return site->first_addresses[thread_of(stamp)]; };
  return is_same_write && first(race.earlier) == first(race.later) ? Rank::kLostUpdate
                                                                   : Rank::kNoBarrier;
}

// As in  *count = atomicAdd(count, 1).
bool is_assigned_atomic(const Conflict &race) {
  const Stamp write = race.later_access == Access::kWrite ? race.later : race.earlier;
  const Site *site = site_of(write);
  return site->access == Access::kWrite && has_atomics(*race.array) && assigns_atomic(site->place);
}

const Advice &advice_for(Rank rank, const Conflict &race) {
  if (race.earlier_access == Access::kAtomic && race.later_access == Access::kAtomic)
    return kBlockAtomic;
  if (is_assigned_atomic(race)) return kAssignedAtomic;
  if (rank == Rank::kLostUpdate) return kLostUpdate;
  const bool is_start = has_atomics(*race.array) && (race.earlier_access == Access::kWrite ||
                                                     race.later_access == Access::kWrite);
  if (rank == Rank::kBetweenBlocks) return is_start ? kStartInKernel : kBetweenBlocks;
  if (site_of(race.earlier)->is_async || site_of(race.later)->is_async) return kNoAsyncBarrier;
  if (race.array->origin != Origin::kShared) return kRaceInGlobalMemory;
  return thread_of(race.earlier) / warpSize == thread_of(race.later) / warpSize ? kNoWarpBarrier
                                                                                : kNoBarrier;
}

Cause cause_of(Rank rank, const Conflict &race) {
  const NearMiss miss = near_miss_for(race.earlier);
  if (miss.lock_without_fence != nullptr) {
    return {kNoFenceAfterLock, words("  %s: that thread took a lock here\n",
                                     miss.lock_without_fence->place.line().c_str())};
  }
  if (miss.block_fence != nullptr) {
    return {kBlockFence, words("  %s: the fence after that access is only for its own block\n",
                               miss.block_fence->place.line().c_str())};
  }
  return {advice_for(rank, race), ""};
}

const Advice &advice_for_gap(const Allocation &array, const Gap &gap, const Site &site) {
  if (gap.is_part_of_element) return kPartlyWritten;
  if (suggests_wrong_pitch(array, gap.offset)) return kWrongPitch;
  if (array.origin != Origin::kShared) return kUnwrittenGlobal;
  return site.access == Access::kAtomic ? kUnwrittenCounter : kUnwrittenShared;
}

// Lines for an array in global memory of which only the start is written; or "".
std::string written_part(const Allocation &array) {
  const size_t size = array.label.element_bytes;
  // The search for a gap is exact only for numbers of 4 bytes or more.
  if (array.origin == Origin::kShared || array.label.is_struct || size < 4) return "";
  const Gap gap = gap_in_copy(array, 0, array.bytes);
  if (gap.offset < size || gap.end != array.bytes || gap.is_part_of_element) return "";
  return words(
      "  only elements 0 to %zu of %zu have been written so far\n"
      "  Did the launch or the byte count that fills the array cover all of it?\n",
      gap.offset / size - 1, array.bytes / size);
}

}  // namespace

void report_race(const Conflict &race) {
  const Unwatched unwatched;
  if (race.earlier < now().work_start) conclude(race_finding({kBetweenStreams, ""}, race, true));
  const Suspicion &old = suspicion();
  const Rank rank = rank_of(race);
  if (rank <= old.rank || (old.rank != Rank::kNone && old.array != race.array)) return;
  // A read came too early only if the race is its own.
  if (old.rank == Rank::kUnwritten && old.site != site_of(race.earlier)) return;
  suspect({rank, race.array, site_of(race.later)}, race_finding(cause_of(rank, race), race, false));
}

void report_unwritten_read(const Allocation &array, const Gap &gap, Site &site) {
  if (suspicion().rank != Rank::kNone) return;
  const Unwatched unwatched;
  const bool is_in_part = array.label.is_struct || gap.is_part_of_element;
  const std::string what = element_name(array, static_cast<long long>(gap.offset)) +
                           " is read, but nothing has written " + (is_in_part ? "all of it" : "it");
  const Advice &advice = advice_for_gap(array, gap, site);
  suspect({Rank::kUnwritten, &array, &site},
          access_finding(advice, site, what, &array, written_part(array)));
}

}  // namespace cuda_kit
