// The calls that device_atomic_functions.h makes for each atomic and each fence.
#include <device_atomic_functions.h>
#include <string.h>

#include "accesses.h"
#include "fences.h"
#include "side.h"

namespace cuda_kit {
namespace {

// Between begin_atomic and end_atomic.
struct AtomicUnderWay {
  Side side_before;
  const char *address;  // Null if the checker has no use for it.
  size_t bytes;
  Atomic kind;
  uint64_t old_value;
  const Site *site;
} atomic_under_way;

uint64_t value_of_atomic() {
  uint64_t value = 0;
  memcpy(&value, atomic_under_way.address, atomic_under_way.bytes < 8 ? atomic_under_way.bytes : 8);
  return value;
}

}  // namespace

void begin_atomic(const volatile void *pointer, size_t bytes, Atomic kind, Scope scope) {
  const char *address = static_cast<const char *>(const_cast<const void *>(pointer));
  atomic_under_way.side_before = side;
  atomic_under_way.address = nullptr;
  if (side != Side::kKernel) return;
  side = Side::kNobody;
  if (is_on_own_stack(address)) return;
  const Target target = target_of(__builtin_return_address(0), address, bytes, Access::kAtomic);
  if (target.array == nullptr) return;
  count_access(target, address, bytes, true);
  if (!mode().checks) return;

  Site &site = *target.site;
  site.role = scope == Scope::kBlock ? Role::kBlockAtomic : Role::kAtomic;
  site.polls |= is_polling();
  check_alignment(*target.array, address, bytes, site);
  if (kind == Atomic::kRetry || kind == Atomic::kCompare)
    excuse_read_before_retry(*target.array, address);
  check_access(*target.array, address, bytes, site, kind != Atomic::kExchange);
  atomic_under_way = {Side::kKernel, address, bytes, kind, 0, &site};
  atomic_under_way.old_value = value_of_atomic();
}

void end_atomic() {
  const AtomicUnderWay &it = atomic_under_way;
  if (it.address != nullptr)
    note_atomic(it.address, it.kind, it.old_value, value_of_atomic(), *it.site);
  side = it.side_before;
}

void fence(Scope scope) {
  if (side != Side::kKernel || !mode().checks) return;
  settle_doubt();
  note_fence(scope, site_at(__builtin_return_address(0), Access::kRead));
}

}  // namespace cuda_kit
