#include "describe.h"

#include <string.h>

#include "causes.h"
#include "findings.h"
#include "given_arrays.h"
#include "order.h"

namespace cuda_kit {
namespace {

std::string describe_launch(const LaunchNote &launch) {
  return words("launched at %s, with a grid of (%u, %u, %u) and blocks of (%u, %u, %u)\n",
               launch.place.line().c_str(), launch.grid.x, launch.grid.y, launch.grid.z,
               launch.block.x, launch.block.y, launch.block.z);
}

const char *kind_of_memory(const Allocation &array) {
  if (array.type == cudaMemoryTypeManaged) return "managed";
  if (array.type == cudaMemoryTypeHost) return "pinned";
  if (array.origin == Origin::kConstant) return "constant";
  return array.origin == Origin::kShared ? "shared" : "global";
}

}  // namespace

const char *address_of(const Argument &argument) {
  return static_cast<const char *>(const_cast<const void *>(argument.pointer));
}

const char *name_here(const Allocation &array) {
  const Kernel *kernel = kernel_in_progress();
  if (kernel == nullptr || kernel->is_library) return name_of(array);
  for (const Argument &argument : kernel->arguments) {
    if (address_of(argument) == array.start) return argument.name;
  }
  return name_of(array);
}

std::string element_name(const Allocation &array, long long offset) {
  const Label &label = array.label;
  const char *name = name_here(array);
  const long long size = label.element_bytes;
  if (size == 0) return words("byte %lld of %s", offset, name);
  const long long index = (offset < 0 ? offset - size + 1 : offset) / size;
  if (label.rank == 0 && index == 0) return name;
  if (label.name == nullptr && strchr(name, ' ') != nullptr) {
    return words("element %lld of %s", index, name);
  }
  if (label.rank == 1) return words("%s[%lld]", name, index);
  if (label.rank != 2 || index < 0) return words("element %lld of %s", index, name);
  return words("%s[%lld][%lld]", name, index / label.columns, index % label.columns);
}

const char *verb_for(Access access) {
  return access == Access::kRead    ? "read"
         : access == Access::kWrite ? "written"
                                    : "updated atomically";
}

std::string line_of(Stamp stamp) {
  const Site *site = site_of(stamp);
  const Issued &work = work_of(stamp);
  const bool has_own_line = site != nullptr && (!work.is_library || site->place.is_known());
  return (has_own_line ? site->place : work.place).line();
}

std::string about(const Allocation &array) {
  const size_t size = array.label.element_bytes;
  std::string text = words("  %s is %s memory, ", name_here(array), kind_of_memory(array));
  if (size != 0 && array.bytes > size) text += words("%zu elements in ", array.bytes / size);
  text += words("%zu bytes", array.bytes);
  if (array.bytes < size) text += words(" (one element needs %zu)", size);
  if (array.pitch != 0) {
    text += words(", in rows of %zu bytes with a pitch of %zu", array.row_bytes, array.pitch);
  }
  if (find_given_array(array.start) != nullptr) {
    text += ", handed to your function";
  } else if (array.is_mapped_here()) {
    text += ", allocated at " + notes_of(array).allocated.line();
  }
  if (array.label.name != nullptr && strcmp(array.label.name, name_here(array)) != 0) {
    text += words(" as %s", array.label.name);
  }
  if (array.is_freed) text += ", freed at " + notes_of(array).freed.line();
  if (array.bytes < size && array.bytes == sizeof(void *)) {
    text += "\n  A guess: sizeof was given the pointer, and not the type that it points to.";
  }
  return text + "\n";
}

std::string launch_line() {
  const Kernel *kernel = kernel_in_progress();
  if (kernel == nullptr || kernel->is_library) return "";
  return words("  %s was ", kernel->name) +
         describe_launch({kernel->name, running_work().place, grid_size, block_size});
}

std::string last_writer_lines(const Allocation &array, const LaunchNote &launch) {
  if (launch.kernel == nullptr) return "";
  return words("  the last kernel that wrote to %s is %s, ", name_here(array), launch.kernel) +
         describe_launch(launch) + where_grid_is_set(launch.place);
}

std::string access_line(Stamp stamp, Access access, bool names_stream) {
  const Issued &work = work_of(stamp);
  const Site *site = site_of(stamp);
  const bool is_by_thread = site != nullptr && !work.is_library;
  std::string text = words("  %s: %s%s by ", line_of(stamp).c_str(), verb_for(access),
                           is_by_thread && site->is_async ? " asynchronously" : "");
  if (is_by_thread) {
    text += ThreadName(position(thread_of(stamp), work.block_size), run_of(stamp).index).text;
  } else {
    text += work.name;
  }
  if (names_stream) {
    const int number = work.stream->stream_number;
    if (is_by_thread) text += words(" of %s, launched at %s", work.name, work.place.line().c_str());
    text += number == 0 ? " in the default stream" : words(" in stream %d", number);
  }
  return text + "\n";
}

std::string access_finding(const Advice &advice, const Site &site, const std::string &what,
                           const Allocation *array, const std::string &more_lines) {
  const Stamp stamp = now().stamp() | site.number;
  std::string details = access_line(stamp, site.access);
  if (array != nullptr)
    details += where_index_is_set(site.place, name_here(*array)) + about(*array);
  return finding(advice, line_of(stamp), what,
                 details + more_lines + launch_line() + doubtful_index_above(site.place));
}

}  // namespace cuda_kit
