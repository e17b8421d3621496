// Finds the few things that matter most, when the page has no room for all.
#pragma once

#include "../traffic.h"

namespace cuda_kit {
namespace page {

// Offer it every candidate first, and then ask which it has kept.
template <int kRoom>
class Ranking {
 public:
  // Waste counts first, and then cost.
  void offer(const void *thing, unsigned long long waste, unsigned long long cost) {
    const Entry offered = {thing, waste, cost};
    Entry *least = entries_;
    for (Entry &entry : entries_) {
      if (!least->is_below(entry)) least = &entry;
    }
    if (least->is_below(offered)) *least = offered;
  }

  bool has(const void *thing) const {
    for (const Entry &entry : entries_) {
      if (entry.thing == thing) return true;
    }
    return false;
  }

 private:
  struct Entry {
    const void *thing;
    unsigned long long waste, cost;
    bool is_below(const Entry &other) const {
      return waste != other.waste ? waste < other.waste : cost < other.cost;
    }
  };
  Entry entries_[kRoom] = {};
};

}  // namespace page
}  // namespace cuda_kit
