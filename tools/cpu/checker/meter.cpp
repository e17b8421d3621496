#include "meter.h"

#include <signal.h>
#include <stdio.h>

#include "accesses.h"
#include "causes.h"
#include "copies.h"
#include "describe.h"
#include "findings.h"
#include "order.h"
#include "thread_counts.h"
#include "traffic.h"

namespace cuda_kit {
namespace {

// A kernel or a copy.
struct MeteredWork {
  Stamp start;
  bool is_kernel, overlaps;
};

enum class Metering { kNotBegun, kRunning, kEnded };
Metering metering = Metering::kNotBegun;
Usage usage;
std::vector<MeteredWork> metered_work;
Place default_stream_place;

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

// In bytes, from each active lane's address to the next lane's; 0 if the steps differ.
long long step_between_lanes(const Request &request) {
  long long step = 0;
  bool is_first = true;
  for (int lane = 1; lane < warpSize; lane++) {
    if (!request.has_lane(lane - 1) || !request.has_lane(lane)) continue;
    const auto next = static_cast<long long>(request.addresses[lane] - request.addresses[lane - 1]);
    if (!is_first && next != step) return 0;
    step = next;
    is_first = false;
  }
  return step;
}

void find_worst(Usage::Memory &memory, bool is_shared) {
  unsigned long long most_waste = 0;
  for (const KernelTraffic &kernel : traffic_totals()) {
    for (const SiteTraffic &each : kernel.sites) {
      const Cost cost = cost_of(each.counts, is_shared);
      memory.cost += cost.paid;
      if (cost.waste() <= most_waste) continue;
      most_waste = cost.waste();
      const unsigned long long requests = is_shared ? cost.needed : each.counts.requests;
      write_place(memory.worst_place, each.site->place);
      memory.worst_access = each.site->access == Access::kRead ? "load" : "store";
      memory.worst_cost = ratio(cost.paid, requests);
      memory.worst_need = ratio(cost.needed, requests);
      memory.worst_step = step_between_lanes(each.samples.typical(is_shared)->request);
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

bool is_metering() { return metering == Metering::kRunning; }
bool has_metering_ended() { return metering == Metering::kEnded; }
Usage &metered() { return usage; }

void meter_array(const Allocation &array, int change) {
  if (array.is_mapped_here()) usage.arrays_kept += change;
}

void meter_copy(const void *to, const void *from, size_t bytes) {
  if (!is_metering()) return;
  if (is_for_kernels(find_allocation(from)) && !is_for_kernels(find_allocation(to))) {
    usage.bytes_to_host += bytes;
  }
  if (is_for_kernels(find_allocation(to)) && !is_for_kernels(find_allocation(from))) {
    usage.bytes_to_device += bytes;
  }
  if (bytes > usage.largest_copy) usage.largest_copy = bytes;
  note_overlaps(false);
}

void meter_host_access(const Allocation &array, size_t bytes, Access access) {
  if (access == Access::kRead && array.type == cudaMemoryTypeManaged) {
    usage.bytes_to_host_without_copy += bytes;
  }
}

void meter_stream(bool is_created) {
  (is_created ? usage.streams_created : usage.streams_destroyed)++;
}

void meter_kernel(const Kernel &kernel) {
  if (!is_metering()) return;
  if (kernel.is_library) {
    usage.library_calls++;
    return;
  }
  usage.launches++;
  usage.grid = grid_size;
  usage.block = block_size;
  note_overlaps(true);
  meter_threads_of_launch();
}

void meter_barrier() { usage.barriers++; }

// ---- What cuda_kit/usage.h declares ------------------------------------------------------------

void begin_usage() {
  if (!mode().checks) return;
  const Unwatched unwatched;
  signal(SIGXCPU, report_endless);  // NOLINT(bugprone-signal-handler)
  set_mode({true, true});
  metering = Metering::kRunning;
  usage = {};
  reset_thread_counts();
  forget_traffic();
  metered_work.clear();
}

Usage end_usage(bool judges_errors) {
  if (!mode().checks) return {};
  const Unwatched unwatched;
  if (!judges_errors) conclude_if_call_failed(false);
  usage.asks_for_cleared_error = has_asked_for_cleared_error();
  forget_failure();
  metering = Metering::kEnded;
  usage.is_known = true;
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
