// A launch: the checks before a kernel runs, and after.
#include <stdlib.h>
#include <string.h>

#include <vector>

#include "blocks.h"
#include "captures.h"
#include "runtime.h"
#include "shared.h"

namespace cuda_kit {
namespace {

thread_local const Launch *pending = nullptr;
thread_local const Kernel *in_progress = nullptr;
thread_local cudaError_t last_result = cudaSuccess;

bool fits(const char *what, dim3 size, dim3 most, const Advice &advice) {
  if (size.x - 1 < most.x && size.y - 1 < most.y && size.z - 1 < most.z) return true;
  say(advice,
      "%s was not launched: a %s's size must be from 1 x 1 x 1 to %u x %u x %u, "
      "not %u x %u x %u",
      kernel_name, what, most.x, most.y, most.z, size.x, size.y, size.z);
  return false;
}

bool is_within_limits(const Kernel &kernel, const Launch &launch) {
  const double threads = 1.0 * launch.block.x * launch.block.y * launch.block.z;
  if (threads > kMaxThreads) {
    say(kBadLaunch, "%s was not launched: a block can have at most %d threads, not %.0f",
        kernel_name, kMaxThreads, threads);
    return false;
  }
  if (threads > static_cast<double>(kernel.bounds.most_threads)) {
    say(kBadLaunch, "%s was not launched: its __launch_bounds__ allow %lld threads, not %.0f",
        kernel_name, kernel.bounds.most_threads, threads);
    return false;
  }
  const bool is_empty = launch.grid.x == 0 || launch.grid.y == 0 || launch.grid.z == 0;
  return fits("block", launch.block, kMaxBlock, kBadLaunch) &&
         fits("grid", launch.grid, kMaxGrid, is_empty ? kEmptyGrid : kBadLaunch) &&
         may_share(kernel, launch.shared_bytes);
}

// The blocks of a cooperative launch must all be able to run at once.
bool fits_on_device(const Launch &launch) {
  const size_t most = most_resident_blocks(launch.block, launch.shared_bytes);
  const double blocks = 1.0 * launch.grid.x * launch.grid.y * launch.grid.z;
  if (!launch.is_cooperative || blocks <= static_cast<double>(most)) return true;
  say(kBadLaunch,
      "%s was not launched: a cooperative launch can have at most "
      "%zu blocks of this size, not %.0f",
      kernel_name, most, blocks);
  return false;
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
          "the kernel %s got '%s', device memory that holds no data. Is a cudaMemcpy missing?",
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
  in_progress = &kernel;
  observer->on_kernel_begin(kernel);
  launch_site = nullptr;
  run_threads(kernel);
  launch_site = launch.site;
  observer->on_kernel_end();
  end_launch_shared();
  if (observer->is_checking()) {
    refuse_host_pointers(kernel);
  } else if (sticky_error == cudaSuccess) {
    guess_forgotten_copies(kernel);
  }
  in_progress = nullptr;
}

// A launch in a graph, with its own copy of the arguments.
cudaError_t capture_launch(const Kernel &kernel, const Launch &launch) {
  const char *bytes = static_cast<const char *>(kernel.body);
  const std::vector<char> body(bytes, bytes + kernel.body_bytes);
  const std::vector<Argument> arguments(kernel.arguments.begin(), kernel.arguments.end());
  const dim3 grid = launch.grid, block = launch.block;
  const size_t shared_bytes = launch.shared_bytes;
  const bool is_cooperative = launch.is_cooperative;
  void *site = launch.site;
  return capture(launch.stream, [=](cudaStream_t stream) {
    Launch again(grid, block, shared_bytes, stream);
    again.is_cooperative = is_cooperative;
    again.site = site;
    Kernel copy = kernel;
    copy.body = body.data();
    copy.arguments.first = arguments.data();
    return run_grid(copy);
  });
}

cudaError_t check_and_run(const Kernel &kernel, const Launch &launch) {
  if (const cudaError_t error = check_stream(launch.stream)) return error;
  if (!is_within_limits(kernel, launch)) return fail(cudaErrorInvalidValue);
  if (!fits_on_device(launch)) return fail(cudaErrorCooperativeLaunchTooLarge);
  if (is_capturing(launch.stream)) return capture_launch(kernel, launch);
  run_launch(kernel, launch);
  return cudaSuccess;
}

}  // namespace

const char *kernel_name = nullptr;
void *launch_site = nullptr;

volatile int probe = 0;

const void *code_of_caller() { return __builtin_return_address(0); }
const Kernel *kernel_in_progress() { return in_progress; }
const char *running_kernel() { return in_progress != nullptr ? kernel_name : nullptr; }
bool is_cooperative_launch() { return pending->is_cooperative; }
cudaError_t last_launch_result() { return last_result; }

Launch::Launch(dim3 blocks, dim3 threads, size_t bytes, cudaStream_t in_stream)
    : grid(blocks),
      block(threads),
      shared_bytes(bytes),
      stream(in_stream),
      is_cooperative(false),
      outer(pending) {
  site = __builtin_return_address(0);
  pending = this;
}

Launch::~Launch() { pending = outer; }

cudaError_t run_grid(const Kernel &kernel) {
  const RuntimeLock lock;
  if (pending == nullptr || kernel_name != nullptr) {
    say(kNotLaunched, "%s is a kernel, but is called like a function", kernel.name);
    exit(1);
  }
  kernel_name = kernel.name;
  launch_site = pending->site;
  last_result = check_and_run(kernel, *pending);
  kernel_name = nullptr;
  launch_site = nullptr;
  return last_result;
}

}  // namespace cuda_kit
