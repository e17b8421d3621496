// Checks and counts in one run, and hands the counts to the program: see cuda_kit/usage.h.
#pragma once

#include "observers.h"

namespace cuda_kit {
namespace {

struct Meter : Counting<Checker> {
  void allocated(Allocation &array) override {
    if (array.is_mapped_here()) usage.arrays_kept++;
    Counting::allocated(array);
  }

  void freed(Allocation &array) override {
    if (array.is_mapped_here()) usage.arrays_kept--;
    Counting::freed(array);
  }

  void will_copy(void *to, const void *from, size_t bytes) override {
    if (from != nullptr && is_for_kernels(find_allocation(from)) &&
        !is_for_kernels(find_allocation(to))) {
      usage.bytes_to_host += bytes;
    }
    Counting::will_copy(to, from, bytes);
    if (from == nullptr) return;
    usage.largest_copy = std::max(usage.largest_copy, bytes);
    note_overlaps();
  }

  void begin_kernel(const Kernel &it) override {
    usage.launches++;
    usage.grid = grid_size;
    usage.block = block_size;
    Counting::begin_kernel(it);
    note_overlaps();
  }

  void wait_at_barrier(void *code) override {
    usage.barriers++;
    Counting::wait_at_barrier(code);
  }

  void end_thread() override {
    if (accesses_of[thread] > usage.busiest_accesses) {
      usage.busiest_accesses = accesses_of[thread];
      snprintf(usage.busiest_thread, sizeof usage.busiest_thread, "%s", ThreadName().text);
    }
    accesses_of[thread] = 0;
    Counting::end_thread();
  }

  // A GPU may run a kernel beside a copy, unless the later one's stream has waited for the other.
  void note_overlaps() {
    const Unwatched unwatched;
    const Issued &newest = issued.back();
    Piece piece = {newest.start, kernel != nullptr, false};
    for (Piece &other : pieces) {
      if (other.is_kernel != piece.is_kernel && !has_waited_for(*newest.stream, other.start))
        other.overlaps = piece.overlaps = true;
    }
    pieces.push_back(piece);
    if (newest.stream->stream_number == 0 && usage.default_stream_work == nullptr) {
      usage.default_stream_work = newest.name;
      default_stream_place = newest.place;
    }
  }

  struct Piece {
    Stamp start;
    bool is_kernel, overlaps;
  };
  std::vector<Piece> pieces;
  Place default_stream_place = {};
} *meter;

void write_place(Usage::Line &line, const Place &place) {
  snprintf(line, sizeof line, "%s", place.line().c_str());
}

// One request's odd end is no waste to speak of.
void find_worst(Usage::Memory &memory, bool is_shared) {
  unsigned long long most_waste = 0;
  for (const auto &entry : totals) {
    const Counts &it = entry.second;
    const unsigned long long cost = is_shared ? it.shared_passes : it.sectors;
    const unsigned long long need = is_shared ? it.fewest_passes : it.fewest_sectors;
    const unsigned long long requests = is_shared ? need : it.requests;
    memory.cost += cost;
    if (cost <= need + std::max(most_waste, need / 10)) continue;
    most_waste = cost - need;
    const Site &site = *entry.first.site;
    write_place(memory.worst_place, site.place);
    memory.worst_access = site.access == Access::kRead ? "load" : "store";
    memory.worst_cost = ratio(cost, requests);
    memory.worst_need = ratio(need, requests);
  }
}

// The signal comes at the limit of  ulimit -t.  If this hangs in a lock, a harder limit follows.
void report_endless(int) {
  side = Side::kNobody;
  conclude(finding(kEndless, Place::here(),
                   words("%s is still running here when the time is up",
                         kernel != nullptr ? ThreadName().text : "the host"),
                   launch_line()));
}

}  // namespace

void begin_usage() {
  if (!checks_accesses) return;
  const Unwatched unwatched;
  if (meter == nullptr) observer = meter = new Meter;
  signal(SIGXCPU, report_endless);  // NOLINT(bugprone-signal-handler)
  counts_traffic = true;
  generation++;
  usage = {};
  totals.clear();
  meter->pieces.clear();
}

Usage end_usage(bool judges_errors) {
  if (!checks_accesses) return {};
  const Unwatched unwatched;
  if (!judges_errors && is_failure_ignored()) conclude("");
  failure = {};
  usage.is_known = true;
  for (const Meter::Piece &piece : meter->pieces) usage.lone_pieces += piece.overlaps ? 0 : 1;
  if (usage.default_stream_work != nullptr)
    write_place(usage.default_stream_place, meter->default_stream_place);
  find_worst(usage.global, false);
  find_worst(usage.shared, true);
  return usage;
}

void stop_checking() {
  if (!checks_accesses) return;
  checks_accesses = false;
  counts_traffic = true;
  generation++;
  observer = new Counting<Watcher>;
}

}  // namespace cuda_kit
