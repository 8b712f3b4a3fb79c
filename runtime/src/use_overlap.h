#pragma once

#include <optional>

#include "foothill/device/global_use.h"

namespace foothill::runtime {

struct UseOverlap {
  const device::GlobalUse* one;
  const device::GlobalUse* other;
  uintptr_t address;  ///< of a byte that is in both
};

/// Two uses, one of each list, whose result depends on their order. Both lists are by `begin`.
std::optional<UseOverlap> findConflict(const device::GlobalUses& ones,
                                       const device::GlobalUses& others);

}  // namespace foothill::runtime
