#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "checker/core_order.h"
#include "checker/global_shadow.h"
#include "checker/race_values.h"
#include "checker/scalar_cache.h"

namespace foothill::checker {

/// Findings about two cores: one for each pair of origins, whatever order the cores ran in.
class RaceReports {
 public:
  explicit RaceReports(Traces traces) : traces_(traces), values_(traces) {}

  /// Nothing orders the two. That may still be harmless, given the values written.
  void addRace(const Piece& one, const Piece& other, Range common);
  void addCacheFault(CacheFault fault, const Piece& piece, const Piece& other, Range otherBytes);

  /// Returns whether there was anything to report.
  bool publish(device::Launch& launch) const;

 private:
  struct Example {
    uint32_t core;
    uint32_t otherCore;
    Range bytes;
  };
  struct Race {
    RaceVerdict verdict;
    Example example;
  };

  static void keepLowest(Example& kept, const Example& example);
  device::Finding describeRace(const device::LaunchInfo& launch, const Origin& origin,
                               const Origin& other, const Race& race) const;

  Traces traces_;
  RaceValues values_;
  std::map<std::pair<const Origin*, const Origin*>, Race> races_;
  std::map<std::tuple<const Origin*, const Origin*, CacheFault>, Example> cacheFaults_;
};

}  // namespace foothill::checker
