// What the rewriter's output calls: launches, kernels, and the places where threads meet.
#pragma once

#include <initializer_list>
#include <type_traits>
#include <typeinfo>

#include "../driver_types.h"
#include "../vector_types.h"

// One thread runs at a time, so these are plain variables. Only the runtime can change them.
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
constexpr int warpSize = 32;

// The checker tells one barrier or atomic from another by the code that calls it.
#define CUDA_KIT_INLINE inline __attribute__((always_inline))

namespace cuda_kit {

// What stood between <<< and >>>. It lives while the kernel's function is called.
struct Launch {
  Launch(dim3 blocks, dim3 threads = 1, size_t bytes = 0, cudaStream_t in_stream = nullptr);
  ~Launch();
  dim3 grid, block;
  size_t shared_bytes;
  cudaStream_t stream;
  bool is_cooperative;  // Its blocks may wait for each other at a barrier.
  const Launch *outer;  // Working out one launch's arguments may make another.
  void *site;           // In the code that made it. Null if that is a call in these headers.
};

// What stood in __launch_bounds__.
struct Bounds {
  explicit Bounds(long long threads = 1024, long long = 0, long long = 0) : most_threads(threads) {}
  long long most_threads;
};

// A kernel's argument, and where it points if it is a pointer to data.
struct Argument {
  template <class T>
  Argument(const char *its_name, bool may_be_read, const T &value)
      : name(its_name), is_input(may_be_read), pointer(address(value)) {}
  const char *name;
  bool is_input;
  const volatile void *pointer;

 private:
  template <class T>
  static auto address(T *value) -> decltype(static_cast<const volatile void *>(value)) {
    return value;
  }
  template <class T, class... Otherwise>
  static const void *address(const T &, Otherwise...) {
    return nullptr;
  }
};

// A thread's own copy of a parameter. The compiler can keep a plain one in registers.
template <class T>
using Own =
    typename std::conditional<std::is_trivial<T>::value && std::is_copy_constructible<T>::value, T,
                              T &>::type;

struct Arguments {
  const Argument *begin() const { return first; }
  const Argument *end() const { return first + count; }
  const Argument *first;
  size_t count;
};

struct Kernel {
  const char *name;
  const void *code;     // An address inside the kernel's function; null for a library's call.
  const char *mangled;  // Holds the template's arguments too; null in a program without RTTI.
  Bounds bounds;
  bool is_library;  // See library.h.
  Arguments arguments;
  // `body` holds the parameters, and each thread gets its own copy. As on a GPU that is a copy of
  // the bytes: no constructor or destructor runs.
  const void *body;
  size_t body_bytes;
  void (*run_thread)(void *copy);
};

// Runs it as the innermost Launch says. The result is also kept for cudaGetLastError.
cudaError_t run_grid(const Kernel &kernel);
const char *running_kernel();  // Its name; null while none runs.
// What the last run_grid on this thread of the host returned.
cudaError_t last_launch_result();

// Under the checker a kernel holds the functions that it calls, as nvcc makes it. So each access
// has code of its own, and no struct is passed where the checker cannot see it.
template <class Body>
#ifdef CUDA_KIT_CHECKED
__attribute__((flatten))
#endif
void run_thread(void *copy) {
  (*static_cast<Body *>(copy))();
}

// An address inside the function that calls it.
const void *code_of_caller();

template <class Body>
void run(const char *name, const void *code, Bounds bounds,
         std::initializer_list<Argument> arguments, Body *body) {
  static_assert(sizeof(Body) <= 32764, "a kernel's parameters can have at most 32,764 bytes");
  const char *mangled = nullptr;
#ifdef __GXX_RTTI
  mangled = typeid(Body).name();
#endif
  run_grid({name,
            code,
            mangled,
            bounds,
            false,
            {arguments.begin(), arguments.size()},
            body,
            sizeof(Body),
            run_thread<Body>});
  ::operator delete(body);
}

// Waits for the whole block. Says how many threads voted yes.
int meet_block(bool vote);
// Waits for the whole grid. Only a cooperative launch allows that.
void meet_grid();
bool is_cooperative_launch();

// Waits for the lanes in `mask`. Gives those that came; brought_by has their values.
// With a mask of 0 it waits for the lanes that come the same way: see control_flow.h.
struct Meeting {
  unsigned lanes;
  int own_lane;
};
Meeting meet_warp(unsigned mask, unsigned long long value);
unsigned long long brought_by(int lane);
// A shuffle has read from a lane that did not come.
void warn_of_absent_lane(int lane);

// Lets the warp's other lanes catch up. On the host it does nothing.
void keep_in_step();

// Ends the running kernel; every later call returns `error`, as on a GPU.
[[noreturn]] void abandon_kernel(cudaError_t error);

// Only a checked program has these calls. The thread has come to its kernel's statement `number`,
void reach_statement(int number);
// or returns above a barrier in a device function.
int leave_early();
// Each kernel reads this first. If the checker is not told of that, it is told of no access.
extern volatile int probe;

}  // namespace cuda_kit
