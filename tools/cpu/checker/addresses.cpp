#include "addresses.h"

#include <stdlib.h>
#include <string.h>

#include "describe.h"
#include "findings.h"

extern "C" const char *__asan_locate_address(const void *address, char *name, size_t name_bytes,
                                             void **start, size_t *bytes);

namespace cuda_kit {
namespace {

constexpr long long kNearBytes = 65536;
constexpr size_t kNullBytes = 1 << 20;  // A smaller address is a null pointer plus an index.

// A variable that AddressSanitizer knows, at or beside an address.
struct AsanVariable {
  explicit AsanVariable(const void *address) {
    const char *found = __asan_locate_address(address, name, sizeof name, &start, &bytes);
    is_global = found != nullptr && strcmp(found, "global") == 0;
  }
  char name[128] = "";
  void *start = nullptr;
  size_t bytes = 0;
  bool is_global;
};

long long distance(const Allocation &array, const char *address) {
  if (array.holds(address)) return 0;
  return address < array.start ? array.start - address : address - (array.start + array.bytes);
}

// The array that the access was most likely meant for, or null.
const Allocation *intended_array(const char *address, const Site &site) {
  const Neighbours near = neighbours_of(address);
  const Allocation *best = near.below;
  if (best == nullptr ||
      (near.above != nullptr && distance(*near.above, address) < distance(*best, address))) {
    best = near.above;
  }
  const Allocation *last = neighbours_of(site.last_array).below;
  if (last != nullptr && last->start != site.last_array) last = nullptr;
  if (best != nullptr && distance(*best, address) < kNearBytes) {
    if (best->is_mapped_here() || distance(*best, address) == 0) return best;
    if (last != nullptr) return last;
    // Static variables stand side by side, and the host's among them.
    const AsanVariable variable(address);
    const bool is_inside =
        static_cast<size_t>(address - static_cast<char *>(variable.start)) < variable.bytes;
    return best->origin == Origin::kRegistered || (variable.is_global && is_inside) ? nullptr
                                                                                    : best;
  }
  // An unsigned index below 0 is 2^32 elements too far.
  for (const Argument &argument : kernel_in_progress()->arguments) {
    const Allocation *array = find_allocation(address_of(argument));
    if (array != nullptr && static_cast<int>(address - array->start) > -kNearBytes &&
        static_cast<int>(address - array->start) < 0) {
      return array;
    }
  }
  return last != nullptr ? last : find_allocation(address);
}

// Ends the program if the kernel was handed a pointer that is past the array's end already.
void require_no_offset_in_bytes(const Allocation &array, const char *address, const Site &site) {
  for (const Argument &argument : kernel_in_progress()->arguments) {
    const char *pointer = address_of(argument);
    if (pointer > address || !may_be_offset_in_bytes(array, pointer)) continue;
    const std::string what =
        words("%s is handed a pointer to %s as %s, which is out of bounds", kernel_name,
              element_name(array, pointer - array.start).c_str(), argument.name);
    conclude(access_finding(kOffsetInBytes, site, what, &array));
  }
}

const Advice &advice_for_offset(const Allocation &array, long long offset) {
  if (array.is_freed) return kFreed;
  if (static_cast<size_t>(llabs(offset)) > 2 * kMostArrayBytes) return kWrappedIndex;
  if (offset < 0) return kBelowStart;
  if (array.start == dynamic_shared) return kShortDynamicShared;
  if (array.origin != Origin::kShared) return kOutOfBounds;
  // In the first block the global index equals threadIdx, so a mix-up of the two is not the cause.
  const bool is_first_block = block_index.x == 0 && block_index.y == 0 && block_index.z == 0;
  return is_first_block ? kShortShared : kOutsideShared;
}

[[noreturn]] void report_stray(const char *address, const Site &site) {
  if (!is_mapped(address)) {
    const bool is_null = reinterpret_cast<size_t>(address) < kNullBytes;
    const std::string what = is_null ? "a null pointer is used"
                                     : words("the address %p is not inside any array", address);
    conclude(access_finding(kWildPointer, site, what, nullptr));
  }
  std::string object = "a pointer to the host's memory";
  const AsanVariable variable(address);
  if (variable.is_global) object = words("the host's variable %s", variable.name);
  for (const Argument &argument : kernel_in_progress()->arguments) {
    if (static_cast<size_t>(address - address_of(argument)) < kNearBytes) {
      object = words("the host pointer that it was handed as %s", argument.name);
    }
  }
  conclude(access_finding(variable.is_global ? kHostVariable : kHostPointer, site,
                          words("%s uses %s", kernel_in_progress()->name, object.c_str()),
                          nullptr));
}

}  // namespace

void check_stray_access(const char *address, size_t bytes, const Site &site) {
  const bool is_near_array = find_allocation(address) != nullptr || find_freed(address) != nullptr;
  if (kernel_in_progress()->is_library && !is_near_array && is_mapped(address)) return;
  const Allocation *array = intended_array(address, site);
  if (array != nullptr) report_outside(*array, address, bytes, site);
  report_stray(address, site);
}

void report_outside(const Allocation &array, const char *address, size_t bytes, const Site &site) {
  if (!array.is_freed) require_no_offset_in_bytes(array, address, site);
  long long offset = address - array.start;
  if (array.holds(address) && !array.is_freed) offset += static_cast<long long>(bytes) - 1;
  const Advice &advice = advice_for_offset(array, offset);
  const char *why = array.is_freed ? " is used after it was freed" : " is out of bounds";
  conclude(access_finding(advice, site, element_name(array, offset) + why, &array));
}

void report_misaligned(const Allocation &array, const char *address, size_t bytes,
                       const Site &site) {
  side = Side::kNobody;
  const std::string object =
      words("%zu bytes are moved at once from %s, which is %zu bytes past a multiple of %zu", bytes,
            element_name(array, address - array.start).c_str(),
            reinterpret_cast<size_t>(address) % bytes, bytes);
  conclude(access_finding(kMisaligned, site, object, &array));
}

void report_constant_write(const Allocation &array, const char *address, const Site &site) {
  const std::string what = element_name(array, address - array.start) + " is written";
  conclude(access_finding(kConstantWrite, site, what, &array));
}

}  // namespace cuda_kit
