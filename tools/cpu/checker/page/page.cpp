#include "page.h"

#include <errno.h>
#include <stdlib.h>

#include "html.h"
#include "listing.h"
#include "style.h"
#include "summary.h"

namespace cuda_kit {
namespace page {
namespace {

constexpr char kHead[] = R"(<!DOCTYPE html>
<html lang='en-GB'>
<meta charset='utf-8'>
<meta name='viewport' content='width=device-width, initial-scale=1'>
<meta http-equiv='Content-Security-Policy' content="default-src 'none'; style-src 'unsafe-inline'">
)";

constexpr char kLimits[] = R"(<p><small>These are counts from the CPU runtime, over all launches.
They are not times. Atomics are counted one for each thread's call, and the page does not judge
whether there are too many. Constant memory and a thread's own variables are not counted. Of an MPI
program, only rank 0 is counted.</small></p>
)";

constexpr char kKey[] = R"(<p>Each picture shows one <b>request</b>: one load, store or atomic by a
<b>warp</b> of 32 threads, which are called its <b>lanes</b>. Solid boxes are the memory that the
lanes asked for. Striped parts are paid for but not used.</p>
<details><summary>More on how to read the pictures</summary>
<p>The request is a real one, of the kind that adds most to the waste or the cost of that access. A
line joins each active lane to the memory that it touches. An inactive lane is crossed out.</p>
<p><b>Global memory</b> moves in <b>sectors</b> of 32 bytes. Each bar is one sector, and the number
beside it says at which byte of the array it starts. Fewer sectors are better.</p>
<p><b>Shared memory</b> has 32 <b>banks</b>. In one <b>pass</b>, each bank serves one word of 4
bytes. Each row is a bank, and each column is a pass. Fewer passes are better.</p>
<p>For an <b>atomic</b>, in either memory, each row is one address. The row has a box for each lane
that uses that address. A GPU may serve those lanes in any order.</p>
<p>A solid box shows the number of the lane that uses it, if there is room. In a box, &times;8 means
that 8 lanes share it.</p></details>
)";

void write_page(const Contents &contents) {
  write_markup(kHead);
  html("<title>Memory traffic of %s</title>\n", program_invocation_short_name);
  write_markup(kStyle);
  html("<h1>Memory traffic of %s</h1>\n", program_invocation_short_name);
  write_summary(contents);
  write_markup(kLimits);
  if (!contents.rows().empty()) write_markup(kKey);
  for (const KernelTraffic &kernel : traffic_totals()) {
    if (contents.shows(kernel) && !kernel.sites.empty()) write_listing(contents, kernel);
  }
}

}  // namespace
}  // namespace page

const char *page_path() { return getenv("CUDA_KIT_TRAFFIC_PAGE"); }

void write_traffic_page(const char *path, const std::vector<Row> &rows) {
  page::open_html(path);
  page::write_page(page::Contents(rows));
  page::close_html(path);
}

}  // namespace cuda_kit
