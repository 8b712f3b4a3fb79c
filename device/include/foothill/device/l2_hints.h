#pragma once

#include <cstdint>
#include <vector>

#include "foothill/device/core.h"

namespace foothill::device {

/// What SetL2CacheHint has told one core, for observers. A device keeps a hint in the tensor; here
/// it stays with the tensor's bytes.
class L2Hints : public CoreState {
 public:
  struct Hint {
    uint64_t address;
    uint64_t bytes;
    bool forWrites;
    bool bypass;

    bool operator==(const Hint&) const = default;
  };

  void add(const Hint& hint);
  bool bypasses(const Access& access) const;

 private:
  std::vector<Hint> hints_;  ///< the latest last
};

}  // namespace foothill::device
