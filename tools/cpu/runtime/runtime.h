// What the runtime's files share, with each other and the checker. Programs never see it.
#pragma once

#include <cuda_kit/control_flow.h>
#include <cuda_kit/launch.h>
#include <cuda_kit/variables.h>
#include <cuda_runtime_api.h>

#include "observer.h"

namespace cuda_kit {

// The limits of a launch, as on a GPU of compute capability 8.0.
constexpr int kMaxThreads = 1024;
constexpr dim3 kMaxBlock(1024, 1024, 64);
constexpr dim3 kMaxGrid(2147483647, 65535, 65535);
constexpr size_t kSharedBytes = 49152;
constexpr size_t kSharedBytesOnRequest = 166912;
constexpr size_t kBlocksPerMultiprocessor = 32, kThreadsPerMultiprocessor = 2048;

// errors.cpp

// A finding, on standard error. Under the checker it ends the program.
void say(const Advice &advice, const char *format, ...) __attribute__((format(printf, 2, 3)));
// The same, where the runtime knows the FILE:LINE.
void say_at(const char *place, const Advice &advice, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Keeps `error` for cudaGetLastError, and returns it.
cudaError_t fail(cudaError_t error);
// The error that ended a kernel. Every call returns it from then on.
extern cudaError_t sticky_error;

// Only one thread of the host is in the runtime at a time.
struct RuntimeLock {
  RuntimeLock();
  ~RuntimeLock();
};

#define BEGIN_CALL()                \
  const cuda_kit::RuntimeLock lock; \
  if (cuda_kit::sticky_error != cudaSuccess) return cuda_kit::fail(cuda_kit::sticky_error)
#define BEGIN_IN_STREAM(stream)     \
  const cuda_kit::RuntimeLock lock; \
  if (const cudaError_t error = cuda_kit::check_stream(stream)) return error

// allocations.cpp

// kHeap is from malloc or new in a kernel.
enum class Origin { kMalloc, kHeap, kManaged, kPinned, kRegistered, kSymbol, kConstant, kShared };

struct Allocation {
  char *start;
  size_t bytes;
  Origin origin;
  cudaMemoryType type;
  Label label;
  unsigned pattern;  // What it was filled with; 0 if it came with values.
  bool has_met_kernel, is_freed;
  struct Region *region;    // Null unless it is mapped here.
  size_t margin;            // On either side, this many bytes belong to nothing else.
  size_t pitch, row_bytes;  // Both are 0 unless it is from cudaMallocPitch.
  void *notes;              // The checker's.

  bool is_mapped_here() const { return origin <= Origin::kPinned; }
  bool is_visible_to_host() const { return origin > Origin::kHeap && origin != Origin::kShared; }
  bool is_symbol() const { return origin == Origin::kSymbol || origin == Origin::kConstant; }
  bool holds(const void *pointer) const {
    return reinterpret_cast<size_t>(pointer) - reinterpret_cast<size_t>(start) < bytes;
  }
};

inline const char *name_of(const Allocation &it) {
  if (it.label.name != nullptr) return it.label.name;
  return it.origin == Origin::kShared ? "the extern __shared__ array" : "an array";
}

Allocation describe_allocation(const volatile void *start, size_t bytes, Origin origin,
                               cudaMemoryType type, const Label &label, unsigned pattern);
Allocation &add_allocation(const Allocation &allocation);
void remove_allocation(const Allocation &allocation);
// The last that starts at or below `pointer`, and the first above it. Either may be null or freed.
struct Neighbours {
  Allocation *below, *above;
};
Neighbours neighbours_of(const void *pointer);
// The live allocation that holds `pointer`; failing that, the one in whose margin it lies; or null.
Allocation *find_allocation(const void *pointer);
// Only under the checker is freed memory known.
Allocation *find_freed(const void *pointer);
inline cudaMemoryType type_of(const Allocation *allocation) {
  return allocation != nullptr ? allocation->type : cudaMemoryTypeUnregistered;
}

// pointers.cpp

// Whether the pointer is past the end, just where  array + n * sizeof(element)  would put it.
bool may_be_offset_in_bytes(const Allocation &array, const void *pointer);
// If `pointer` is the address of a local variable that points to an array, that array; or null.
const Allocation *array_behind_variable(const void *pointer);

// pages.cpp

// Finds addresses for the allocation, and sets its start, region and margin. False if there are
// none.
bool map_pages(Allocation &allocation);
// With `keep_addresses`, nothing else is ever put there.
void unmap_pages(const Allocation &allocation, bool keep_addresses);
bool is_mapped(const void *pointer);
// Device memory is closed, but for the parts that the running kernel or copy uses. Takes null.
// False if `pointer` lies too far outside.
bool open_pages(const Allocation *allocation, const void *pointer, size_t bytes);
void close_pages();

// Fills memory with a pattern that is huge as a float, a double or an int. It is no NaN, since the
// usual check, fabs(got - expected) > tolerance, lets a NaN pass.
constexpr unsigned kPoison = 0x5bad5bad;
void poison(void *start, size_t bytes, unsigned pattern = kPoison);
bool is_poison(const void *start, size_t bytes, unsigned pattern);
// Each allocation has a pattern of its own, so that two which were never filled differ.
unsigned new_poison();

// memory.cpp

// Null if there is not that much memory.
Allocation *new_allocation(Allocation wanted);
void free_allocation(Allocation &allocation);
void free_all();
size_t total_memory();
size_t heap_bytes_in_use();

// device.cpp

size_t limit_of(cudaLimit limit);

// streams.cpp

bool is_legacy(cudaStream_t stream);
// Whether it waits for the default stream, and the default stream for it.
bool is_blocking(cudaStream_t stream);

// Begins a kernel, a copy or a fill in the stream. It is over when this is.
struct Work {
  Work(const char *name, cudaStream_t stream);
  ~Work();
};

// launch.cpp

extern const char *kernel_name;  // Null while none runs.
extern void *launch_site;        // Null but while a launch is being checked.
// The one whose threads this thread of the host is running; or null.
const Kernel *kernel_in_progress();

// threads.cpp

// The runtime's own, changeable names for threadIdx, blockIdx, blockDim and gridDim.
extern uint3 thread_index __asm__("threadIdx"), block_index __asm__("blockIdx");
extern dim3 block_size __asm__("blockDim"), grid_size __asm__("gridDim");

uint3 position(unsigned long long number, dim3 size);
// "thread (1, 0, 0) of block (2, 0, 0)"
struct ThreadName {
  explicit ThreadName(uint3 thread = thread_index, uint3 block = block_index);
  char text[96];
};
// Its number in its block. On the host this ends the program.
int running_thread();
// Runs every thread of the grid, unless abandon_kernel ends that early.
void run_threads(const Kernel &kernel);
// Whether the running thread is in a loop that may wait for another thread.
bool is_polling();

// faults.cpp

void catch_bad_addresses();

}  // namespace cuda_kit
