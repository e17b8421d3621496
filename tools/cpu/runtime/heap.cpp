// malloc and new in a kernel give device memory. tools/cpu/nvcc sends the program's calls here.
#include <stdlib.h>
#include <string.h>

#include <new>

#include "runtime.h"

namespace cuda_kit {
namespace {

// A library's stand-in takes its working memory from the host.
bool is_programs_kernel() {
  return kernel_in_progress() != nullptr && !kernel_in_progress()->is_library;
}

// As on a GPU, the result is null once the heap is full.
void *allocate_in_kernel(size_t bytes) {
  if (bytes == 0) bytes = 1;
  const size_t limit = limit_of(cudaLimitMallocHeapSize);
  if (bytes > limit || heap_bytes_in_use() > limit - bytes) return nullptr;
  const Label label = {"the memory from malloc or new", 0, 0, false, 1, 0};
  const Allocation *allocation = new_allocation(
      describe_allocation(nullptr, bytes, Origin::kHeap, cudaMemoryTypeDevice, label, 0));
  return allocation != nullptr ? allocation->start : nullptr;
}

void free_in_kernel(void *pointer) {
  if (pointer == nullptr) return;
  Allocation *allocation = find_allocation(pointer);
  if (allocation == nullptr || allocation->start != pointer ||
      allocation->origin != Origin::kHeap) {
    say(kBadFree, "%s frees a pointer that no kernel has allocated, or that is already freed",
        ThreadName().text);
    abandon_kernel(cudaErrorIllegalAddress);
  }
  free_allocation(*allocation);
}

void check_free_on_host(void *pointer) {
  if (!observer->is_checking() || kernel_in_progress() != nullptr) return;
  const RuntimeLock lock;
  const Allocation *array = find_allocation(pointer);
  if (array != nullptr && array->is_mapped_here()) {
    say(kBadFree, "the host calls free() on %s, which CUDA allocated", name_of(*array));
  }
}

}  // namespace
}  // namespace cuda_kit

using namespace cuda_kit;

// The names that begin with _Z are those of new, new[], delete and delete[].
extern "C" {

void *__wrap_malloc(size_t bytes) {
  return is_programs_kernel() ? allocate_in_kernel(bytes) : malloc(bytes);
}
void *__wrap__Znwm(size_t bytes) {
  return is_programs_kernel() ? allocate_in_kernel(bytes) : operator new(bytes);
}
void *__wrap__Znam(size_t bytes) {
  return is_programs_kernel() ? allocate_in_kernel(bytes) : operator new[](bytes);
}

// The compiler may turn a malloc and a memset into this.
void *__wrap_calloc(size_t count, size_t size) {
  if (!is_programs_kernel()) return calloc(count, size);
  void *memory = allocate_in_kernel(count * size);
  return memory != nullptr ? memset(memory, 0, count * size) : nullptr;
}

void __wrap_free(void *pointer) {
  if (is_programs_kernel()) return free_in_kernel(pointer);
  check_free_on_host(pointer);
  free(pointer);
}
void __wrap__ZdlPv(void *pointer) {
  is_programs_kernel() ? free_in_kernel(pointer) : operator delete(pointer);
}
void __wrap__ZdaPv(void *pointer) {
  is_programs_kernel() ? free_in_kernel(pointer) : operator delete[](pointer);
}
void __wrap__ZdlPvm(void *pointer, size_t) { __wrap__ZdlPv(pointer); }
void __wrap__ZdaPvm(void *pointer, size_t) { __wrap__ZdaPv(pointer); }

}  // extern "C"
