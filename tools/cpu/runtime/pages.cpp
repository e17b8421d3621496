// Where device memory comes from, and how the host is kept out of it.
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime.h"

namespace cuda_kit {
namespace {

// A GPU lets a kernel stray a little unnoticed. So does this; further out, the kernel faults.
// It is also a multiple of every page size.
constexpr size_t kSlackBytes = 65536;

Allocation *first_open = nullptr;

}  // namespace

char *map_pages(size_t bytes) {
  void *start =
      mmap(nullptr, bytes + 2 * kMarginBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  char *memory = static_cast<char *>(start) + kMarginBytes;
  if (mprotect(memory - kSlackBytes, bytes + 2 * kSlackBytes, PROT_READ | PROT_WRITE) == 0) {
    return memory;
  }
  unmap_pages(memory, bytes, false);
  return nullptr;
}

void unmap_pages(char *start, size_t bytes, bool keep_addresses) {
  if (keep_addresses) {
    (void)!mmap(start - kMarginBytes, bytes + 2 * kMarginBytes, PROT_NONE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  } else {
    munmap(start - kMarginBytes, bytes + 2 * kMarginBytes);
  }
}

bool open_pages(Allocation *allocation, const void *pointer, size_t bytes) {
  if (allocation == nullptr || allocation->origin != Origin::kMalloc) return false;
  char *low = allocation->start - kSlackBytes;
  const size_t all = allocation->bytes + 2 * kSlackBytes;
  const size_t offset = static_cast<const char *>(pointer) - low;
  if (offset >= all) return false;
  // In pieces of 2 MB, so that a kernel pays for what it uses, and for few faults.
  constexpr size_t kPiece = 32 * kSlackBytes;
  const size_t first = offset / kPiece * kPiece,
               end = (offset + bytes + kPiece - 1) / kPiece * kPiece;
  if (!allocation->is_open) {
    allocation->is_open = true;
    allocation->next_open = first_open;
    first_open = allocation;
  }
  return mprotect(low + first, (end < all ? end : all) - first, PROT_READ | PROT_WRITE) == 0;
}

// The system passes over the parts that are closed already.
void close_pages() {
  for (; first_open != nullptr; first_open = first_open->next_open) {
    mprotect(first_open->start - kSlackBytes, first_open->bytes + 2 * kSlackBytes, PROT_NONE);
    first_open->is_open = false;
  }
}

bool is_mapped(const void *pointer) {
  const size_t into_page = reinterpret_cast<size_t>(pointer) % sysconf(_SC_PAGESIZE);
  return msync(const_cast<char *>(static_cast<const char *>(pointer)) - into_page, 1, MS_ASYNC) ==
         0;
}

// Only the second byte changes, and it stays large as the top of a __half.
unsigned new_poison() {
  static unsigned count = 0;
  return (kPoison & 0xffff00ffU) | (0x5c + count++ % 28) << 8;
}

void poison(void *start, size_t bytes, unsigned pattern) {
  memcpy(start, &pattern, bytes < sizeof pattern ? bytes : sizeof pattern);
  for (size_t done = sizeof pattern; done < bytes; done *= 2) {
    memcpy(static_cast<char *>(start) + done, start, done < bytes - done ? done : bytes - done);
  }
}

bool is_poison(const void *start, size_t bytes, unsigned pattern) {
  const size_t word = sizeof pattern;
  return bytes >= word && memcmp(start, &pattern, word) == 0 &&
         memcmp(start, static_cast<const char *>(start) + word, bytes - word) == 0;
}

}  // namespace cuda_kit
