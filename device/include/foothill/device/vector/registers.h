// The registers of a core's vector unit.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "foothill/device/call.h"
#include "foothill/isa/vector.h"

namespace foothill::device {

/// One bit for each lane of a repeat.
__extension__ using LaneBits = unsigned __int128;

struct MaskRegister {
  bool counter = false;
  bool isInherited = false;      ///< a device would still have the bits of an earlier kernel
  LaneBits bits = ~LaneBits{0};  ///< in counter mode, the low word is the element count
};

struct VectorRegisters : CoreState {
  MaskRegister mask{.isInherited = true};
  Site counterModeSetAt;
  LaneBits comparison = 0;
  std::optional<uint64_t> dequant;
  std::array<uint64_t, 4> results{};

  uint64_t& result(isa::ResultRegister which) { return results[static_cast<size_t>(which)]; }

  void resetModes() override { mask = {}; }
  void onKernelEnd(Core& core) override;
};

}  // namespace foothill::device
