#include "contents.h"

namespace cuda_kit {
namespace page {
namespace {

// How much a kernel or a figure matters. Its waste counts first, and then its size.
struct Weight {
  unsigned long long waste;
  unsigned long long size;  // Its sectors, passes and atomics together.
  bool exceeds(const Weight &other) const {
    return waste != other.waste ? waste > other.waste : size > other.size;
  }
};

// How many come before this one, if the heaviest come first. Of equals, the earlier comes first.
int rank_of(const std::vector<Weight> &weights, size_t index) {
  int rank = 0;
  for (size_t other = 0; other < weights.size(); other++) {
    if (weights[index].exceeds(weights[other])) continue;
    if (weights[other].exceeds(weights[index]) || other < index) rank++;
  }
  return rank;
}

}  // namespace

Contents::Contents(const std::vector<Row> &rows) : rows_(rows) {
  choose_kernels();
  choose_figures();
}

void Contents::choose_kernels() {
  std::vector<Weight> weights;
  for (const KernelTraffic &kernel : traffic_totals()) {
    const Counts counts = counts_of(kernel);
    const AtomicCounts atomics = atomics_of(kernel);
    weights.push_back({worst_of(rows_, &kernel).waste,
                       counts.sectors + counts.shared_passes + atomics.global + atomics.shared});
  }
  for (size_t i = 0; i < weights.size(); i++) {
    shows_kernel_.push_back(rank_of(weights, i) < kMostKernels);
  }
}

void Contents::choose_figures() {
  std::vector<Weight> weights;
  for (const Row &row : rows_) {
    if (!shows(*row.kernel)) continue;
    for (const SiteTraffic *site : row.sites) {
      for (const bool is_shared : {false, true}) {
        if (site->samples.requests(is_shared) == 0) continue;
        figures_.push_back({&row, site, {site->site->access, is_shared}, false});
        const Cost cost = figures_.back().cost();
        weights.push_back({cost.waste(), cost.paid + site->atomics.in(is_shared)});
      }
    }
  }
  for (size_t i = 0; i < weights.size(); i++) {
    figures_[i].is_shown = rank_of(weights, i) < kMostFigures;
  }
}

const Figure *Contents::figure_for(const Row &row, AccessKind kind) const {
  const Figure *chosen = nullptr;
  for (const Figure &figure : figures_) {
    if (!figure.is_shown || figure.row != &row) continue;
    if (figure.kind.access != kind.access || figure.kind.is_shared != kind.is_shared) continue;
    if (chosen == nullptr || figure.cost().waste() > chosen->cost().waste()) chosen = &figure;
  }
  return chosen;
}

Counts counts_of(const KernelTraffic &kernel) {
  Counts total = {};
  for (const SiteTraffic &site : kernel.sites) total.add(site.counts);
  return total;
}

AtomicCounts atomics_of(const KernelTraffic &kernel) {
  AtomicCounts total = {};
  for (const SiteTraffic &site : kernel.sites) total.add(site.atomics);
  return total;
}

}  // namespace page
}  // namespace cuda_kit
