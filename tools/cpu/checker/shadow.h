// The checker's notes on an array: for each cell of it, who last wrote it and who has read it.
#pragma once

#include <sys/mman.h>

#include "sites.h"

namespace cuda_kit {
namespace {

constexpr size_t kMostArrayBytes = size_t{256} << 20;
constexpr size_t kMostCells = size_t{1} << 28;  // 1 GiB of arrays.
constexpr double kMostThreads = 1 << 30;

// Of reads that nothing orders among themselves, one stands for all.
struct Cell {
  Stamp write, read;
};

// More stamps for each cell, made when they are needed: of a stream's atomics, or of those of its
// reads that another stream's took the place of.
struct Plane {
  const Timeline *stream;
  Access access;
  Stamp *stamps;
};

struct Shadow {
  int shift;  // A cell is 4 bytes, until a smaller piece of the array is used; then it is 1.
  size_t count;
  Cell *cells;
  std::vector<Plane> planes;
  Place allocated, freed;
};

Shadow &shadow_of(const Allocation &array) { return *static_cast<Shadow *>(array.shadow); }

// Changes whenever a cache of addresses would be wrong.
unsigned long long generation = 1;
size_t cells_in_use = 0;

template <class T>
T *map_zeros(size_t count) {
  void *memory = mmap(nullptr, (count + 1) * sizeof(T), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) refuse_size("this machine has too little memory for the checker");
  madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
  return static_cast<T *>(memory);
}

template <class T>
void unmap(T *memory, size_t count) {
  munmap(memory, (count + 1) * sizeof(T));
}

void require_small_array(size_t bytes) {
  if (bytes <= kMostArrayBytes) return;
  side = Side::kNobody;
  refuse_size(words("an array of %zu bytes is past the checker's limit of %zu MiB, or %zu floats",
                    bytes, kMostArrayBytes >> 20, kMostArrayBytes / sizeof(float)));
}

void take_cells(size_t count) {
  cells_in_use += count;
  if (cells_in_use <= kMostCells) return;
  refuse_size(
      "the arrays together are past the checker's limit of 1 GiB, in which one that is used"
      " in pieces under 4 bytes counts four times");
}

void add_shadow(Allocation &allocation) {
  require_small_array(allocation.bytes);
  const size_t count = (allocation.bytes + 3) / 4;
  take_cells(count);
  allocation.shadow = new Shadow{2, count, map_zeros<Cell>(count), {}, Place::here(), {}};
}

void free_shadow(Shadow &shadow) {
  unmap(shadow.cells, shadow.count);
  for (const Plane &plane : shadow.planes) unmap(plane.stamps, shadow.count);
  cells_in_use -= shadow.count;
  shadow.freed = Place::here();
}

template <class T>
void quadruple(T *&notes, size_t count) {
  T *finer = map_zeros<T>(4 * count);
  for (size_t i = 0; i < 4 * count; i++) finer[i] = notes[i / 4];
  unmap(notes, count);
  notes = finer;
}

// The cells of these bytes.
struct Cells {
  size_t first, end;
};
inline Cells cells_for(Shadow &shadow, size_t offset, size_t bytes) {
  if (shadow.shift != 0 && (offset | bytes) % 4 != 0) {
    const Unwatched unwatched;
    take_cells(3 * shadow.count);
    quadruple(shadow.cells, shadow.count);
    for (Plane &plane : shadow.planes) quadruple(plane.stamps, shadow.count);
    shadow.count *= 4;
    shadow.shift = 0;
    generation++;
  }
  return {offset >> shadow.shift, (offset + bytes) >> shadow.shift};
}

Stamp *plane_for(Shadow &shadow, const Timeline *stream, Access access) {
  for (const Plane &plane : shadow.planes) {
    if (plane.stream == stream && plane.access == access) return plane.stamps;
  }
  generation++;
  shadow.planes.push_back({stream, access, map_zeros<Stamp>(shadow.count)});
  return shadow.planes.back().stamps;
}

// Older stamps on this array no longer count: shared memory is new for each block.
Stamp birth_of(const Allocation &array) {
  return array.origin == Origin::kShared ? block_start : 1;
}

char pattern_at(const Allocation &array, size_t offset) {
  return reinterpret_cast<const char *>(&array.pattern)[offset % 4];
}

// True if nothing wrote any of these bytes. They must also hold their first pattern, since some
// writes leave no stamp: an atomic's, and those of a library such as fread.
bool is_unwritten(const Allocation &array, size_t offset, size_t bytes) {
  if (array.pattern == 0 || array.origin == Origin::kPinned) return false;
  size_t end = offset + bytes;
  if (array.origin == Origin::kManaged) {  // One byte could match by chance.
    offset = offset / 4 * 4;
    end = (end + 3) / 4 * 4;
  }
  for (; offset < std::min(end, array.bytes); offset++) {
    if (array.start[offset] != pattern_at(array, offset) ||
        shadow_of(array).cells[offset >> shadow_of(array).shift].write >= birth_of(array)) {
      return false;
    }
  }
  return true;
}

// Calls visit(offset, bytes) for each unit in the range that is wholly unwritten. Nothing ever
// writes a struct's padding, which is shorter than its alignment; so that is a struct's unit.
template <class Visit>
void for_each_unwritten(const Allocation &array, size_t offset, size_t bytes, size_t unit,
                        Visit visit) {
  const Shadow &shadow = shadow_of(array);
  for (size_t at = offset, next = 0, end = offset + bytes; at < end; at = next) {
    next = std::min(at == offset ? (at / unit + 1) * unit : at + unit, end);
    if (shadow.cells[at >> shadow.shift].write < birth_of(array) &&
        is_unwritten(array, at / unit * unit, unit)) {
      visit(at, next - at);
    }
  }
}

}  // namespace
}  // namespace cuda_kit
