#include "listing.h"

#include <string.h>

#include <algorithm>

#include "caption.h"
#include "html.h"
#include "picture.h"
#include "source.h"

namespace cuda_kit {
namespace page {
namespace {

// The rows of one kernel in one file. They are neighbours in Contents::rows().
struct FileRows {
  const Row *first, *last;
};

// ---- The source --------------------------------------------------------------------------------

// "global load: ", as a link to its figure if that is shown.
void write_kind(const Contents &contents, const Row &row, AccessKind kind) {
  const Figure *figure = contents.figure_for(row, kind);
  if (figure != nullptr) html("<a href='#figure-%d'>", contents.number_of(*figure));
  html("%s %s", kind.memory_name(), kind.access_name());
  if (figure != nullptr) html("</a>");
  html(": ");
}

void write_cost(const Contents &contents, const Row &row, AccessKind kind) {
  const Cost cost = row.cost(kind);
  const bool is_atomic = kind.access == Access::kAtomic;
  const unsigned long long count = is_atomic ? row.atomics.in(kind.is_shared) : cost.paid;
  if (count == 0) return;
  html("<span>");
  write_kind(contents, row, kind);
  if (is_atomic) {
    html("%llu atomic%s", count, plural(count));
  } else if (kind.is_shared) {
    html("%llu pass%s", count, plural(count, "es"));
  } else {
    html("%llu sector%s", count, plural(count));
  }
  if (cost.waste() > 0) html(", <b class='bad'>where %llu would do</b>", cost.needed);
  html("</span>");
}

void write_counted_line(const Contents &contents, const Row &row, const SourceFile &source) {
  bool is_wasteful = false;
  for (const AccessKind kind : kAccessKinds) is_wasteful |= row.cost(kind).waste() > 0;
  html("<div class='%s' id='line-%d'>", is_wasteful ? "wasteful" : "counted",
       contents.number_of(row));
  html("<i>%d</i><code>%s</code><div class='cost'>", row.line, source.line(row.line));
  for (const AccessKind kind : kAccessKinds) write_cost(contents, row, kind);
  html("</div></div>\n");
}

void write_plain_lines(const SourceFile &source, int first, int last) {
  for (int number = first; number <= last; number++) {
    html("<div><i>%d</i><code>%s</code></div>\n", number, source.line(number));
  }
}

// Each counted line comes with the lines around it, but no line comes twice.
void write_source(const Contents &contents, FileRows rows, const SourceFile &source) {
  html("<div class='source'>\n");
  int last_written = 0;
  for (const Row *row = rows.first; row <= rows.last; row++) {
    const int first = std::max(source.context_start(row->line), last_written + 1);
    int last = source.context_end(row->line);
    if (row != rows.last) last = std::min(last, row[1].line - 1);
    const bool skips_lines = row != rows.first && first > last_written + 1;
    if (skips_lines) html("<div><i>&vellip;</i></div>\n");
    write_plain_lines(source, first, row->line - 1);
    write_counted_line(contents, *row, source);
    write_plain_lines(source, row->line + 1, last);
    last_written = last;
  }
  html("</div>\n");
}

// ---- The figures -------------------------------------------------------------------------------

const char *preposition_for(Access access) {
  if (access == Access::kAtomic) return "on";
  return access == Access::kRead ? "from" : "to";
}

// Which request the picture shows, and how far it stands for the others.
void write_origin(const Figure &figure, const Sample &sample) {
  const Request &request = sample.request;
  html("<p><small>This is warp %d of block (%d, %d, %d) in %s. ", request.warp,
       static_cast<int>(request.block.x), static_cast<int>(request.block.y),
       static_cast<int>(request.block.z), figure.row->kernel->name.c_str());
  const int idle = warpSize - request.lane_count();
  if (idle > 0) html("%d of its 32 lanes %s inactive. ", idle, idle == 1 ? "is" : "are");
  const unsigned long long requests = figure.site->samples.requests(request.is_shared);
  if (request.access == Access::kAtomic) {
    html("Requests whose busiest address has %llu lane%s: %llu of the %llu examined.",
         sample.cost.paid, plural(sample.cost.paid), sample.times, requests);
  } else {
    html("Each active lane %ss %d byte%s. ", figure.kind.access_name(),
         static_cast<int>(request.bytes), plural(request.bytes));
    html("Requests with this cost: %llu of %llu.", sample.times, requests);
  }
  html("</small></p>");
}

void write_figure(const Contents &contents, const Figure &figure, const SourceFile &source) {
  const Row &row = *figure.row;
  const Sample &sample = *figure.site->samples.typical(figure.kind.is_shared);
  const Request &request = sample.request;
  html("<figure class='%s' id='figure-%d'>", figure.cost().waste() > 0 ? "wasteful" : "counted",
       contents.number_of(figure));
  html("<h4><a href='#line-%d'>Line %d</a>: ", contents.number_of(row), row.line);
  html("%s %s %s <code>%s</code></h4>\n", figure.kind.memory_name(), figure.kind.access_name(),
       preposition_for(request.access),
       request.has_other_arrays ? "several arrays" : request.array.name);
  const char *text = source.line(row.line);
  if (*text != 0) html("<code>%s</code>\n", text + strspn(text, " \t"));
  draw_request(request);
  html("<figcaption>");
  write_caption(request);
  write_origin(figure, sample);
  html("</figcaption></figure>\n");
}

void write_figures(const Contents &contents, FileRows rows, const SourceFile &source) {
  int left_out = 0;
  html("<div class='figures'>\n");
  for (const Figure &figure : contents.figures()) {
    if (figure.row < rows.first || figure.row > rows.last) continue;
    if (figure.is_shown) {
      write_figure(contents, figure, source);
    } else {
      left_out++;
    }
  }
  html("</div>\n");
  if (left_out == 0) return;
  html("<p>Accesses here with no picture: %d. ", left_out);
  html("The page draws only the %d accesses that waste or cost most.</p>\n", kMostFigures);
}

void write_file(const Contents &contents, FileRows rows) {
  const char *path = rows.first->file.c_str();
  const SourceFile source(path, rows.last->line);
  html("<h3>%s</h3>\n", path);
  if (rows.first->line == 0) {
    html("<p class='note'>These accesses could not be traced to a line of the source.</p>\n");
  } else if (source.problem() != nullptr) {
    html("<p class='note'>The source is not shown, because the file %s. ", source.problem());
    html("The counts and the line numbers are those of the program as it was built.</p>\n");
  }
  write_source(contents, rows, source);
  write_figures(contents, rows, source);
}

}  // namespace

void write_listing(const Contents &contents, const KernelTraffic &kernel) {
  html("<h2 id='kernel-%d'>%s</h2>\n", Contents::number_of(kernel), kernel.name.c_str());
  FileRows file = {};
  for (const Row &row : contents.rows()) {
    if (row.kernel != &kernel) continue;
    if (file.first != nullptr && file.first->file != row.file) {
      write_file(contents, file);
      file = {};
    }
    if (file.first == nullptr) file.first = &row;
    file.last = &row;
  }
  if (file.first != nullptr) write_file(contents, file);
}

}  // namespace page
}  // namespace cuda_kit
