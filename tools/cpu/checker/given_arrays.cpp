#include "given_arrays.h"

#include <cuda_kit/usage.h>

#include <map>

#include "findings.h"

namespace cuda_kit {
namespace {

// AddressSanitizer keeps at least this much free on each side of an array of the host's.
constexpr size_t kBesideBytes = 16;

// Null until the first is given. Never destroyed, since every free in the program looks here.
std::map<const void *, GivenArray> *given_arrays = nullptr;

}  // namespace

const GivenArray *find_given_array(const void *address) {
  if (given_arrays == nullptr) return nullptr;
  const GivenArray *beside = nullptr;
  for (const auto &entry : *given_arrays) {
    const GivenArray &array = entry.second;
    const size_t offset = static_cast<const char *>(address) - array.start;
    if (offset <= array.bytes) return &array;
    if (offset + kBesideBytes < array.bytes + 2 * kBesideBytes) beside = &array;
  }
  return beside;
}

void require_not_given(const void *start) {
  if (given_arrays == nullptr) return;
  const Unwatched unwatched;
  const auto found = given_arrays->find(start);
  if (found == given_arrays->end()) return;
  conclude(finding(kFreesGivenArray, Place::here().line(),
                   words("%s is freed here, but it belongs to the caller", found->second.name)));
}

// ---- What cuda_kit/usage.h declares ------------------------------------------------------------

void give_array(const void *start, size_t bytes, size_t element_bytes, const char *name) {
  if (start == nullptr) return;
  const Unwatched unwatched;
  if (Allocation *array = find_allocation(start)) array->label.name = name;
  if (given_arrays == nullptr) given_arrays = new std::map<const void *, GivenArray>;
  (*given_arrays)[start] = {static_cast<const char *>(start), bytes, element_bytes,
                            name != nullptr ? name : "an array"};
}

void take_array_back(const void *start) {
  const Unwatched unwatched;
  if (given_arrays != nullptr) given_arrays->erase(start);
}

}  // namespace cuda_kit
