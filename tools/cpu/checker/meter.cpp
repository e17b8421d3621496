#include "meter.h"

#include <cuda_kit/usage.h>
#include <signal.h>
#include <stdio.h>

#include "accesses.h"
#include "causes.h"
#include "copies.h"
#include "describe.h"
#include "findings.h"
#include "order.h"
#include "shares.h"
#include "traffic.h"
#include "workload.h"

namespace cuda_kit {
namespace {

// A kernel or a copy.
struct MeteredWork {
  Stamp start;
  bool is_kernel, overlaps;
};

bool is_metering = false;
Usage usage;
std::vector<MeteredWork> metered_work;
Place default_stream_place;
size_t accesses_by_thread[kMaxThreads];

// A GPU may run a kernel beside a copy, unless the later one's stream has waited for the other.
void note_overlaps(bool is_kernel) {
  const Unwatched unwatched;
  const Issued &newest = running_work();
  MeteredWork work = {newest.start, is_kernel, false};
  for (MeteredWork &other : metered_work) {
    if (other.is_kernel != is_kernel && !has_waited_for(*newest.stream, other.start)) {
      other.overlaps = work.overlaps = true;
    }
  }
  metered_work.push_back(work);
  if (newest.stream->stream_number == 0 && usage.default_stream_work == nullptr) {
    usage.default_stream_work = newest.name;
    default_stream_place = newest.place;
  }
}

void write_place(Usage::Line &line, const Place &place) {
  snprintf(line, sizeof line, "%s", place.line().c_str());
}

// One request's odd end is no waste to speak of.
void find_worst(Usage::Memory &memory, bool is_shared) {
  unsigned long long most_waste = 0;
  for (const KernelTraffic &kernel : traffic_totals()) {
    for (const SiteTraffic &each : kernel.sites) {
      const Counts &it = each.counts;
      const unsigned long long cost = is_shared ? it.shared_passes : it.sectors;
      const unsigned long long need = is_shared ? it.fewest_passes : it.fewest_sectors;
      const unsigned long long requests = is_shared ? need : it.requests;
      memory.cost += cost;
      if (cost <= need + most_waste || cost <= need + need / 10) continue;
      most_waste = cost - need;
      write_place(memory.worst_place, each.site->place);
      memory.worst_access = each.site->access == Access::kRead ? "load" : "store";
      memory.worst_cost = ratio(cost, requests);
      memory.worst_need = ratio(need, requests);
    }
  }
}

// The signal comes at the limit of  ulimit -t.  If this hangs in a lock, a harder limit follows.
void report_endless(int) {
  side = Side::kNobody;
  conclude(finding(kEndless, Place::here().line(),
                   words("%s is still running here when the time is up",
                         running_kernel() != nullptr ? ThreadName().text : "the host"),
                   launch_line()));
}

}  // namespace

void meter_array(const Allocation &array, int change) {
  if (array.is_mapped_here()) usage.arrays_kept += change;
}

void meter_copy(const void *to, const void *from, size_t bytes) {
  if (!is_metering) return;
  if (is_for_kernels(find_allocation(from)) && !is_for_kernels(find_allocation(to))) {
    usage.bytes_to_host += bytes;
  }
  if (is_for_kernels(find_allocation(to)) && !is_for_kernels(find_allocation(from))) {
    usage.bytes_to_device += bytes;
  }
  if (bytes > usage.largest_copy) usage.largest_copy = bytes;
  note_overlaps(false);
}

void meter_stream(bool is_created) {
  (is_created ? usage.streams_created : usage.streams_destroyed)++;
}

void meter_kernel() {
  if (!is_metering) return;
  usage.launches++;
  usage.grid = grid_size;
  usage.block = block_size;
  note_overlaps(true);
  count_share_of_kernel();
}

void meter_barrier() { usage.barriers++; }

void meter_access(const Allocation &array, size_t bytes, Access access) {
  Usage::Memory &memory = array.origin == Origin::kShared ? usage.shared : usage.global;
  if (access == Access::kRead) memory.bytes_loaded += bytes;
  if (access == Access::kAtomic) memory.atomics++;
  accesses_by_thread[now().thread]++;
  count_share_of_access(array, bytes, access);
  workload_access(array, bytes, access);
}

void meter_thread_end() {
  size_t &accesses = accesses_by_thread[now().thread];
  if (accesses > usage.busiest_accesses) {
    usage.busiest_accesses = accesses;
    snprintf(usage.busiest_thread, sizeof usage.busiest_thread, "%s", ThreadName().text);
  }
  accesses = 0;
  count_share_of_thread();
}

// ---- What cuda_kit/usage.h declares ------------------------------------------------------------

void begin_usage() {
  if (!mode().checks) return;
  const Unwatched unwatched;
  signal(SIGXCPU, report_endless);  // NOLINT(bugprone-signal-handler)
  set_mode({true, true});
  is_metering = true;
  usage = {};
  begin_shares();
  forget_traffic();
  forget_workload();
  metered_work.clear();
}

Usage end_usage(bool judges_errors) {
  if (!mode().checks) return {};
  const Unwatched unwatched;
  if (!judges_errors) conclude_if_call_failed(false);
  usage.asks_for_cleared_error = has_asked_for_cleared_error();
  forget_failure();
  usage.shares = end_shares();
  usage.is_known = true;
  usage.workload = workload_totals();
  for (const MeteredWork &work : metered_work) usage.lone_pieces += work.overlaps ? 0 : 1;
  if (usage.default_stream_work != nullptr)
    write_place(usage.default_stream_place, default_stream_place);
  find_worst(usage.global, false);
  find_worst(usage.shared, true);
  return usage;
}

void stop_checking() { set_mode({false, true}); }

const char *guess_wrong_index() {
  const Unwatched unwatched;
  static std::string lines;
  lines.clear();
  for (const KernelTraffic &kernel : traffic_totals()) {
    for (const SiteTraffic &each : kernel.sites) {
      if (lines.empty()) lines = doubtful_index_above(each.site->place);
    }
  }
  return lines.c_str();
}

}  // namespace cuda_kit
