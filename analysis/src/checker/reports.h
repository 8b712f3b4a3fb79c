#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "checker/origin.h"
#include "foothill/device/core.h"

namespace foothill::checker {

/// One core's findings. Each is worded once, however often a loop repeats it.
class Reports {
 public:
  explicit Reports(device::Core& core) : core_(core), launch_(core.launch()), id_(core.id()) {}
  Reports(const Reports&) = delete;
  Reports& operator=(const Reports&) = delete;

  ~Reports() {
    for (auto& [key, entry] : entries_) {
      if (entry.repeats != 0) launch_.report(id_, std::move(entry.finding), entry.repeats);
    }
  }

  device::Core& core() const { return core_; }

  /// The first time, `describe(finding)` fills in the message and the notes. `other` may be null.
  template <class Describe>
  void add(device::Kind kind, const Origin& origin, const Origin* other, Describe&& describe) {
    const auto [place, isNew] = entries_.try_emplace({kind, &origin, other});
    Entry& entry = place->second;
    if (!isNew) {
      ++entry.repeats;
      return;
    }
    entry.finding = {kind, origin.site};
    describe(entry.finding);
    launch_.report(id_, entry.finding);
    if (launch_.info().entry == device::Entry::Direct) launch_.flush();
  }

 private:
  struct Entry {
    device::Finding finding;
    uint64_t repeats;
  };

  device::Core& core_;
  // The core is partly destroyed by the time that the repeats are counted.
  device::Launch& launch_;
  device::CoreId id_;
  std::map<std::tuple<device::Kind, const Origin*, const Origin*>, Entry> entries_;
};

}  // namespace foothill::checker
