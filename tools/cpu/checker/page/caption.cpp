#include "caption.h"

#include "html.h"

namespace cuda_kit {
namespace page {
namespace {

// How the addresses go from each active lane to the next.
struct Steps {
  unsigned long long stride;  // In bytes. It is 0 unless most of the steps are the same.
  bool is_regular;            // All of them are. In a 2-D block there is another step between rows.
  int runs;                   // Groups of lanes whose elements are neighbours, or the same.
  size_t lowest, highest;
};

Steps steps_of(const Request &request) {
  size_t previous = request.addresses[__builtin_ctz(request.lanes)];
  Steps steps = {0, false, 1, previous, previous};
  int count = 0, same_count = 0;
  for (unsigned lanes = request.lanes & (request.lanes - 1); lanes != 0; lanes &= lanes - 1) {
    const size_t address = request.addresses[__builtin_ctz(lanes)];
    const size_t step = address > previous ? address - previous : previous - address;
    if (count++ == 0) steps.stride = step;
    if (step == steps.stride) same_count++;
    if (step > request.bytes) steps.runs++;
    if (address > steps.highest) steps.highest = address;
    if (address < steps.lowest) steps.lowest = address;
    previous = address;
  }
  steps.is_regular = same_count == count;
  if (4 * same_count < 3 * count) steps.stride = 0;
  return steps;
}

bool takes_part_of_struct(const Request &request, const Steps &steps) {
  const Label &array = request.array;
  return array.is_struct && steps.stride == array.element_bytes && steps.stride > request.bytes;
}

void write_advice(const char *advice) { html("</p><p><b>What to change:</b> %s", advice); }

void describe_one_address(const Request &request, Access access) {
  const char *cost = request.is_shared ? "has no bank conflict" : "costs 1 sector";
  if (request.lane_count() == 1) {
    html("<b>One lane.</b> A single lane takes part, so the request %s.", cost);
  } else if (access == Access::kRead) {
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
  if (request.has_other_arrays) {
    html("<b>Several arrays.</b> The lanes go to different arrays");
    advice = "If you can, let all the threads of a warp use the same array.";
  } else if (steps.highest + request.bytes - steps.lowest == counts.bytes_used) {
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
  } else if (2 * steps.runs <= request.lane_count()) {
    html("<b>Partly coalesced.</b> The lanes use %d separate groups of elements", steps.runs);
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
  html("<b>Coalesced.</b> The lanes use %llu bytes in %llu sector%s, and no fewer would do.",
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

}  // namespace

void write_caption(const Request &request, Access access) {
  const Counts counts = count_request(request, access);
  const Cost cost = cost_of(counts, request.is_shared);
  const Steps steps = steps_of(request);
  const bool wastes = cost.paid > cost.needed;
  html("<p>");
  if (steps.lowest == steps.highest) {
    describe_one_address(request, access);
  } else if (request.is_shared && wastes) {
    describe_conflict(request, steps, counts);
  } else if (request.is_shared) {
    describe_no_conflict(request, counts);
  } else if (wastes) {
    describe_uncoalesced(request, steps, counts);
  } else {
    describe_coalesced(request, counts);
  }
  html("</p>\n");
}

}  // namespace page
}  // namespace cuda_kit
