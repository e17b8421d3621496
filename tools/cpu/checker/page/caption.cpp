#include "caption.h"

#include <algorithm>

#include "html.h"

namespace cuda_kit {
namespace page {
namespace {

// How the addresses go from each active lane to the next.
struct Steps {
  // The first step, in bytes, if at least three quarters of the steps are that long. Otherwise 0.
  unsigned long long stride;
  bool is_regular;  // All the steps are that long. A 2-D block has another step between its rows.
  int groups;       // Of lanes whose elements are neighbours, or the same.
  size_t lowest, highest;
};

Steps steps_of(const Request &request) {
  size_t addresses[warpSize] = {};
  int count = 0;
  for (int lane = 0; lane < warpSize; lane++) {
    if (request.has_lane(lane)) addresses[count++] = request.addresses[lane];
  }
  Steps steps = {0, false, 1, addresses[0], addresses[0]};
  int equal_steps = 0;
  for (int i = 1; i < count; i++) {
    const size_t step =
        std::max(addresses[i - 1], addresses[i]) - std::min(addresses[i - 1], addresses[i]);
    if (i == 1) steps.stride = step;
    if (step == steps.stride) equal_steps++;
    if (step > request.bytes) steps.groups++;
    steps.lowest = std::min(steps.lowest, addresses[i]);
    steps.highest = std::max(steps.highest, addresses[i]);
  }
  const int all_steps = count - 1;
  steps.is_regular = equal_steps == all_steps;
  if (4 * equal_steps < 3 * all_steps) steps.stride = 0;
  return steps;
}

bool takes_part_of_struct(const Request &request, const Steps &steps) {
  const Label &array = request.array;
  return array.is_struct && steps.stride == array.element_bytes && steps.stride > request.bytes;
}

void write_advice(const char *advice) { html("</p><p><b>What to change:</b> %s", advice); }

void describe_one_address(const Request &request) {
  const char *cost = request.is_shared ? "has no bank conflict" : "costs 1 sector";
  if (request.lane_count() == 1) {
    html("<b>One lane.</b> A single lane takes part, so the request %s.", cost);
  } else if (request.access == Access::kRead) {
    html("<b>Broadcast.</b> The lanes all load the same address, so the request %s.", cost);
  } else {
    html("<b>One address.</b> The lanes all store to the same address, so the request %s.", cost);
    html(" Only one lane's value is kept.");
  }
}

void describe_uncoalesced(const Request &request, const Steps &steps, const Counts &counts) {
  const char *advice =
      "Let neighbouring threads, whose threadIdx.x differs by 1, use "
      "neighbouring elements.";
  const bool has_no_gaps = steps.highest + request.bytes - steps.lowest == counts.bytes_used;
  // Each branch starts a sentence, which ends below with the cost.
  if (request.has_other_arrays) {
    html("<b>Several arrays.</b> The lanes go to different arrays");
    advice = "If you can, let all the threads of a warp use the same array.";
  } else if (has_no_gaps) {
    html(
        "<b>Misaligned start.</b> The lanes use neighbouring elements, but these start %d bytes "
        "into a sector",
        static_cast<int>(steps.lowest % kSectorBytes));
    advice =
        "This costs only one more sector. If you can, start each warp's elements at a "
        "multiple of 32 bytes, for example by padding the rows.";
  } else if (takes_part_of_struct(request, steps)) {
    html("<b>Not coalesced.</b> Each lane takes %d bytes from a struct of %llu bytes",
         static_cast<int>(request.bytes), steps.stride);
    advice = "Keep each member of the struct in an array of its own.";
  } else if (steps.stride > request.bytes) {
    html("<b>Not coalesced.</b> The step from one lane to the next is %s%llu bytes",
         steps.is_regular ? "" : "mostly ", steps.stride);
  } else if (2 * steps.groups <= request.lane_count()) {
    html("<b>Partly coalesced.</b> The lanes use %d separate groups of elements", steps.groups);
    advice =
        "Let more threads of a warp use one group of neighbouring elements, and start each "
        "group at a multiple of 32 bytes. A wider block or padded rows may do that.";
  } else {
    html("<b>Not coalesced.</b> The lanes' addresses are scattered");
  }
  html(", so the request costs %llu sectors where %llu would do.", counts.sectors,
       counts.fewest_sectors);
  html(" It uses %llu of their %llu bytes.", counts.bytes_used, counts.sectors * kSectorBytes);
  write_advice(advice);
}

void describe_coalesced(const Request &request, const Counts &counts) {
  html("<b>Coalesced.</b> The lanes use %llu bytes in %llu sector%s, which is the fewest possible.",
       counts.bytes_used, counts.sectors, plural(counts.sectors));
  if (counts.bytes_used < request.lane_count() * request.bytes) {
    html(" Some lanes share an address, which costs nothing more.");
  }
  if (request.bytes > sizeof(float)) {
    html(" The elements are wide, so they fill more sectors than floats would.");
  } else if (request.bytes < sizeof(float)) {
    html(" The elements are narrow, so one request moves little data.");
  }
}

void describe_conflict(const Request &request, const Steps &steps, const Counts &counts) {
  html(
      "<b>Bank conflict.</b> Lanes want different words from the same bank, and a bank serves one "
      "word in each pass. So the request takes %llu passes where %llu would do.",
      counts.shared_passes, counts.fewest_passes);
  if (steps.stride > request.bytes && steps.stride % kBankBytes == 0) {
    html(" The step from one lane to the next is %s%llu words.", steps.is_regular ? "" : "mostly ",
         steps.stride / kBankBytes);
  }
  if (takes_part_of_struct(request, steps)) {
    write_advice("Keep each member of the struct in an array of its own.");
  } else {
    write_advice(
        "If the lanes go down a column of a tile, make each row one element longer. "
        "Otherwise, let neighbouring threads use neighbouring elements.");
  }
}

void describe_no_conflict(const Request &request, const Counts &counts) {
  html("<b>No bank conflict.</b> The request takes %llu pass%s.", counts.shared_passes,
       plural(counts.shared_passes, "es"));
  if (counts.shared_passes > 1) {
    html(
        " That is the fewest for these lanes, because a wide access serves one part of the warp "
        "at a time.");
  } else if (request.bytes <= kBankBytes) {
    html(" No two lanes want different words from the same bank.");
  }
}

void describe_load_or_store(const Request &request) {
  const Counts counts = count_request(request);
  const Cost cost = cost_of(counts, request.is_shared);
  const Steps steps = steps_of(request);
  const bool wastes = cost.paid > cost.needed;
  if (steps.lowest == steps.highest) {
    describe_one_address(request);
  } else if (request.is_shared && wastes) {
    describe_conflict(request, steps, counts);
  } else if (request.is_shared) {
    describe_no_conflict(request, counts);
  } else if (wastes) {
    describe_uncoalesced(request, steps, counts);
  } else {
    describe_coalesced(request, counts);
  }
}

// It names no cost: that depends on the GPU, and a compiler may combine the atomics of a warp.
void describe_atomic(const Request &request) {
  const int lanes = request.lane_count();
  const int most = request.most_on_one_address();
  if (lanes == 1) {
    html("<b>One lane.</b> A single lane makes an atomic.");
  } else if (most == lanes) {
    html("<b>One address.</b> All %d active lanes use the same address.", lanes);
  } else if (most == 1) {
    html("<b>Different addresses.</b> Each of the %d active lanes has an address of its own.",
         lanes);
  } else {
    html("<b>Repeated addresses.</b> Up to %d of the %d active lanes use the same address.", most,
         lanes);
  }
  html(" Atomics on the same address take effect one after another.");
  html(" The picture does not show whether other warps of the %s use the same memory.",
       request.is_shared ? "block" : "grid");
}

}  // namespace

void write_caption(const Request &request) {
  html("<p>");
  if (request.access == Access::kAtomic) {
    describe_atomic(request);
  } else {
    describe_load_or_store(request);
  }
  html("</p>\n");
}

}  // namespace page
}  // namespace cuda_kit
