#include "listing.h"

#include <string.h>

#include "../traffic_samples.h"
#include "caption.h"
#include "html.h"
#include "picture.h"
#include "ranking.h"
#include "source.h"

namespace cuda_kit {
namespace page {
namespace {

constexpr int kMostPictures = 100;  // Each takes up to 12 kB.
Ranking<kMostPictures> pictures;    // Of samples.

// A site can belong to several kernels, so an id has the numbers of both.
void write_id(const char *kind, const Row &row, const PlacedSite &site) {
  html("%s-%d-%d", kind, static_cast<int>(row.kernel - traffic_totals().data()),
       static_cast<int>(site.traffic - row.kernel->sites.data()));
}

const char *memory_name(bool is_shared) { return is_shared ? "shared" : "global"; }

// ---- The source --------------------------------------------------------------------------------

// Starts a link to the most wasteful picture of this kind on the line. False if there is none.
bool start_picture_link(const Row &row, bool is_load, bool is_shared) {
  const PlacedSite *chosen = nullptr;
  unsigned long long most_waste = 0;
  for (const PlacedSite &site : row.sites) {
    if ((site.traffic->site->access == Access::kRead) != is_load) continue;
    const Sample *sample = typical_sample(*site.traffic, is_shared);
    if (sample == nullptr || !pictures.has(sample)) continue;
    const unsigned long long waste = cost_of(site.traffic->counts, is_shared).waste();
    if (chosen != nullptr && waste <= most_waste) continue;
    chosen = &site;
    most_waste = waste;
  }
  if (chosen == nullptr) return false;
  html("<a href='#");
  write_id(memory_name(is_shared), row, *chosen);
  html("'>");
  return true;
}

void write_cost(const Row &row, bool is_load, bool is_shared) {
  const Cost cost = cost_of(is_load ? row.loads : row.stores, is_shared);
  if (cost.paid == 0) return;
  html("<span>");
  const bool is_link = start_picture_link(row, is_load, is_shared);
  html("%s %s", memory_name(is_shared), load_or_store(is_load));
  if (is_link) html("</a>");
  html(": %llu %s%s", cost.paid, is_shared ? "pass" : "sector",
       plural(cost.paid, is_shared ? "es" : "s"));
  if (cost.waste() > 0) html(", <b class='bad'>where %llu would do</b>", cost.needed);
  html("</span>");
}

void write_counted_line(const Row &row, const SourceFile &source) {
  const bool is_wasteful = worst_of({&row, &row + 1}).row != nullptr;
  html("<div class='%s' id='", is_wasteful ? "wasteful" : "counted");
  write_id("line", row, *row.sites.first);
  html("'><i>%d</i><code>%s</code><div class='cost'>", row.line, source.line(row.line));
  for (const bool is_load : {true, false}) {
    for (const bool is_shared : {false, true}) write_cost(row, is_load, is_shared);
  }
  html("</div></div>\n");
}

void write_plain_lines(const SourceFile &source, int first, int last) {
  for (int number = first; number <= last; number++) {
    html("<div><i>%d</i><code>%s</code></div>\n", number, source.line(number));
  }
}

void write_source(Span<const Row> rows, const SourceFile &source) {
  html("<div class='source'>\n");
  int written = 0;  // The last line so far.
  for (const Row &row : rows) {
    const int start = source.context_start(row.line);
    if (written > 0 && start > written + 1) html("<div><i>&vellip;</i></div>\n");
    write_plain_lines(source, start > written ? start : written + 1, row.line - 1);
    write_counted_line(row, source);
    written = source.context_end(row.line);
    const Row *next = &row + 1;
    if (next != rows.end() && next->line <= written) written = next->line - 1;
    write_plain_lines(source, row.line + 1, written);
  }
  html("</div>\n");
}

// ---- The figures -------------------------------------------------------------------------------

// Which request the picture shows, and how far it stands for the others.
void write_origin(const Row &row, const SiteTraffic &site, const Sample &sample) {
  const Request &request = sample.request;
  html("<p><small>This is warp %d of block (%d, %d, %d) in %s. ", request.warp,
       static_cast<int>(request.block.x), static_cast<int>(request.block.y),
       static_cast<int>(request.block.z), row.kernel->name.c_str());
  const int idle = warpSize - request.lane_count();
  if (idle > 0) html("%d of its 32 lanes %s inactive. ", idle, idle == 1 ? "is" : "are");
  html("Each active lane %ss %d byte%s. ", load_or_store(site.site->access == Access::kRead),
       static_cast<int>(request.bytes), plural(request.bytes));
  html("Requests with this cost: %llu of %llu.</small></p>", sample.times,
       requests_of(site, request.is_shared));
}

void write_figure(const Row &row, const PlacedSite &site, const Sample &sample, const char *text) {
  const Request &request = sample.request;
  const Access access = site.traffic->site->access;
  const bool is_wasteful = cost_of(site.traffic->counts, request.is_shared).waste() > 0;
  html("<figure class='%s' id='", is_wasteful ? "wasteful" : "counted");
  write_id(memory_name(request.is_shared), row, site);
  html("'><h4><a href='#");
  write_id("line", row, *row.sites.first);
  html("'>Line %d</a>: %s %s %s <code>%s</code></h4>\n", row.line, memory_name(request.is_shared),
       load_or_store(access == Access::kRead), access == Access::kRead ? "from" : "to",
       request.has_other_arrays ? "several arrays" : request.array.name);
  if (*text != 0) html("<code>%s</code>\n", text + strspn(text, " \t"));
  draw_request(request, access);
  html("<figcaption>");
  write_caption(request, access);
  write_origin(row, *site.traffic, sample);
  html("</figcaption></figure>\n");
}

void write_figures(Span<const Row> rows, const SourceFile &source) {
  int left_out = 0;
  html("<div class='figures'>\n");
  for (const Row &row : rows) {
    for (const PlacedSite &site : row.sites) {
      for (const bool is_shared : {false, true}) {
        const Sample *sample = typical_sample(*site.traffic, is_shared);
        if (sample == nullptr) continue;
        if (pictures.has(sample)) {
          write_figure(row, site, *sample, source.line(row.line));
        } else {
          left_out++;
        }
      }
    }
  }
  html("</div>\n");
  if (left_out == 0) return;
  html(
      "<p>Accesses here with no picture: %d. The page draws only the %d accesses that waste or "
      "cost most.</p>\n",
      left_out, kMostPictures);
}

// Takes the rows of one kernel in one file.
void write_file(Span<const Row> rows) {
  const char *path = rows.first->file;
  const SourceFile source(path, (rows.end() - 1)->line);
  html("<h3>%s</h3>\n", path);
  if (rows.first->line == 0) {
    html("<p class='note'>These accesses could not be traced to a line of the source.</p>\n");
  } else if (source.problem() != nullptr) {
    html(
        "<p class='note'>The source is not shown, because the file %s. The counts and the line "
        "numbers are those of the program as it was built.</p>\n",
        source.problem());
  }
  write_source(rows, source);
  write_figures(rows, source);
}

}  // namespace

void offer_pictures(Span<const Row> rows) {
  for (const Row &row : rows) {
    for (const PlacedSite &site : row.sites) {
      for (const bool is_shared : {false, true}) {
        const Cost cost = cost_of(site.traffic->counts, is_shared);
        const Sample *sample = typical_sample(*site.traffic, is_shared);
        if (sample != nullptr) pictures.offer(sample, cost.waste(), cost.paid);
      }
    }
  }
}

void write_kernel(Span<const Row> rows) {
  for (const Row *first = rows.begin(), *end = first; first != rows.end(); first = end) {
    while (end != rows.end() && strcmp(end->file, first->file) == 0) end++;
    write_file({first, end});
  }
}

void write_link(const Row &row) {
  html("<a href='#");
  write_id("line", row, *row.sites.first);
  html("'>%s:%d</a>", row.file, row.line);
}

void write_picture_link(const Worst &worst) {
  if (start_picture_link(*worst.row, worst.is_load, worst.is_shared)) html("See the picture.</a>");
}

}  // namespace page
}  // namespace cuda_kit
