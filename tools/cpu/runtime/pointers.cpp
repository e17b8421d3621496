// Recognises the usual mistakes with pointers, so that a message can name the cause.
#include "runtime.h"

namespace cuda_kit {

bool may_be_offset_in_bytes(const Allocation &array, const void *pointer) {
  const size_t size = array.label.element_bytes;
  const size_t offset = static_cast<const char *>(pointer) - array.start;
  if (size < 2 || offset < array.bytes) return false;
  return offset % (size * size) == 0 && offset / size <= array.bytes;
}

// Only the stack is read, because other memory may be closed.
const Allocation *array_behind_variable(const void *pointer) {
  constexpr size_t kNearbyStackBytes = 1 << 16;
  const size_t address = reinterpret_cast<size_t>(pointer);
  const size_t above_frame = address - reinterpret_cast<size_t>(__builtin_frame_address(0));
  if (above_frame > kNearbyStackBytes || address % sizeof pointer != 0 || !is_mapped(pointer)) {
    return nullptr;
  }
  const void *value = *static_cast<const void *const *>(pointer);
  const Allocation *array = find_allocation(value);
  return array != nullptr && array->start == value ? array : nullptr;
}

}  // namespace cuda_kit
