// What a profile means, for the terminal and the HTML report alike.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "foothill/analysis/profile.h"

namespace foothill::timeline {

struct PipeLoad {
  std::string_view cores;  ///< "cube " or "vector " if the kernel has both kinds
  Pipe pipe;
  double share;    ///< of those cores' time
  double working;  ///< the same, without the time in which its instructions only wait
};

struct Advice {
  std::string_view kind;
  const Line* line;  ///< null if it is about the launch
  std::string text;
};

/// Of the pipes that did any work.
std::vector<PipeLoad> pipeLoads(const Profile& profile);

/// Such as "estimated 12.3 us on Ascend910B1, with 8 blocks".
std::string describeEstimate(const Profile& profile);
/// How far to trust it. Every output holds this.
std::string describeTrust(const Profile& profile);
std::string describeLimit(const Profile& profile);
std::string describeTraffic(const Profile& profile);
/// What the trace leaves out. Empty if it has every instruction of every core.
std::string describeCut(const Profile& profile);
std::string describeSize(uint64_t bytes);

std::vector<Advice> advise(const Profile& profile);

}  // namespace foothill::timeline
