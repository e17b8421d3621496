#include "page.h"

#include <errno.h>
#include <stdlib.h>

#include "html.h"
#include "listing.h"
#include "ranking.h"
#include "style.h"

namespace cuda_kit {
namespace page {
namespace {

constexpr int kMostKernels = 50;
Ranking<kMostKernels> shown_kernels;

Span<const Row> rows_of(const KernelTraffic &kernel, Span<const Row> rows) {
  const Row *first = rows.begin();
  while (first != rows.end() && first->kernel != &kernel) first++;
  const Row *end = first;
  while (end != rows.end() && end->kernel == &kernel) end++;
  return {first, end};
}

Counts total_of(const KernelTraffic &kernel) {
  Counts total = {};
  for (const SiteTraffic &site : kernel.sites) total.add(site.counts);
  return total;
}

int number_of(const KernelTraffic &kernel) { return &kernel - traffic_totals().data(); }

void choose_what_to_show(Span<const Row> rows) {
  const Row *worst_row = worst_of(rows).row;
  for (const KernelTraffic &kernel : traffic_totals()) {
    const Counts total = total_of(kernel);
    // A kernel with no counts is listed too, if there is room.
    const unsigned long long cost = 1 + total.sectors + total.shared_passes;
    // The summary links to the worst line, so its kernel must not lose a tie.
    const bool has_worst_line = worst_row != nullptr && worst_row->kernel == &kernel;
    const unsigned long long waste = worst_of(rows_of(kernel, rows)).waste;
    shown_kernels.offer(&kernel, has_worst_line ? waste + 1 : waste, cost);
  }
  for (const KernelTraffic &kernel : traffic_totals()) {
    if (shown_kernels.has(&kernel)) offer_pictures(rows_of(kernel, rows));
  }
}

void write_head() {
  html(
      "<!DOCTYPE html>\n<html lang='en-GB'>\n<meta charset='utf-8'>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "<meta http-equiv='Content-Security-Policy' "
      "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
      "<title>Memory traffic of %s</title>\n",
      program_invocation_short_name);
  html(kStyle);
  html("<h1>Memory traffic of %s</h1>\n", program_invocation_short_name);
}

void write_verdict(Span<const Row> rows) {
  const Worst worst = worst_of(rows);
  if (traffic_totals().empty()) {
    html("<p>No kernel of the program's own ran to its end, so there is nothing to show.</p>\n");
  } else if (rows.size() == 0) {
    html("<p>No kernel loaded or stored global or shared memory.</p>\n");
  } else if (worst.row == nullptr) {
    html("<p><b>No line costs over a tenth more sectors or passes than it needs.</b></p>\n");
  } else {
    html("<p class='note'><b>The worst line is ");
    write_link(*worst.row);
    html("</b>, in %s: on average, %s ", worst.row->kernel->name.c_str(),
         describe_worst(worst).c_str());
    write_picture_link(worst);
    html("</p>\n");
  }
}

void list_kernel(const KernelTraffic &kernel, Span<const Row> rows) {
  if (rows.size() == 0) {
    html("<li><b>%s</b> has no access that is counted.</li>\n", kernel.name.c_str());
    return;
  }
  const Counts total = total_of(kernel);
  html("<li><a href='#kernel-%d'><b>%s</b></a> ", number_of(kernel), kernel.name.c_str());
  if (total.sectors > 0) {
    html("moves %llu sector%s of global memory", total.sectors, plural(total.sectors));
  }
  if (total.sectors > 0 && total.shared_passes > 0) html(" and ");
  if (total.shared_passes > 0) {
    html("takes %llu pass%s of shared memory", total.shared_passes,
         plural(total.shared_passes, "es"));
  }
  const Worst worst = worst_of(rows);
  if (worst.row == nullptr) {
    html(", with little or no waste.</li>\n");
    return;
  }
  html(". <span class='bad'>It wastes %s</span>, most of all at ",
       worst.is_shared ? "passes" : "sectors");
  write_link(*worst.row);
  html(".</li>\n");
}

void list_kernels(Span<const Row> rows) {
  html("<ul>\n");
  for (const KernelTraffic &kernel : traffic_totals()) {
    if (shown_kernels.has(&kernel)) list_kernel(kernel, rows_of(kernel, rows));
  }
  html("</ul>\n");
  const int count = traffic_totals().size();
  if (count <= kMostKernels) return;
  html(
      "<p>Of %d kernels, this page shows the %d that waste or cost most. The CSV file beside it "
      "has the counts of the others too.</p>\n",
      count, kMostKernels);
}

void write_key() {
  html(R"(<p>Each picture shows one <b>request</b>: one load or store by a <b>warp</b> of 32
threads, which are called its <b>lanes</b>. Solid boxes are the memory that the lanes asked for.
Striped parts are paid for but not used.</p>
<details><summary>More on how to read the pictures</summary>
<p>The request is a real one, of the kind that adds most to the waste or the cost of that access. A
line joins each active lane to the memory that it touches. An inactive lane is crossed out.</p>
<p><b>Global memory</b> moves in <b>sectors</b> of 32 bytes. Each bar is one sector, and the number
beside it says at which byte of the array it starts. Fewer sectors are better.</p>
<p><b>Shared memory</b> has 32 <b>banks</b>. In one <b>pass</b>, each bank serves one word of 4
bytes. Each row is a bank, and each column is a pass. Fewer passes are better.</p>
<p>A solid box shows the number of the lane that uses it, if there is room. In a box, &times;8 means
that 8 lanes share it.</p></details>
)");
}

}  // namespace
}  // namespace page

const char *page_path() { return getenv("CUDA_KIT_TRAFFIC_PAGE"); }

void write_traffic_page(const char *path, Span<const Row> rows) {
  using namespace page;
  choose_what_to_show(rows);
  open_html(path);
  write_head();
  write_verdict(rows);
  list_kernels(rows);
  html(
      "<p><small>These are counts from the CPU runtime, over all launches. They are not times. "
      "Atomics, constant memory and a thread's own variables are not counted. Of an MPI program, "
      "only rank 0 is counted.</small></p>\n");
  if (rows.size() > 0) write_key();
  for (const KernelTraffic &kernel : traffic_totals()) {
    if (kernel.sites.empty() || !shown_kernels.has(&kernel)) continue;
    html("<h2 id='kernel-%d'>%s</h2>\n", number_of(kernel), kernel.name.c_str());
    write_kernel(rows_of(kernel, rows));
  }
  close_html(path);
}

}  // namespace cuda_kit
