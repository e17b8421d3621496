#include "traffic.h"

#include <cxxabi.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>

#include "describe.h"
#include "meter.h"
#include "page/page.h"
#include "side.h"
#include "traffic_samples.h"

namespace cuda_kit {
namespace {

struct Traffic {
  std::vector<Request> requests;  // Of the running warp, and not yet counted.
  size_t times[warpSize];         // How often each lane has been here.
  Counts counts;                  // Of the running kernel.
  Sample *samples;                // Of the running kernel.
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
  kernel.sites.push_back({site, {}, nullptr});
  return kernel.sites.back();
}

// One that no lane has joined yet.
Request new_request(const Allocation &array, size_t bytes, size_t start) {
  Request request = {};
  request.bytes = bytes;
  request.is_shared = array.origin == Origin::kShared;
  request.array = array.label;
  request.array.name = name_here(array);
  request.array_start = start;
  request.warp = now().thread / warpSize;
  request.block = block_index;
  return request;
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
  static const bool wants_samples = page_path() != nullptr;
  const Unwatched unwatched;
  for (const Stamp number : sites_to_count) {
    Traffic &it = traffic[number];
    if (it.counts.requests + it.counts.shared_passes == 0) sites_of_kernel.push_back(number);
    for (const Request &request : it.requests) {
      const Counts counts = count_request(request, site_of(number)->access);
      it.counts.add(counts);
      if (wants_samples) note_sample(it.samples, request, counts);
    }
    it.requests.clear();
    memset(it.times, 0, sizeof it.times);
  }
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
  const size_t start = reinterpret_cast<size_t>(array.start) - shift;

  if (traffic.size() <= site.number) traffic.resize(site.number + 1);
  Traffic &it = traffic[site.number];
  const int lane = now().thread % warpSize;
  if (it.requests.empty()) sites_to_count.push_back(site.number);
  for (size_t done = 0; done < bytes; done += piece) {
    if (it.times[lane] == it.requests.size())
      it.requests.push_back(new_request(array, piece, start));
    Request &request = it.requests[it.times[lane]++];
    request.lanes |= 1U << lane;
    request.addresses[lane] = reinterpret_cast<size_t>(address) + done - shift;
    request.has_other_arrays |= request.array_start != start;
  }
  if (it.times[lane] >= 4096) keep_in_step();  // Or a long loop would fill the memory.
}

void total_traffic(const Kernel &kernel) {
  count_requests();
  KernelTraffic &kernel_totals = totals_for(full_name(kernel));
  for (const Stamp number : sites_of_kernel) {
    SiteTraffic &site_totals = totals_for(kernel_totals, site_of(number));
    site_totals.counts.add(traffic[number].counts);
    move_samples(traffic[number].samples, site_totals.samples);
    traffic[number].counts = {};
  }
  sites_of_kernel.clear();
}

const std::vector<KernelTraffic> &traffic_totals() { return totals; }
void forget_traffic() { totals.clear(); }

}  // namespace cuda_kit
