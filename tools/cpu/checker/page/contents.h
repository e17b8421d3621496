// Chooses the kernels and the figures that the page has room for, and gives them their ids.
#pragma once

#include "../traffic_lines.h"

namespace cuda_kit {
namespace page {

constexpr int kMostKernels = 50;
constexpr int kMostFigures = 100;  // Each takes up to 12 kB.

// A picture and its caption, for one site in one kind of memory.
struct Figure {
  const Row *row;
  const SiteTraffic *site;
  AccessKind kind;
  bool is_shown;
  Cost cost() const { return cost_of(site->counts, kind.is_shared); }
};

class Contents {
 public:
  explicit Contents(const std::vector<Row> &rows);

  const std::vector<Row> &rows() const { return rows_; }
  // Those of the kernels that are shown, in the order of the rows.
  const std::vector<Figure> &figures() const { return figures_; }
  bool shows(const KernelTraffic &kernel) const { return shows_kernel_[number_of(kernel)]; }
  // The most wasteful figure of this kind on the line. Null if none is shown.
  const Figure *figure_for(const Row &row, AccessKind kind) const;

  // For the ids kernel-N, line-N and figure-N.
  static int number_of(const KernelTraffic &kernel) { return &kernel - traffic_totals().data(); }
  int number_of(const Row &row) const { return &row - rows_.data(); }
  int number_of(const Figure &figure) const { return &figure - figures_.data(); }

 private:
  void choose_kernels();
  void choose_figures();

  const std::vector<Row> &rows_;
  std::vector<int> shows_kernel_;  // By the kernel's number.
  std::vector<Figure> figures_;
};

// The sums over all the kernel's sites.
Counts counts_of(const KernelTraffic &kernel);
AtomicCounts atomics_of(const KernelTraffic &kernel);

}  // namespace page
}  // namespace cuda_kit
