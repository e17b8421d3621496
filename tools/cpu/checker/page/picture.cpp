#include "picture.h"

#include <algorithm>

#include "html.h"

namespace cuda_kit {
namespace page {
namespace {

// In pixels. The whole picture fits on a telephone at this size.
constexpr int kPictureWidth = 360;
constexpr int kTop = 34;  // The headings are above this.
constexpr int kRow = 13, kRowsHeight = warpSize * kRow;
constexpr int kLaneWidth = 24;
constexpr int kMemoryLeft = 76;  // The wires from the lanes end here.
constexpr int kByteWidth = 7, kBarWidth = kSectorBytes * kByteWidth;
constexpr int kPassLeft = 102, kPassesWidth = 256;
constexpr int kWidestBox = 56;
constexpr int kDigitWidth = 7;

int first_of(unsigned lanes) { return __builtin_ctz(lanes); }

void draw_box(const char *kind, int x, int y, int width, int height) {
  html("<rect class='%s' x='%d' y='%d' width='%d' height='%d'/>", kind, x, y, width, height);
}

// Centred on the point.
void draw_number(const char *kind, int x, int y, int number) {
  html("<text class='%s' x='%d' y='%d'>%d</text>", kind, x, y + 4, number);
}

int middle_of_row(int row) { return kTop + row * kRow + kRow / 2; }

void draw_lanes(const Request &request) {
  html("<text class='head' x='0' y='%d'>lane</text>", kTop - 5);
  for (int lane = 0; lane < warpSize; lane++) {
    const bool is_active = request.has_lane(lane);
    if (is_active) draw_box("lane", 1, kTop + lane * kRow, kLaneWidth - 1, kRow);
    draw_number(is_active ? "mid" : "mid idle", kLaneWidth / 2, middle_of_row(lane), lane);
  }
}

void draw_wire(int lane, int y) {
  html("<path d='M%d %dL%d %d'/>", kLaneWidth, middle_of_row(lane), kMemoryLeft, y);
}

// A solid box. If there is room, it says "5", "4-7" or, for lanes that are not neighbours, "x3".
void draw_used(unsigned lanes, int x, int y, int width, int height) {
  draw_box("used", x, y, width, height);
  if (width < 2 * kDigitWidth) return;
  const int first = first_of(lanes);
  const int last = warpSize - 1 - __builtin_clz(lanes);
  const int count = __builtin_popcount(lanes);
  html("<text class='on' x='%d' y='%d'>", x + width / 2, y + height / 2 + 4);
  if (count == 1) {
    html("%d", first);
  } else if (count == last - first + 1 && width >= 5 * kDigitWidth) {
    html("%d-%d", first, last);
  } else {
    html("&times;%d", count);
  }
  html("</text>");
}

// ---- Sectors and atomics -----------------------------------------------------------------------

// A bar for each piece of `unit` bytes that the lanes touch, in the order of the addresses.
struct Bars {
  Bars(const Request &request, size_t unit) {
    int above[warpSize] = {};  // For each lane, how many bars are above its own.
    for (int lane = 0; lane < warpSize; lane++) {
      is_first[lane] = request.has_lane(lane) && first_of(request.lanes_with(lane, unit)) == lane;
      if (!is_first[lane]) continue;
      count++;
      for (int other = 0; other < warpSize; other++) {
        if (request.addresses[other] / unit > request.addresses[lane] / unit) above[other]++;
      }
    }
    // A few bars are drawn taller than many, and stand at the middle of the lanes.
    const bool are_few = count <= warpSize / 2;
    const int step = are_few ? 2 * kRow : kRow;
    height = are_few ? step - 6 : step - 1;
    top = kTop + (kRowsHeight - count * step) / 2;
    for (int lane = 0; lane < warpSize; lane++) y_of[lane] = top + above[lane] * step;
  }

