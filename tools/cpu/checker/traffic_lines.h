// The traffic by source line, and the line that wastes most.
#pragma once

#include "traffic.h"

namespace cuda_kit {

// One kind of access to one kind of memory.
struct AccessKind {
  Access access;
  bool is_shared;
  const char *memory_name() const { return is_shared ? "shared" : "global"; }
  const char *access_name() const;  // "load", "store" or "atomic"
};
constexpr AccessKind kAccessKinds[] = {{Access::kRead, false},   {Access::kRead, true},
                                       {Access::kWrite, false},  {Access::kWrite, true},
                                       {Access::kAtomic, false}, {Access::kAtomic, true}};

// One line of one kernel.
struct Row {
  const KernelTraffic *kernel;
  std::string file;
  int line;
  Counts loads, stores;
  AtomicCounts atomics;
  std::vector<const SiteTraffic *> sites;

  bool has_loads_or_stores() const;
  // All zero for atomics.
  Counts counts(Access access) const;
  Cost cost(AccessKind kind) const { return cost_of(counts(kind.access), kind.is_shared); }
};

// In the order of the kernels' first launches, and then of the files and lines.
std::vector<Row> traffic_rows();
bool has_loads_or_stores(const std::vector<Row> &rows);

struct Worst {
  const Row *row;  // Null if no line wastes anything.
  AccessKind kind;
  unsigned long long waste;
};
// Of one kernel, if that is given.
Worst worst_of(const std::vector<Row> &rows, const KernelTraffic *kernel = nullptr);
// "each load costs 32 sectors, where 4 would do."
std::string describe_worst(const Worst &worst);

}  // namespace cuda_kit
