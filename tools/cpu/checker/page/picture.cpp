#include "picture.h"

#include "html.h"

namespace cuda_kit {
namespace page {
namespace {

// In pixels. The whole picture fits on a telephone at this size.
constexpr int kPictureWidth = 360, kTop = 34, kRow = 13, kRowsHeight = warpSize * kRow;
constexpr int kLaneWidth = 24;
constexpr int kSectorLeft = 76, kByteWidth = 7, kSectorWidth = kSectorBytes * kByteWidth;
constexpr int kBankLeft = 76, kPassLeft = 102, kPassesWidth = 256, kWidestPass = 56;
constexpr int kDigitWidth = 7;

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

void draw_wire(int lane, int x, int y) {
  html("<path d='M%d %dL%d %d'/>", kLaneWidth, middle_of_row(lane), x, y);
}

// Writes "5", "4-7" or, for lanes that are not neighbours, "x3", if that fits in the width.
void label_lanes(unsigned lanes, int x, int y, int width) {
  const int first = __builtin_ctz(lanes), last = warpSize - 1 - __builtin_clz(lanes);
  const int count = __builtin_popcount(lanes);
  if (width < 2 * kDigitWidth) return;
  html("<text class='on' x='%d' y='%d'>", x + width / 2, y + 4);
  if (count == 1) {
    html("%d", first);
  } else if (count == last - first + 1 && width >= 5 * kDigitWidth) {
    html("%d-%d", first, last);
  } else {
    html("&times;%d", count);
  }
  html("</text>");
}

// The lanes that touch the same `unit` bytes as this lane, in the same sector or pass.
unsigned lanes_with(const Request &request, const Placement &placement, int lane, size_t unit) {
  unsigned lanes = 0;
  for (int other = 0; other < warpSize; other++) {
    if (!request.has_lane(other)) continue;
    if (request.addresses[other] / unit != request.addresses[lane] / unit) continue;
    if (placement.of_lane[other].sector_or_pass != placement.of_lane[lane].sector_or_pass) continue;
    lanes |= 1U << other;
  }
  return lanes;
}

// A few sectors are drawn taller than many, and stand at the middle of the lanes.
struct SectorRows {
  explicit SectorRows(int count)
      : step(count <= 16 ? 2 * kRow : kRow), top(kTop + (kRowsHeight - count * step) / 2) {}
  int y_of(int sector) const { return top + sector * step; }
  int height() const { return step == kRow ? kRow - 1 : step - 6; }
  int step, top;
};

void draw_sector(const Request &request, size_t address, int y, int height) {
  draw_box("sector", kSectorLeft, y, kSectorWidth, height);
  if (request.has_other_arrays) return;
  const long long offset = address - address % kSectorBytes - request.array_start;
  html("<text class='end' x='%d' y='%d'>%s%llu</text>", kPictureWidth, y + height / 2 + 4,
       offset < 0 ? "-" : "", static_cast<unsigned long long>(offset < 0 ? -offset : offset));
}

void draw_sectors(const Request &request, const Placement &placement, int count) {
  const SectorRows rows(count);
  html("<text class='head' x='%d' y='12'>%d sector%s of 32 bytes</text>", kSectorLeft, count,
       plural(count));
  if (!request.has_other_arrays) {
    html("<text class='end' x='%d' y='%d'>at byte</text>", kPictureWidth, rows.top - 6);
  }
  for (int lane = 0; lane < warpSize; lane++) {
    if (!request.has_lane(lane)) continue;
    const size_t address = request.addresses[lane];
    const int y = rows.y_of(placement.of_lane[lane].sector_or_pass);
    const int middle = y + rows.height() / 2;
    draw_wire(lane, kSectorLeft, middle);
    // The first of the lanes that share a sector, or an element, draws it.
    if (__builtin_ctz(lanes_with(request, placement, lane, kSectorBytes)) == lane) {
      draw_sector(request, address, y, rows.height());
    }
    const unsigned sharers = lanes_with(request, placement, lane, 1);
    if (__builtin_ctz(sharers) != lane) continue;
    const int x = kSectorLeft + address % kSectorBytes * kByteWidth;
    // A misaligned element may run past its sector, but only its first byte is counted.
    const int room = kSectorLeft + kSectorWidth - x, whole = request.bytes * kByteWidth;
    const int width = whole < room ? whole : room;
    draw_box("used", x, y, width, rows.height());
    label_lanes(sharers, x, middle, width);
  }
}

void draw_pass_columns(int count, int width) {
  html("<text class='head' x='%d' y='%d'>bank</text>", kBankLeft - 10, kTop - 5);
  html("<text class='head' x='%d' y='12'>%d pass%s</text>", kPassLeft, count, plural(count, "es"));
  for (int bank = 0; bank < static_cast<int>(kBanks); bank++) {
    draw_box("bank", kBankLeft, kTop + bank * kRow, kPassLeft - kBankLeft - 3, kRow);
    draw_number("mid", (kBankLeft + kPassLeft - 3) / 2, middle_of_row(bank), bank);
  }
  for (int pass = 0; pass < count; pass++) {
    const int x = kPassLeft + pass * width;
    draw_box("pass", x, kTop, width, kRowsHeight);
    const bool has_number = width >= 2 * kDigitWidth || pass == 0 || pass % 4 == 3;
    if (has_number) draw_number("mid", x + width / 2 - 1, kTop - 9, pass + 1);
  }
}

void draw_passes(const Request &request, const Placement &placement, int count) {
  const int width = count * kWidestPass <= kPassesWidth ? kWidestPass : kPassesWidth / count;
  const size_t unit = request.bytes > kBankBytes ? request.bytes : kBankBytes;
  const int height = unit / kBankBytes * kRow;
  draw_pass_columns(count, width);
  for (int lane = 0; lane < warpSize; lane++) {
    if (!request.has_lane(lane)) continue;
    const Spot spot = placement.of_lane[lane];
    const int x = kPassLeft + spot.sector_or_pass * width, y = kTop + spot.bank * kRow;
    draw_wire(lane, kBankLeft, y + height / 2);
    const unsigned sharers = lanes_with(request, placement, lane, unit);
    if (__builtin_ctz(sharers) != lane) continue;
    draw_box("used", x, y, width, height);
    label_lanes(sharers, x, y + height / 2, width);
  }
}

}  // namespace

void draw_request(const Request &request, Access access) {
  Placement placement = {};
  const int count = cost_of(count_request(request, access, &placement), request.is_shared).paid;
  html("<svg viewBox='0 0 %d %d' role='img' aria-label='Lanes: %d. %s: %d.'>", kPictureWidth,
       kTop + kRowsHeight + 2, request.lane_count(), request.is_shared ? "Passes" : "Sectors",
       count);
  draw_lanes(request);
  if (request.is_shared) {
    draw_passes(request, placement, count);
  } else {
    draw_sectors(request, placement, count);
  }
  html("</svg>\n");
}

}  // namespace page
}  // namespace cuda_kit
