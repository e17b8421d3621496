#include "summary.h"

#include "html.h"

namespace cuda_kit {
namespace page {
namespace {

// "FILE:LINE", as a link if the page shows that line.
void write_line_name(const Contents &contents, const Row &row) {
  const bool is_shown = contents.shows(*row.kernel);
  if (is_shown) html("<a href='#line-%d'>", contents.number_of(row));
  html("%s:%d", row.file.c_str(), row.line);
  if (is_shown) html("</a>");
}

void write_figure_link(const Contents &contents, const Row &row, AccessKind kind) {
  const Figure *figure = contents.figure_for(row, kind);
  if (figure == nullptr) return;
  html(" <a href='#figure-%d'>See the picture.</a>", contents.number_of(*figure));
}

void write_worst_line(const Contents &contents, const Worst &worst) {
  html("<p class='note'><b>The worst line is ");
  write_line_name(contents, *worst.row);
  html("</b>, in %s: on average, %s", worst.row->kernel->name.c_str(),
       describe_worst(worst).c_str());
  write_figure_link(contents, *worst.row, worst.kind);
  html("</p>\n");
}

void write_why_no_line_is_worst(const Contents &contents) {
  if (traffic_totals().empty()) {
    html("<p>None of the program's own kernels finished, so there is nothing to show.</p>\n");
  } else if (!has_loads_or_stores(contents.rows())) {
    html("<p>No kernel made a plain load or store in global or shared memory.</p>\n");
  } else {
    html("<p>No line's loads or stores cost over a tenth more than they need.</p>\n");
  }
}

void write_line_with_most_atomics(const Contents &contents, bool is_shared) {
  const Row *busiest = nullptr;
  unsigned long long most = 0;
  for (const Row &row : contents.rows()) {
    if (row.atomics.in(is_shared) <= most) continue;
    busiest = &row;
    most = row.atomics.in(is_shared);
  }
  if (busiest == nullptr) return;
  const AccessKind kind = {Access::kAtomic, is_shared};
  html("<p class='note atomics'><b>The line with most atomics in %s memory is ",
       kind.memory_name());
  write_line_name(contents, *busiest);
  html("</b>, in %s: it makes %llu.", busiest->kernel->name.c_str(), most);
  write_figure_link(contents, *busiest, kind);
  html("</p>\n");
}

void write_loads_and_stores(const Contents &contents, const KernelTraffic &kernel) {
  const Counts total = counts_of(kernel);
  if (total.sectors + total.shared_passes == 0) return;
  html(" Its loads and stores");
  if (total.sectors > 0) {
    html(" move %llu sector%s of global memory", total.sectors, plural(total.sectors));
  }
  if (total.sectors > 0 && total.shared_passes > 0) html(" and");
  if (total.shared_passes > 0) {
    html(" take %llu pass%s of shared memory", total.shared_passes,
         plural(total.shared_passes, "es"));
  }
  const Worst worst = worst_of(contents.rows(), &kernel);
  if (worst.row == nullptr) {
    html(", and waste little or nothing.");
    return;
  }
  html(". <span class='bad'>They waste %s</span>, most of all at ",
       worst.kind.is_shared ? "passes" : "sectors");
  write_line_name(contents, *worst.row);
  html(".");
}

void list_kernel(const Contents &contents, const KernelTraffic &kernel) {
  if (kernel.sites.empty()) {
    html("<li><b>%s</b> has no access that is counted.</li>\n", kernel.name.c_str());
    return;
  }
  html("<li><a href='#kernel-%d'><b>%s</b></a>:", Contents::number_of(kernel), kernel.name.c_str());
  const AtomicCounts atomics = atomics_of(kernel);
  if (atomics.global > 0) {
    html(" It makes %llu atomic%s in global memory.", atomics.global, plural(atomics.global));
  }
  if (atomics.shared > 0) {
    html(" It makes %llu atomic%s in shared memory.", atomics.shared, plural(atomics.shared));
  }
  write_loads_and_stores(contents, kernel);
  html("</li>\n");
}

void list_kernels(const Contents &contents) {
  html("<ul>\n");
  for (const KernelTraffic &kernel : traffic_totals()) {
    if (contents.shows(kernel)) list_kernel(contents, kernel);
  }
  html("</ul>\n");
  const int count = traffic_totals().size();
  if (count <= kMostKernels) return;
  html("<p>Of %d kernels, this page shows the %d that waste or cost most. ", count, kMostKernels);
  html("The CSV file in the same folder has the loads and stores of the other kernels too.</p>\n");
}

}  // namespace

void write_summary(const Contents &contents) {
  const Worst worst = worst_of(contents.rows());
  if (worst.row != nullptr) write_worst_line(contents, worst);
  write_line_with_most_atomics(contents, /*is_shared=*/false);
  write_line_with_most_atomics(contents, /*is_shared=*/true);
  if (worst.row == nullptr) write_why_no_line_is_worst(contents);
  list_kernels(contents);
}

}  // namespace page
}  // namespace cuda_kit
