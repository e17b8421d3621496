// The traffic by source line, and the line that wastes most.
#pragma once

#include "traffic.h"

namespace cuda_kit {

// Part of an array. Each new kind of std::vector would lengthen the checker's build.
template <class T>
struct Span {
  T *first, *past_last;
  T *begin() const { return first; }
  T *end() const { return past_last; }
  size_t size() const { return past_last - first; }
};

struct PlacedSite {
  const SiteTraffic *traffic;
  const char *file;
  int line;
};

// One line of one kernel.
struct Row {
  const KernelTraffic *kernel;
  const char *file;
  int line;
  Counts loads, stores;
  Span<const PlacedSite> sites;
};

// In the order of the kernels' first launches, and then of the files and lines.
// It is for the end of the program, and its memory is never freed.
Span<const Row> traffic_rows();

// The loads or the stores of a line, in one kind of memory.
struct Worst {
  const Row *row;  // Null if no line wastes anything.
  bool is_load, is_shared;
  unsigned long long waste;
};
Worst worst_of(Span<const Row> rows);
// "each load costs 32 sectors, where 4 would do."
std::string describe_worst(const Worst &worst);

inline const char *load_or_store(bool is_load) { return is_load ? "load" : "store"; }

}  // namespace cuda_kit
