#include "traffic.h"

#include <cxxabi.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>

#include "describe.h"
#include "lane_counts.h"
#include "page/page.h"
#include "side.h"
#include "thread_counts.h"

namespace cuda_kit {
namespace {

// A long loop would fill the memory with requests that wait for the other lanes.
constexpr size_t kMostWaitingRequests = 4096;

struct Traffic {
  std::vector<Request> requests;  // Of the running warp, and not yet counted.
  size_t times[warpSize];         // How often each lane has been here.
  SiteTraffic of_launch;
};
std::vector<Traffic> traffic;  // By the site's number.
std::vector<Stamp> sites_to_count, sites_of_kernel;
std::vector<KernelTraffic> totals;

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

SiteTraffic &totals_for(KernelTraffic &kernel, const Site *site) {
  for (SiteTraffic &each : kernel.sites) {
    if (each.site == site) return each;
  }
  kernel.sites.push_back({site, {}, {}, {}});
  return kernel.sites.back();
}

// One that no lane has joined yet.
Request new_request(const Allocation &array, Access access, size_t bytes, size_t start) {
  Request request = {};
  request.access = access;
  request.bytes = bytes;
  request.is_shared = array.origin == Origin::kShared;
  request.array = array.label;
  request.array.name = name_here(array);
  request.array_start = start;
  request.warp = now().thread / warpSize;
  request.block = block_index;
  return request;
}

bool wants_page() {
  static const bool is_wanted = page_path() != nullptr;
  return is_wanted;
}

Traffic &traffic_at(const Site &site) {
  if (traffic.size() <= site.number) traffic.resize(site.number + 1);
  Traffic &it = traffic[site.number];
  if (it.of_launch.site == nullptr) sites_of_kernel.push_back(site.number);
  it.of_launch.site = &site;
  return it;
}

// A static variable starts where the host's linker put it, which says nothing about a GPU. So it
// counts as starting on a row of banks. Multiplying keeps different variables apart.
size_t counted_start(const Allocation &array) {
  const size_t start = reinterpret_cast<size_t>(array.start);
  const bool is_static = array.origin > Origin::kRegistered;
  return is_static ? start * kBanks * kBankBytes : start;
}

// Adds the running lane to the first request at this site that it has not joined yet.
void join_request(const Site &site, const Allocation &array, const char *address, size_t bytes) {
  const size_t start = counted_start(array);
  Traffic &it = traffic[site.number];
  const int lane = now().thread % warpSize;
  if (it.requests.empty()) sites_to_count.push_back(site.number);
  if (it.times[lane] == it.requests.size()) {
    it.requests.push_back(new_request(array, site.access, bytes, start));
  }
  Request &request = it.requests[it.times[lane]++];
  request.lanes |= 1U << lane;
  request.addresses[lane] = start + (address - static_cast<const char *>(array.start));
  request.has_other_arrays |= request.array_start != start;
}

// A lane cannot wait for the others in the middle of an atomic. So every atomic of a long loop is
// counted, but only the first ones become requests.
void note_atomic_traffic(const Allocation &array, const char *address, size_t bytes,
                         const Site &site) {
  Traffic &it = traffic_at(site);
  AtomicCounts &atomics = it.of_launch.atomics;
  (array.origin == Origin::kShared ? atomics.shared : atomics.global)++;
  const int lane = now().thread % warpSize;
  if (it.times[lane] < kMostWaitingRequests) join_request(site, array, address, bytes);
}

void add_request(const Request &request, SiteTraffic &site) {
  if (request.access == Access::kAtomic) {
    // The page tells atomic requests apart by this number, and calls none of them waste.
    const unsigned long long lanes = request.most_on_one_address();
    site.samples.note(request, {lanes, lanes});
    return;
  }
  const Counts counts = count_request(request);
  site.counts.add(counts);
  site.samples.note(request, cost_of(counts, request.is_shared));
}

}  // namespace

void count_requests() {
  const Unwatched unwatched;
  for (const Stamp number : sites_to_count) {
    Traffic &it = traffic[number];
    for (const Request &request : it.requests) {
      meter_request(*site_of(number), request.lanes);
      add_request(request, it.of_launch);
    }
    it.requests.clear();
    memset(it.times, 0, sizeof it.times);
  }
  if (!sites_to_count.empty()) reset_lane_counts();
  sites_to_count.clear();
}

// A GPU moves a struct in pieces the size of its alignment, and nothing wider than 16 bytes.
void note_traffic(const Allocation &array, const char *address, size_t bytes, bool is_whole,
                  const Site &site) {
  meter_access(array, address, bytes, site.access);
  if (array.origin == Origin::kConstant) return;
  const Unwatched unwatched;
  if (site.access == Access::kAtomic) {
    if (wants_page()) note_atomic_traffic(array, address, bytes, site);
    return;
  }
  size_t piece = is_whole ? bytes : std::max(array.label.alignment, 4U);
  if (array.label.is_struct && array.label.element_bytes >= bytes && !site.is_async)
    piece = array.label.alignment;
  piece = std::min<size_t>({piece, bytes & -bytes, 16});

  meter_lane(site);
  const Traffic &it = traffic_at(site);
  for (size_t done = 0; done < bytes; done += piece)
    join_request(site, array, address + done, piece);
  if (it.times[now().thread % warpSize] >= kMostWaitingRequests) keep_in_step();
}

void total_traffic(const Kernel &kernel) {
  count_requests();
  KernelTraffic &kernel_totals = totals_for(full_name(kernel));
  for (const Stamp number : sites_of_kernel) {
    SiteTraffic &of_launch = traffic[number].of_launch;
    SiteTraffic &site_totals = totals_for(kernel_totals, of_launch.site);
    site_totals.counts.add(of_launch.counts);
    site_totals.atomics.add(of_launch.atomics);
    site_totals.samples.add_launch(of_launch.samples);
    of_launch = {};
  }
  sites_of_kernel.clear();
}

const std::vector<KernelTraffic> &traffic_totals() { return totals; }
void forget_traffic() { totals.clear(); }

}  // namespace cuda_kit
