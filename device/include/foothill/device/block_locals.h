#pragma once

#include <mutex>

#include "foothill/device/core.h"

namespace foothill::device {

/// While it lives, the __BLOCK_LOCAL__ variables hold this core's values. They have one address for
/// all cores, so in a program that has any, only one core runs at a time.
class BlockLocalScope {
 public:
  explicit BlockLocalScope(Core& core);
  ~BlockLocalScope();
  BlockLocalScope(const BlockLocalScope&) = delete;
  BlockLocalScope& operator=(const BlockLocalScope&) = delete;

 private:
  Core& core_;
  std::unique_lock<std::mutex> lock_;
};

}  // namespace foothill::device
