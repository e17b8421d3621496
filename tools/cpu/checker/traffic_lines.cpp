#include "traffic_lines.h"

#include <stdlib.h>

namespace cuda_kit {
namespace {

// Finds the site's row, or adds one in its right place. This kernel's rows are the last so far.
Row &row_for(std::vector<Row> &rows, const KernelTraffic &kernel, const Site &site) {
  const std::string place = site.place.line();
  const size_t colon = place.rfind(':');
  const std::string file = place.substr(0, colon);
  const int line = static_cast<int>(strtol(&place[colon + 1], nullptr, 10));
  size_t index = rows.size();
  for (; index > 0 && rows[index - 1].kernel == &kernel; index--) {
    Row &before = rows[index - 1];
    if (before.file == file && before.line == line) return before;
    if (before.file == file ? before.line < line : before.file < file) break;
  }
  return *rows.insert(rows.begin() + index, {&kernel, file, line, {}, {}, {}, {}});
}

}  // namespace

const char *AccessKind::access_name() const {
  if (access == Access::kAtomic) return "atomic";
  return access == Access::kRead ? "load" : "store";
}

bool Row::has_loads_or_stores() const {
  return loads.requests + loads.shared_passes + stores.requests + stores.shared_passes > 0;
}

Counts Row::counts(Access access) const {
  if (access == Access::kAtomic) return {};
  return access == Access::kRead ? loads : stores;
}

std::vector<Row> traffic_rows() {
  std::vector<Row> rows;
  for (const KernelTraffic &kernel : traffic_totals()) {
    for (const SiteTraffic &each : kernel.sites) {
      Row &row = row_for(rows, kernel, *each.site);
      if (each.site->access == Access::kRead) row.loads.add(each.counts);
      if (each.site->access == Access::kWrite) row.stores.add(each.counts);
      row.atomics.add(each.atomics);
      row.sites.push_back(&each);
    }
  }
  return rows;
}

bool has_loads_or_stores(const std::vector<Row> &rows) {
  for (const Row &row : rows) {
    if (row.has_loads_or_stores()) return true;
  }
  return false;
}

Worst worst_of(const std::vector<Row> &rows, const KernelTraffic *kernel) {
  Worst worst = {};
  for (const Row &row : rows) {
    if (kernel != nullptr && row.kernel != kernel) continue;
    for (const AccessKind kind : kAccessKinds) {
      const unsigned long long waste = row.cost(kind).waste();
      if (waste > worst.waste) worst = {&row, kind, waste};
    }
  }
  return worst;
}

std::string describe_worst(const Worst &worst) {
  const Counts it = worst.row->counts(worst.kind.access);
  if (worst.kind.is_shared) {
    return words("bank conflicts make each shared %s take %.3g times the passes that it needs.",
                 worst.kind.access_name(), ratio(it.shared_passes, it.fewest_passes));
  }
  return words("each %s costs %.3g sectors, where %.3g would do.", worst.kind.access_name(),
               ratio(it.sectors, it.requests), ratio(it.fewest_sectors, it.requests));
}

}  // namespace cuda_kit
