// The control register, whose fields switch the modes of later instructions.
#pragma once

#include <cstdint>

#include "foothill/device/core.h"
#include "foothill/isa/control.h"

namespace foothill::device {

struct ControlRegister : CoreState {
  /// The runtime starts kernels with infinities and NaN switched on.
  uint64_t bits = isa::kKeepsInfinity.with(0, 1);
  Site atomicSetAt;

  /// Whether 16-bit floats turn an infinity into the largest number, and NaN into zero.
  bool saturatesReals() const { return isa::kKeepsInfinity.of(bits) == 0; }
  /// Whether a conversion to an integer clamps, rather than keeps the low bits.
  bool saturatesCasts() const { return isa::kWrapsCasts.of(bits) == 0; }
  bool isAtomic() const {
    return isa::kAtomicType.of(bits) != 0 &&
           isa::kAtomicKind.of(bits) != static_cast<uint64_t>(isa::AtomicKind::None);
  }

  void resetModes() override { bits = isa::kAtomicType.with(bits, 0); }
  void onKernelEnd(Core& core) override;
};

}  // namespace foothill::device
