// Checks what the host does to CUDA's memory: by itself, and through copies.
#pragma once

#include "races.h"

extern "C" void *__asan_region_is_poisoned(const void *start, size_t bytes);

namespace cuda_kit {
namespace {

// ---- The host's own accesses -------------------------------------------------------------------

[[noreturn]] void report_host(const Advice &advice, const Allocation &array, long long offset,
                              Access access, const char *why, const std::string &details = "") {
  const char *verb = access == Access::kRead ? "reads" : "writes";
  conclude(finding(advice, Place::here(),
                   words("the host %s %s%s", verb, element_name(array, offset).c_str(), why),
                   details + about(array)));
}

void require_wait(const Allocation &array, size_t cell, Access access, Stamp earlier,
                  Access earlier_access) {
  if (has_waited_for(kHost, earlier)) return;
  report_host(kNoWait, array, static_cast<long long>(cell) << shadow_of(array).shift, access,
              " before it has waited for the GPU", access_line(earlier, earlier_access, true));
}

// Device memory from cudaMalloc is closed to the host, which is how that mistake is found.
void check_host_access(const Allocation &array, const char *address, size_t bytes, Access access) {
  if (array.origin == Origin::kMalloc || array.origin == Origin::kShared) return;
  const long long offset = address - array.start;
  if (array.is_freed) report_host(kFreed, array, offset, access, ", which was freed");
  if (!array.holds(address) || !array.holds(address + bytes - 1)) {
    if (!array.is_mapped_here()) return;  // AddressSanitizer knows better what lies beyond.
    const long long outside = array.holds(address) ? static_cast<long long>(array.bytes) : offset;
    report_host(kOutOfBounds, array, outside, access, ", which is out of bounds");
  }

  Shadow &shadow = shadow_of(array);
  const Cells cells = cells_for(shadow, offset, bytes);
  const bool is_on_device = array.is_symbol() && array.type != cudaMemoryTypeManaged;
  for (size_t index = cells.first; index < cells.end; index++) {
    Cell &cell = shadow.cells[index];
    if (is_on_device && (access == Access::kWrite || cell.write != 0 || !shadow.planes.empty())) {
      report_host(kDeviceVariableOnHost, array, offset, access, ", a variable of the device");
    }
    require_wait(array, index, access, cell.write, Access::kWrite);
    for (const Plane &plane : shadow.planes) {
      if (plane.access != access)
        require_wait(array, index, access, plane.stamps[index], plane.access);
    }
    if (access == Access::kRead) continue;
    require_wait(array, index, access, cell.read, Access::kRead);
    cell.write = kByHost;
  }
  if (access == Access::kRead && is_unwritten(array, offset, bytes)) {
    report_host(kUnwrittenResult, array, offset, access, ", which nothing has written");
  }
}

// ---- Copies ------------------------------------------------------------------------------------

bool is_for_kernels(const Allocation *array) {
  return array != nullptr && array->type != cudaMemoryTypeHost;
}

template <Access kAccess>
void check_copy_end(const void *pointer, size_t bytes) {
  if (const Allocation *array = find_allocation(pointer)) {
    check_cells<kAccess>(*array, static_cast<const char *>(pointer) - array->start, bytes,
                         stamp_now());
  } else if (const void *bad = __asan_region_is_poisoned(pointer, bytes)) {
    const size_t room = static_cast<const char *>(bad) - static_cast<const char *>(pointer);
    say(room > 0 ? kLongCopy : kFreed, "%s: %zu bytes overrun the host's array, which has %zu",
        issued.back().name, bytes, room);
  }
}

void check_copy(void *to, const void *from, size_t bytes) {
  if (from != nullptr) check_copy_end<Access::kRead>(from, bytes);
  check_copy_end<Access::kWrite>(to, bytes);
}

// An array of bytes, or of no known type, may hold structs.
size_t copied_unit(const Allocation &array) {
  const Label &label = array.label;
  return label.is_struct            ? label.alignment
         : label.element_bytes == 0 ? 16
                                    : std::max(label.element_bytes, 4U);
}

// On the device, a copy of what nothing wrote stays unwritten. To the host it is a finding.
void check_copied(void *to, const void *from, size_t bytes) {
  const Allocation *source = find_allocation(from), *target = find_allocation(to);
  if (!is_for_kernels(source)) return;
  const size_t first = static_cast<const char *>(from) - source->start;
  for_each_unwritten(*source, first, bytes, copied_unit(*source), [&](size_t offset, size_t size) {
    if (!is_for_kernels(target)) {
      const std::string element = element_name(*source, static_cast<long long>(offset));
      conclude(finding(kUnwrittenResult, issued.back().place,
                       words("%s brings %s to the host, but nothing has written it",
                             issued.back().name, element.c_str()),
                       about(*source)));
    }
    const size_t start = static_cast<char *>(to) - target->start + (offset - first);
    for (size_t at = start; at < start + size && target->pattern != 0; at++) {
      target->start[at] = pattern_at(*target, at);
      shadow_of(*target).cells[at >> shadow_of(*target).shift].write = 0;
    }
  });
}

}  // namespace
}  // namespace cuda_kit