  int count = 0, top, height;
  int y_of[warpSize];       // The top of each lane's bar.
  bool is_first[warpSize];  // Whether the lane is the first of its bar.
};

// Beside each bar, the byte of the array at which it starts.
void draw_offsets(const Request &request, const Bars &bars, size_t unit) {
  if (request.has_other_arrays) return;
  html("<text class='end' x='%d' y='%d'>at byte</text>", kPictureWidth, bars.top - 6);
  for (int lane = 0; lane < warpSize; lane++) {
    if (!bars.is_first[lane]) continue;
    const long long offset = request.addresses[lane] / unit * unit - request.array_start;
    html("<text class='end' x='%d' y='%d'>%s</text>", kPictureWidth,
         bars.y_of[lane] + bars.height / 2 + 4, words("%lld", offset).c_str());
  }
}

void draw_sectors(const Request &request) {
  const Bars bars(request, kSectorBytes);
  html("<text class='head' x='%d' y='12'>%d sector%s of 32 bytes</text>", kMemoryLeft, bars.count,
       plural(bars.count));
  draw_offsets(request, bars, kSectorBytes);
  for (int lane = 0; lane < warpSize; lane++) {
    if (!request.has_lane(lane)) continue;
    const int y = bars.y_of[lane];
    draw_wire(lane, y + bars.height / 2);
    if (bars.is_first[lane]) draw_box("sector", kMemoryLeft, y, kBarWidth, bars.height);
    const unsigned sharers = request.lanes_with(lane);
    if (first_of(sharers) != lane) continue;
    const size_t first_byte = request.addresses[lane] % kSectorBytes;
    // A misaligned element may run past its sector, but only its first sector is counted.
    const int bytes = std::min<size_t>(request.bytes, kSectorBytes - first_byte);
    draw_used(sharers, kMemoryLeft + first_byte * kByteWidth, y, bytes * kByteWidth, bars.height);
  }
}

// Each bar is one address, with a box for each lane that uses it.
void draw_atomics(const Request &request) {
  const Bars bars(request, 1);
  const int width = std::min(kWidestBox, kBarWidth / request.most_on_one_address());
  html("<text class='head' x='%d' y='12'>%d address%s, a box for each atomic</text>", kMemoryLeft,
       bars.count, plural(bars.count, "es"));
  draw_offsets(request, bars, 1);
  for (int lane = 0; lane < warpSize; lane++) {
    if (!request.has_lane(lane)) continue;
    const unsigned lower_lanes = (1U << lane) - 1;
    const int boxes_before = __builtin_popcount(request.lanes_with(lane) & lower_lanes);
    draw_wire(lane, bars.y_of[lane] + bars.height / 2);
    draw_used(1U << lane, kMemoryLeft + boxes_before * width, bars.y_of[lane], width, bars.height);
  }
}

// ---- Banks and passes --------------------------------------------------------------------------

void draw_pass_columns(int count, int width) {
  html("<text class='head' x='%d' y='%d'>bank</text>", kMemoryLeft - 10, kTop - 5);
  html("<text class='head' x='%d' y='12'>%d pass%s</text>", kPassLeft, count, plural(count, "es"));
  for (int bank = 0; bank < static_cast<int>(kBanks); bank++) {
    draw_box("bank", kMemoryLeft, kTop + bank * kRow, kPassLeft - kMemoryLeft - 3, kRow);
    draw_number("mid", (kMemoryLeft + kPassLeft - 3) / 2, middle_of_row(bank), bank);
  }
  for (int pass = 0; pass < count; pass++) {
    const int x = kPassLeft + pass * width;
    draw_box("pass", x, kTop, width, kRowsHeight);
    const bool has_number = width >= 2 * kDigitWidth || pass == 0 || pass % 4 == 3;
    if (has_number) draw_number("mid", x + width / 2 - 1, kTop - 9, pass + 1);
  }
}

void draw_passes(const Request &request) {
  int pass_of[warpSize] = {};
  const int count = count_request(request, pass_of).shared_passes;
  unsigned lanes_in_pass[warpSize] = {};
  for (int lane = 0; lane < warpSize; lane++) lanes_in_pass[pass_of[lane]] |= 1U << lane;

  const size_t unit = std::max<size_t>(request.bytes, kBankBytes);
  const int width = std::min(kWidestBox, kPassesWidth / count);
  const int height = unit / kBankBytes * kRow;
  draw_pass_columns(count, width);
  for (int lane = 0; lane < warpSize; lane++) {
    if (!request.has_lane(lane)) continue;
    const int first_bank = request.addresses[lane] / unit * unit / kBankBytes % kBanks;
    const int y = kTop + first_bank * kRow;
    draw_wire(lane, y + height / 2);
    const unsigned sharers = request.lanes_with(lane, unit) & lanes_in_pass[pass_of[lane]];
    if (first_of(sharers) != lane) continue;
    draw_used(sharers, kPassLeft + pass_of[lane] * width, y, width, height);
  }
}

}  // namespace

void draw_request(const Request &request) {
  html("<svg viewBox='0 0 %d %d' role='img' aria-label='The request that the caption describes'>",
       kPictureWidth, kTop + kRowsHeight + 2);
  draw_lanes(request);
  if (request.access == Access::kAtomic) {
    draw_atomics(request);
  } else if (request.is_shared) {
    draw_passes(request);
  } else {
    draw_sectors(request);
  }
  html("</svg>\n");
}

}  // namespace page
}  // namespace cuda_kit
