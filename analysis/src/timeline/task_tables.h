// The vendor's tables of all launches of a process: op_summary and op_statistic.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "foothill/analysis/profile.h"
#include "foothill/device/claim.h"

namespace foothill::timeline {

class TaskTables {
 public:
  /// `stamp` ends the files' names.
  TaskTables(std::filesystem::path folder, std::string stamp)
      : folder_(std::move(folder)), stamp_(std::move(stamp)) {}

  /// The files are complete after each call, since a process may end in any way.
  void add(const Profile& profile, const device::OperatorLabel* given);

 private:
  struct Total {
    uint64_t count = 0;
    double sum = 0;
    double least = 0;
    double most = 0;
  };

  std::string statistics(const char* source) const;

  const std::filesystem::path folder_;
  const std::string stamp_;
  std::mutex mutex_;
  uint64_t tasks_ = 0;
  double microseconds_ = 0;
  std::map<std::pair<std::string, std::string>, Total> totals_;  ///< by operator and kind of core
};

}  // namespace foothill::timeline
