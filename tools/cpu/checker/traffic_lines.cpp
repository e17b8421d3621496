#include "traffic_lines.h"

#include <stdlib.h>
#include <string.h>

namespace cuda_kit {
namespace {

PlacedSite place_site(const SiteTraffic &counted) {
  char *file = strdup(counted.site->place.line().c_str());
  char *colon = strrchr(file, ':');
  *colon = 0;
  return {&counted, file, static_cast<int>(strtol(colon + 1, nullptr, 10))};
}

// By file, by line, and then in the order in which the program came to them.
int compare_sites(const void *left, const void *right) {
  const PlacedSite &a = *static_cast<const PlacedSite *>(left);
  const PlacedSite &b = *static_cast<const PlacedSite *>(right);
  if (const int order = strcmp(a.file, b.file)) return order;
  if (a.line != b.line) return a.line - b.line;
  return static_cast<int>(a.traffic - b.traffic);
}

// Writes the kernel's rows from `rows` on, and returns their end.
Row *add_rows(const KernelTraffic &kernel, Row *rows) {
  const size_t count = kernel.sites.size();
  if (count == 0) return rows;
  PlacedSite *sites = new PlacedSite[count];
  for (size_t i = 0; i < count; i++) sites[i] = place_site(kernel.sites[i]);
  qsort(sites, count, sizeof *sites, compare_sites);
  Row *row = nullptr;
  for (const PlacedSite *it = sites; it != sites + count; it++) {
    if (row == nullptr || row->line != it->line || strcmp(row->file, it->file) != 0) {
      row = rows++;
      // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): there is a row for each site
      *row = {&kernel, it->file, it->line, {}, {}, {it, it}};
    }
    row->sites.past_last++;
    const bool is_load = it->traffic->site->access == Access::kRead;
    (is_load ? row->loads : row->stores).add(it->traffic->counts);
  }
  return rows;
}

}  // namespace

Span<const Row> traffic_rows() {
  size_t most_rows = 0;
  for (const KernelTraffic &kernel : traffic_totals()) most_rows += kernel.sites.size();
  Row *const rows = new Row[most_rows];
  Row *end = rows;
  for (const KernelTraffic &kernel : traffic_totals()) end = add_rows(kernel, end);
  return {rows, end};
}

Worst worst_of(Span<const Row> rows) {
  Worst worst = {};
  for (const Row &row : rows) {
    for (const bool is_load : {true, false}) {
      for (const bool is_shared : {false, true}) {
        const Cost cost = cost_of(is_load ? row.loads : row.stores, is_shared);
        if (cost.waste() > worst.waste) worst = {&row, is_load, is_shared, cost.waste()};
      }
    }
  }
  return worst;
}

std::string describe_worst(const Worst &worst) {
  const Counts &it = worst.is_load ? worst.row->loads : worst.row->stores;
  if (worst.is_shared) {
    return words("bank conflicts make each shared %s take %.3g times the passes that it needs.",
                 load_or_store(worst.is_load), ratio(it.shared_passes, it.fewest_passes));
  }
  return words("each %s costs %.3g sectors, where %.3g would do.", load_or_store(worst.is_load),
               ratio(it.sectors, it.requests), ratio(it.fewest_sectors, it.requests));
}

}  // namespace cuda_kit
