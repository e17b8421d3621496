#include "sites.h"

#include <map>

#include "findings.h"

namespace cuda_kit {
namespace {

Site *sites_by_number[kSites];
Stamp site_count = 2;  // 0 stands for a copy, and 1 is kByHost.

}  // namespace

Site &site_at(const void *code, Access access) {
  const Unwatched unwatched;
  static auto *by_code = new std::map<const void *, size_t>;
  size_t &number = (*by_code)[code];
  if (number != 0) return *sites_by_number[number];
  if (site_count == kSites)
    refuse_size("the kernels' code has too many loads and stores for the checker");
  Site *site = new Site();
  site->number = number = site_count++;
  site->access = access;
  if (access == Access::kWrite) site->first_addresses = new const void *[kMaxThreads]();
  site->place = Place::here();
  sites_by_number[number] = site;
  return *site;
}

Site *site_of(Stamp stamp) { return sites_by_number[stamp % kSites]; }

}  // namespace cuda_kit
