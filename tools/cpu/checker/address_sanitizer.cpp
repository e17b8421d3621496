#include "address_sanitizer.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "addresses.h"
#include "describe.h"
#include "findings.h"
#include "given_arrays.h"
#include "host_accesses.h"

extern "C" {
const char *__asan_get_report_description();
const char *__asan_get_report_address();
const void *__asan_get_report_pc();
int __asan_get_report_access_type();
void __asan_poison_memory_region(const volatile void *start, size_t bytes);
void __asan_set_error_report_callback(void (*callback)(const char *report));
void __sanitizer_set_report_fd(void *descriptor);
}

namespace cuda_kit {
namespace {

// The linker may put one of the host's variables, with its red zone, right after a shared array.
const Allocation *shared_array_just_below(const char *address) {
  const Allocation *array = neighbours_of(address).below;
  if (running_kernel() == nullptr || array == nullptr || array->origin != Origin::kShared) {
    return nullptr;
  }
  constexpr size_t kNearSharedBytes = 4096;
  return static_cast<size_t>(address - array->start) < array->bytes + kNearSharedBytes ? array
                                                                                       : nullptr;
}

void report_if_beside_array() {
  const char *address = __asan_get_report_address();
  const Allocation *array = find_allocation(address);
  if (array == nullptr || !array->is_mapped_here()) array = shared_array_just_below(address);
  if (array == nullptr) return;
  if (array->holds(address)) address = array->start + array->bytes;
  const Access access = __asan_get_report_access_type() == 0 ? Access::kRead : Access::kWrite;
  if (running_kernel() == nullptr)
    report_host(kOutOfBounds, *array, address - array->start, access, ", which is out of bounds");
  report_outside(*array, address, 1, site_at(__asan_get_report_pc(), access));
}

// AddressSanitizer's own report would name the place in the check that allocated the array.
void report_if_given_array() {
  const char *address = __asan_get_report_address();
  const GivenArray *array = find_given_array(address);
  if (array == nullptr || running_kernel() != nullptr) return;
  const long long size = static_cast<long long>(array->element_bytes);
  conclude(finding(kHostMemory, Place::here().line(),
                   words("the host uses element %lld of %s, which has %lld elements",
                         (address - array->start) / size, array->name,
                         static_cast<long long>(array->bytes) / size)));
}

// Its names for faults are such as stack-buffer-overflow.
const Advice &advice_for_fault(const std::string &fault) {
  const auto has = [&fault](const char *part) { return fault.find(part) != std::string::npos; };
  if (has("FPE")) return kDivisionByZero;
  if (has("bad-free") || has("double-free")) return kBadFree;
  return running_kernel() == nullptr ? kHostMemory : has("use-after") ? kFreed : kOutOfBounds;
}

// Of the host's mistakes the report is shown too, for the calls that it lists.
void after_report(const char *report) {
  std::string fault = __asan_get_report_description();
  if (fault == "signal") fault = strstr(report, ": FPE on") != nullptr ? "SIGFPE" : "SIGSEGV";
  const bool is_in_kernel = running_kernel() != nullptr;
  std::string what =
      words("%s causes a fault (%s)", is_in_kernel ? ThreadName().text : "the host", fault.c_str());
  // Only the report has the array's name:  [32, 44) 'digits' (line 9) <== Memory access at ...
  if (const char *mark = strstr(report, "<==")) {
    const std::string before(report, mark);
    const size_t end = before.rfind('\''), start = before.rfind('\'', end - 1) + 1;
    what += " at its local array " + before.substr(start, end - start);
  }
  conclude(finding(advice_for_fault(fault), Place::here().line(), what, launch_line()));
}

}  // namespace

void join_address_sanitizer() { __asan_set_error_report_callback(after_report); }

void add_red_zones(const Allocation &array) {
  constexpr size_t kZoneBytes = 1024;
  __asan_poison_memory_region(array.start - kZoneBytes, kZoneBytes);
  __asan_poison_memory_region(array.start + array.bytes, kZoneBytes);
}

}  // namespace cuda_kit

// Called before a report. In a kernel the finding says all that the report would.
extern "C" void __asan_on_error() {
  using namespace cuda_kit;
  side = Side::kNobody;
  fflush(stdout);
  report_if_beside_array();
  report_if_given_array();
  if (running_kernel() == nullptr) return;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how it takes a descriptor
  __sanitizer_set_report_fd(reinterpret_cast<void *>(open("/dev/null", O_WRONLY)));
}

// A program makes the host's copy of its data first, and a large one would take long to fill.
extern "C" void __sanitizer_malloc_hook(const volatile void *, size_t bytes) {
  using namespace cuda_kit;
  if (bytes > kMostArrayBytes && side == Side::kHost && observer->is_checking())
    require_small_array(bytes);
}

extern "C" void __sanitizer_free_hook(const volatile void *start) {
  using namespace cuda_kit;
  if (side == Side::kHost) require_not_given(const_cast<const void *>(start));
}

// compute-sanitizer does not count leaks either; and a refused malloc is no crash.
extern "C" const char *__asan_default_options() {
  return "detect_leaks=0:detect_stack_use_after_return=0:allocator_may_return_null=1:"
         "allow_user_segv_handler=1:allow_addr2line=1";
}
