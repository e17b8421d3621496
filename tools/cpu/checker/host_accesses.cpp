#include "host_accesses.h"

#include "accesses.h"
#include "describe.h"
#include "findings.h"
#include "meter.h"
#include "order.h"
#include "received.h"

namespace cuda_kit {

bool host_private::is_watched = false;

namespace {

// A range in which a site has nothing to check.
struct QuietRange {
  unsigned long long generation;
  Range range;
};
constexpr size_t kQuietRangeCount = 512;
thread_local QuietRange quiet_ranges[kQuietRangeCount];

void require_wait(const Allocation &array, size_t offset, Access access, Stamp earlier,
                  Access earlier_access) {
  if (has_waited_for(kHost, earlier)) return;
  if (has_metering_ended()) {  // The access is the check's, but the mistake is the learner's.
    conclude(finding(kNoWait, line_of(earlier),
                     words("your function returns before it has waited for this work on %s",
                           element_name(array, static_cast<long long>(offset)).c_str()),
                     access_line(earlier, earlier_access, true) + about(array)));
  }
  report_host(kNoWait, array, static_cast<long long>(offset), access,
              " before it has waited for the GPU", access_line(earlier, earlier_access, true));
}

void check_host_cells(const Allocation &array, size_t offset, size_t bytes, Access access) {
  Shadow &shadow = shadow_of(array);
  const Cells cells = cells_for(shadow, offset, bytes);
  const bool is_on_device = array.is_symbol() && array.type != cudaMemoryTypeManaged;
  for (size_t index = cells.first; index < cells.end; index++) {
    Cell &cell = shadow.cells[index];
    const size_t at = index << shadow.shift;
    if (is_on_device && (access == Access::kWrite || cell.write != 0 || !shadow.planes.empty())) {
      report_host(kDeviceVariableOnHost, array, static_cast<long long>(offset), access,
                  ", which is a device variable");
    }
    require_wait(array, at, access, cell.write, Access::kWrite);
    for (const Plane &plane : shadow.planes) {
      if (plane.access != access)
        require_wait(array, at, access, plane.stamps[index], plane.access);
    }
    if (access == Access::kRead) continue;
    require_wait(array, at, access, cell.read, Access::kRead);
    cell.write = kByHost;
  }
}

// Device memory from cudaMalloc is closed to the host, which is how that mistake is found.
void check_host_access(const Allocation &array, const char *address, size_t bytes, Access access) {
  if (!array.is_visible_to_host()) return;
  const long long offset = address - array.start;
  if (array.is_freed) report_host(kFreed, array, offset, access, ", which was freed");
  if (!array.holds(address) || !array.holds(address + bytes - 1)) {
    if (!array.is_mapped_here()) return;  // AddressSanitizer knows better what lies beyond.
    const long long outside = array.holds(address) ? static_cast<long long>(array.bytes) : offset;
    report_host(kOutOfBounds, array, outside, access, ", which is out of bounds");
  }
  check_host_cells(array, offset, bytes, access);
  meter_host_access(array, bytes, access);
  if (access == Access::kRead && !gap_in_read(array, offset, bytes).is_empty()) {
    report_host(kUnwrittenResult, array, offset, access, ", which nothing has written",
                last_writer_lines(array, notes_of(array).last_writer));
  }
}

// The addresses on either side of `address` that are in no array and in no array's margin.
Range range_between_arrays(const char *address) {
  const Neighbours near = neighbours_of(address);
  const char *start =
      near.below != nullptr ? near.below->start + near.below->bytes + near.below->margin : nullptr;
  const size_t end = near.above != nullptr
                         ? reinterpret_cast<size_t>(near.above->start) - near.above->margin
                         : SIZE_MAX;
  return {start, end - reinterpret_cast<size_t>(start)};
}

// Returns a range round the address in which no access needs checking. It may be empty.
__attribute__((noinline)) Range check_on_host(const char *address, size_t bytes, Access access,
                                              bool uses_value) {
  const RuntimeLock lock;
  const Unwatched unwatched;
  const Allocation *array = find_freed(address);
  if (array == nullptr) array = find_allocation(address);
  Range quiet = {};
  if (array == nullptr) {
    quiet = range_between_arrays(address);
  } else if (array->type == cudaMemoryTypeHost && !array->is_freed && !is_work_under_way() &&
             Range{array->start, array->bytes}.holds(address, bytes)) {
    quiet = {array->start, array->bytes};
  } else {
    check_host_access(*array, address, bytes, access);
  }
  check_received(address, bytes, access, uses_value);
  return without_received(quiet, address);
}

}  // namespace

void on_host_access(const void *code, const char *address, size_t bytes, Access access,
                    bool uses_value) {
  QuietRange &quiet = quiet_ranges[reinterpret_cast<size_t>(code) / 4 % kQuietRangeCount];
  if (quiet.generation == cache_generation() && quiet.range.holds(address, bytes)) return;
  quiet.range = check_on_host(address, bytes, access, uses_value);
  quiet.generation = cache_generation();
}

void report_host(const Advice &advice, const Allocation &array, long long offset, Access access,
                 const char *why, const std::string &details) {
  const char *verb = access == Access::kRead ? "reads" : "writes";
  conclude(finding(advice, Place::here().line(),
                   words("the host %s %s%s", verb, element_name(array, offset).c_str(), why),
                   details + about(array)));
}

}  // namespace cuda_kit
