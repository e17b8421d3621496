#include "traffic.h"

#include <cxxabi.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>

#include "meter.h"
#include "side.h"
#include "workload.h"

namespace cuda_kit {
namespace {

constexpr size_t kBanks = 32, kBankBytes = 4;

struct Request {
  unsigned lanes, bytes;
  bool is_shared;
  size_t addresses[warpSize];
};

struct Traffic {
  std::vector<Request> requests;  // Of the running warp, and not yet counted.
  size_t times[warpSize];         // How often each lane has been here.
  Counts counts;                  // Of the running kernel.
};
std::vector<Traffic> traffic;  // By the site's number.
std::vector<Stamp> sites_to_count, sites_of_kernel;
std::vector<KernelTraffic> totals;

// The distinct values of address / unit among these lanes, in order. Returns their count.
size_t distinct(const Request &request, unsigned lanes, size_t unit, size_t (&values)[warpSize]) {
  size_t count = 0;
  for (lanes &= request.lanes; lanes != 0; lanes &= lanes - 1) {
    values[count++] = request.addresses[__builtin_ctz(lanes)] / unit;
  }
  std::sort(values, values + count);
  return std::unique(values, values + count) - values;
}

// Whether each lane reads what the lane `step` away does, so that the two travel together.
bool is_paired(const Request &request, int step) {
  for (int lane = 0; lane < warpSize; lane++) {
    const unsigned both = 1U << lane | 1U << (lane ^ step);
    if ((request.lanes & both) == both && request.addresses[lane] != request.addresses[lane ^ step])
      return false;
  }
  return true;
}

// A pass serves one word from each bank. Wide accesses go by halves or quarters of the warp.
Counts count_shared(const Request &request, Access access) {
  const size_t unit = std::max<size_t>(request.bytes, kBankBytes),
               places = kBanks * kBankBytes / unit;
  size_t group = places, values[warpSize];
  if (group < warpSize && access == Access::kRead &&
      (is_paired(request, 1) || is_paired(request, 2)))
    group *= 2;
  Counts counts = {};
  for (size_t first = 0; first < warpSize; first += group) {
    unsigned in_bank[kBanks] = {}, busiest = 0;
    const size_t count = distinct(request, ~0U >> (warpSize - group) << first, unit, values);
    for (size_t i = 0; i < count; i++) busiest = std::max(busiest, ++in_bank[values[i] % places]);
    counts.shared_passes += busiest;
    counts.fewest_passes += count > 0 ? 1 : 0;
  }
  return counts;
}

Counts count_global(const Request &request) {
  size_t values[warpSize];
  const size_t used = distinct(request, ~0U, 1, values) * request.bytes;
  return {1, distinct(request, ~0U, kSectorBytes, values), used,
          0, (used + kSectorBytes - 1) / kSectorBytes,     0};
}

// "transpose<1>"
std::string full_name(const Kernel &it) {
  char *demangled = it.mangled != nullptr
                        ? abi::__cxa_demangle(it.mangled + (*it.mangled == '*' ? 1 : 0), nullptr,
                                              nullptr, nullptr)
                        : nullptr;
  const char *start =
      demangled != nullptr ? strstr(demangled, (it.name + std::string("<")).c_str()) : nullptr;
  std::string name = it.name;
  for (int depth = 0; start != nullptr && start[name.size()] != 0;) {
    name += start[name.size()];
    depth += name.back() == '<' ? 1 : name.back() == '>' ? -1 : 0;
    if (depth == 0) break;
  }
  free(demangled);
  return name;
}

KernelTraffic &totals_for(const std::string &name) {
  for (KernelTraffic &kernel : totals) {
    if (kernel.name == name) return kernel;
  }
  totals.push_back({name, {}});
  return totals.back();
}

Counts &totals_for(KernelTraffic &kernel, const Site *site) {
  for (SiteTraffic &each : kernel.sites) {
    if (each.site == site) return each.counts;
  }
  kernel.sites.push_back({site, {}});
  return kernel.sites.back().counts;
}

}  // namespace

void Counts::add(const Counts &more) {
  requests += more.requests;
  sectors += more.sectors;
  bytes_used += more.bytes_used;
  shared_passes += more.shared_passes;
  fewest_sectors += more.fewest_sectors;
  fewest_passes += more.fewest_passes;
}

void count_requests() {
  const Unwatched unwatched;
  for (const Stamp number : sites_to_count) {
    Traffic &it = traffic[number];
    if (it.counts.requests + it.counts.shared_passes == 0) sites_of_kernel.push_back(number);
    for (const Request &request : it.requests) {
      workload_request(*site_of(number), request.lanes);
      it.counts.add(request.is_shared ? count_shared(request, site_of(number)->access)
                                      : count_global(request));
    }
    it.requests.clear();
    memset(it.times, 0, sizeof it.times);
  }
  if (!sites_to_count.empty()) workload_end_of_requests();
  sites_to_count.clear();
}

// A GPU moves a struct in pieces the size of its alignment, and nothing wider than 16 bytes.
void note_traffic(const Allocation &array, const char *address, size_t bytes, bool is_whole,
                  const Site &site) {
  meter_access(array, bytes, site.access);
  if (site.access == Access::kAtomic || array.origin == Origin::kConstant) return;
  const Unwatched unwatched;
  size_t piece = is_whole ? bytes : std::max(array.label.alignment, 4U);
  if (array.label.is_struct && array.label.element_bytes >= bytes && !site.is_async)
    piece = array.label.alignment;
  piece = std::min<size_t>({piece, bytes & -bytes, 16});
  // A static variable starts where the host's linker put it, so count from its start.
  const size_t shift =
      array.origin <= Origin::kRegistered ? 0 : reinterpret_cast<size_t>(array.start) % 128;

  workload_visit(site);
  if (traffic.size() <= site.number) traffic.resize(site.number + 1);
  Traffic &it = traffic[site.number];
  const int lane = now().thread % warpSize;
  if (it.requests.empty()) sites_to_count.push_back(site.number);
  for (size_t done = 0; done < bytes; done += piece) {
    if (it.times[lane] == it.requests.size()) {
      it.requests.push_back({0, static_cast<unsigned>(piece), array.origin == Origin::kShared, {}});
    }
    Request &request = it.requests[it.times[lane]++];
    request.lanes |= 1U << lane;
    request.addresses[lane] = reinterpret_cast<size_t>(address) + done - shift;
  }
  if (it.times[lane] >= 4096) keep_in_step();  // Or a long loop would fill the memory.
}

void total_traffic(const Kernel &kernel) {
  count_requests();
  KernelTraffic &kernel_totals = totals_for(full_name(kernel));
  for (const Stamp number : sites_of_kernel) {
    totals_for(kernel_totals, site_of(number)).add(traffic[number].counts);
    traffic[number].counts = {};
  }
  sites_of_kernel.clear();
}

const std::vector<KernelTraffic> &traffic_totals() { return totals; }
void forget_traffic() { totals.clear(); }

}  // namespace cuda_kit
