#include "copies.h"

#include <string.h>

#include "given_arrays.h"
#include "order.h"
#include "races.h"
#include "received.h"

extern "C" void *__asan_region_is_poisoned(const void *start, size_t bytes);

namespace cuda_kit {
namespace {

size_t offset_in(const Allocation &array, const void *pointer) {
  return static_cast<const char *>(pointer) - array.start;
}

// Whether the eight bytes there hold an address. Two numbers hardly ever look like one.
bool is_host_pointer_variable(const void *variable) {
  const void *value = nullptr;
  memcpy(&value, variable, sizeof value);
  return is_mapped(value);
}

void check_copy_end(const void *pointer, size_t bytes, Access access) {
  if (const Allocation *array = find_allocation(pointer)) {
    check_cells(*array, offset_in(*array, pointer), bytes, access, now().stamp());
  } else if (const void *bad = __asan_region_is_poisoned(pointer, bytes)) {
    const size_t room = static_cast<const char *>(bad) - static_cast<const char *>(pointer);
    const char *call = running_work().name;
    if (const GivenArray *given = find_given_array(pointer)) {
      say(kLongCopy, "%s: %zu bytes overrun %s, which has room for %zu", call, bytes, given->name,
          room);
    } else if (room == sizeof pointer && is_host_pointer_variable(pointer)) {
      say(kCopyOfVariable, "%s: %zu bytes overrun a variable that holds only a pointer", call,
          bytes);
    } else {
      say(room > 0 ? kLongCopy : kFreed,
          "%s: %zu bytes overrun the host's array, which has room for %zu", call, bytes, room);
    }
  }
}

void make_unwritten(const Allocation &array, size_t offset, size_t bytes) {
  if (array.pattern == 0) return;
  Shadow &shadow = shadow_of(array);
  cells_for(shadow, offset, bytes);
  for (size_t at = offset; at < offset + bytes; at++) {
    array.start[at] = pattern_at(array, at);
    shadow.cell_at(at).write = 0;
  }
}

}  // namespace

void check_before_copy(void *to, const void *from, size_t bytes) {
  if (from != nullptr) check_copy_end(from, bytes, Access::kRead);
  check_copy_end(to, bytes, Access::kWrite);
}

void carry_over_unwritten(void *to, const void *from, size_t bytes) {
  const Allocation *source = find_allocation(from), *target = find_allocation(to);
  if (!is_for_kernels(source)) source = nullptr;
  const size_t first = source != nullptr ? offset_in(*source, from) : 0;
  if (!is_for_kernels(target)) return note_received(static_cast<char *>(to), bytes, source, first);
  if (source == nullptr) return;
  for (Gap gap = gap_in_copy(*source, first, first + bytes); !gap.is_empty();
       gap = gap_in_copy(*source, gap.end, first + bytes)) {
    make_unwritten(*target, offset_in(*target, to) + (gap.offset - first), gap.end - gap.offset);
  }
}

}  // namespace cuda_kit
