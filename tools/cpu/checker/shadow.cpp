#include "shadow.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "findings.h"

namespace cuda_kit {

unsigned long long shadow_private::generation = 1;

namespace {

constexpr size_t kMostCells = size_t{1} << 28;  // 1 GiB of arrays.
// Smaller notes come from the heap, since a process can have only so many mappings.
constexpr size_t kLeastMappedBytes = 1 << 18;

size_t cells_in_use = 0;

void *allocate_zeros(size_t bytes) {
  if (bytes < kLeastMappedBytes) return calloc(bytes + 1, 1);
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) refuse_size("this machine has too little memory for the checker");
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

template <class T>
T *new_notes(size_t count) {
  return static_cast<T *>(allocate_zeros(count * sizeof(T)));
}

template <class T>
void delete_notes(T *notes, size_t count) {
  if (count * sizeof(T) < kLeastMappedBytes) return free(notes);
  munmap(notes, count * sizeof(T));
}

template <class T>
void quadruple(T *&notes, size_t count) {
  T *finer = new_notes<T>(4 * count);
  for (size_t i = 0; i < 4 * count; i++) finer[i] = notes[i / 4];
  delete_notes(notes, count);
  notes = finer;
}

void take_cells(size_t count) {
  cells_in_use += count;
  if (cells_in_use <= kMostCells) return;
  refuse_size(
      "the arrays together are past the checker's limit of 1 GiB"
      " (an array that is accessed in pieces of under 4 bytes counts four times)");
}

__attribute__((noinline)) void split_into_bytes(Shadow &shadow) {
  const Unwatched unwatched;
  take_cells(3 * shadow.count);
  quadruple(shadow.cells, shadow.count);
  for (Plane &plane : shadow.planes) quadruple(plane.stamps, shadow.count);
  shadow.count *= 4;
  shadow.shift = 0;
  invalidate_caches();
}

__attribute__((noinline)) Shadow &add_shadow(const Allocation &array, size_t slot) {
  const Unwatched unwatched;
  std::vector<Shadow *> &shadows = notes_of(array).shadows;
  if (shadows.size() <= slot) shadows.resize(slot + 1);
  const size_t count = (array.bytes + 3) / 4;
  take_cells(count);
  shadows[slot] = new Shadow{2, count, new_notes<Cell>(count), {}};
  return *shadows[slot];
}

}  // namespace

void add_notes(Allocation &array) {
  require_small_array(array.bytes);
  array.notes = new ArrayNotes{{}, Place::here(), {}, {}};
  add_shadow(array, 0);
}

void free_notes(Allocation &array) {
  ArrayNotes &notes = notes_of(array);
  for (const Shadow *shadow : notes.shadows) {
    if (shadow == nullptr) continue;
    delete_notes(shadow->cells, shadow->count);
    for (const Plane &plane : shadow->planes) delete_notes(plane.stamps, shadow->count);
    cells_in_use -= shadow->count;
    delete shadow;
  }
  notes.shadows.clear();
  // The runtime keeps such an array on its list, so the rest may yet be needed for a finding.
  if (array.is_mapped_here()) {
    notes.freed = Place::here();
  } else {
    delete &notes;
  }
}

Shadow &shadow_of(const Allocation &array) {
  const std::vector<Shadow *> &shadows = notes_of(array).shadows;
  const size_t slot = array.origin == Origin::kShared ? now().block_slot : 0;
  return slot < shadows.size() && shadows[slot] != nullptr ? *shadows[slot]
                                                           : add_shadow(array, slot);
}

void require_small_array(size_t bytes) {
  if (bytes <= kMostArrayBytes) return;
  side = Side::kNobody;
  refuse_size(words("an array of %zu bytes is past the checker's limit of %zu MiB, or %zu floats",
                    bytes, kMostArrayBytes >> 20, kMostArrayBytes / sizeof(float)));
}

Cells cells_for(Shadow &shadow, size_t offset, size_t bytes) {
  if (shadow.shift != 0 && (offset | bytes) % 4 != 0) split_into_bytes(shadow);
  return {offset >> shadow.shift, (offset + bytes) >> shadow.shift};
}

Stamp *plane_for(Shadow &shadow, const Timeline *stream, Access access) {
  for (const Plane &plane : shadow.planes) {
    if (plane.stream == stream && plane.access == access) return plane.stamps;
  }
  const Unwatched unwatched;
  invalidate_caches();
  shadow.planes.push_back({stream, access, new_notes<Stamp>(shadow.count)});
  return shadow.planes.back().stamps;
}

bool has_atomics(const Allocation &array) {
  for (const Plane &plane : shadow_of(array).planes) {
    if (plane.access == Access::kAtomic) return true;
  }
  return false;
}

}  // namespace cuda_kit
