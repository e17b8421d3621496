// A launch: the checks before a kernel runs, and after.
#include <stdlib.h>

#include "runtime.h"

namespace cuda_kit {
namespace {

thread_local const Launch *pending = nullptr;
thread_local bool is_in_kernel = false;

bool fits(const char *what, dim3 size, dim3 most) {
  if (size.x - 1 < most.x && size.y - 1 < most.y && size.z - 1 < most.z) return true;
  say(kBadLaunch, "%s was not launched: a %s is from 1 x 1 x 1 to %u x %u x %u, not %u x %u x %u",
      kernel_name, what, most.x, most.y, most.z, size.x, size.y, size.z);
  return false;
}

bool is_within_limits(const Launch &launch) {
  const double threads = 1.0 * launch.block.x * launch.block.y * launch.block.z;
  if (threads > kMaxThreads) {
    say(kBadLaunch, "%s was not launched: a block has at most %d threads, not %.0f", kernel_name,
        kMaxThreads, threads);
    return false;
  }
  return fits("block", launch.block, kMaxBlock) && fits("grid", launch.grid, kMaxGrid) &&
         may_share(launch.shared_bytes);
}

const void *address(const Argument &argument) { return const_cast<const void *>(argument.pointer); }

// Host memory cannot be closed to a kernel, so the pointers that it is handed are checked instead.
void refuse_host_pointers(const Kernel &kernel) {
  for (const Argument &argument : kernel.arguments) {
    const void *pointer = address(argument);
    if (pointer == nullptr || type_of(find_allocation(pointer)) != cudaMemoryTypeUnregistered ||
        find_freed(pointer) != nullptr || !is_mapped(pointer)) {
      continue;
    }
    say(kHostPointer, "%s was handed a host pointer as '%s'", kernel_name, argument.name);
    sticky_error = cudaErrorIllegalAddress;
  }
}

// Memory that has its own poison even after the kernel was most likely an input that nobody filled.
void guess_forgotten_copies(const Kernel &kernel) {
  for (const Argument &argument : kernel.arguments) {
    Allocation *it = find_allocation(address(argument));
    if (it == nullptr || it->origin != Origin::kMalloc || it->has_met_kernel) continue;
    it->has_met_kernel = true;
    if (argument.is_input && is_poison(it->start, it->bytes, it->pattern)) {
      say(kUnwrittenGlobal,
          "%s was handed '%s', device memory that holds no data. Is a cudaMemcpy missing?",
          kernel_name, argument.name);
    }
  }
}

// As on a GPU, a bad address is an error only at the next call.
void run_launch(const Kernel &kernel, const Launch &launch) {
  // The checker first waits to see a host pointer used, so that it can name that line too.
  if (!observer->is_checking()) refuse_host_pointers(kernel);
  if (sticky_error != cudaSuccess) return;
  const Work work(kernel.name, launch.stream);
  grid_size = launch.grid;
  block_size = launch.block;
  catch_bad_addresses();
  // The rest opens as it is used. This spares a small program the faults, at which gdb stops.
  for (const Argument &argument : kernel.arguments) {
    open_pages(find_allocation(address(argument)), address(argument), 1);
  }
  begin_launch_shared(launch.shared_bytes);
  is_in_kernel = true;
  observer->begin_kernel(kernel);
  launch_site = nullptr;
  run_threads(kernel);
  launch_site = launch.site;
  observer->end_kernel();
  end_launch_shared();
  if (observer->is_checking()) {
    refuse_host_pointers(kernel);
  } else if (sticky_error == cudaSuccess) {
    guess_forgotten_copies(kernel);
  }
  is_in_kernel = false;
}

}  // namespace

const char *kernel_name = nullptr;
void *launch_site = nullptr;

const char *running_kernel() { return is_in_kernel ? kernel_name : nullptr; }

Launch::Launch(dim3 blocks, dim3 threads, size_t bytes, cudaStream_t in_stream)
    : grid(blocks), block(threads), shared_bytes(bytes), stream(in_stream), outer(pending) {
  site = __builtin_return_address(0);
  pending = this;
}

Launch::~Launch() { pending = outer; }

void run_grid(const Kernel &kernel) {
  const Turn turn;
  if (pending == nullptr || kernel_name != nullptr) {
    say(kNotLaunched, "%s is a kernel, but is called like a function", kernel.name);
    exit(1);
  }
  kernel_name = kernel.name;
  launch_site = pending->site;
  if (check_stream(pending->stream) == cudaSuccess) {
    if (is_within_limits(*pending)) {
      run_launch(kernel, *pending);
    } else {
      fail(cudaErrorInvalidValue);
    }
  }
  kernel_name = nullptr;
  launch_site = nullptr;
}

}  // namespace cuda_kit
