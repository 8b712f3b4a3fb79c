#pragma once

#include <cstdint>
#include <string_view>

#include "foothill/device/settings.h"

namespace foothill::test {

/// Chooses the chip and the thread count for one scope.
class ScopedSettings {
 public:
  explicit ScopedSettings(std::string_view chip, uint32_t threads = 2);
  ~ScopedSettings();
  ScopedSettings(const ScopedSettings&) = delete;
  ScopedSettings& operator=(const ScopedSettings&) = delete;

 private:
  device::Settings saved_;
};

}  // namespace foothill::test
