// The control register, whose fields switch the modes of later instructions.
#pragma once

#include <cstdint>

#include "foothill/device/core.h"
#include "foothill/isa/control.h"

namespace foothill::device {

struct ControlRegister : CoreState {
  /// The runtime starts kernels with infinities and NaN switched on.
  uint64_t bits = isa::kKeepsInfinity.with(0, 1);
  /// Bit 60 is clear, on a chip that has it. Each cast then follows its own SatMode, and bits 48
  /// and 59 have no effect.
  bool castsChooseSaturation = false;
  Site atomicSetAt;

  /// Whether 16-bit floats turn an infinity into the largest number, and NaN into zero.
  bool saturatesReals() const {
    return !castsChooseSaturation && isa::kKeepsInfinity.of(bits) == 0;
  }
  /// Whether a conversion to an integer clamps, rather than keeps the low bits.
  bool saturatesCasts() const { return castsChooseSaturation || isa::kWrapsCasts.of(bits) == 0; }
  /// The same two for a cast that has a SatMode, and has `asked` to saturate or not.
  bool saturatesReals(bool asked) const { return castsChooseSaturation ? asked : saturatesReals(); }
  bool saturatesCasts(bool asked) const { return castsChooseSaturation ? asked : saturatesCasts(); }
  /// Whether a NaN stays one in a saturated conversion to an fp8 type.
  bool keepsFp8Nan() const { return isa::kKeepsFp8Nan.of(bits) != 0; }
  /// Whether integer arithmetic clamps, rather than keeps the low bits.
  bool saturatesIntegers() const { return isa::kSaturatesIntegers.of(bits) != 0; }
  /// Whether Mmad takes two fp8_e4m3fn_t operands for hifloat8_t.
  bool readsFp8AsHiFloat8() const { return isa::kReadsFp8AsHiFloat8.of(bits) != 0; }
  bool isAtomic() const {
    return isa::kAtomicType.of(bits) != 0 &&
           isa::kAtomicKind.of(bits) != static_cast<uint64_t>(isa::AtomicKind::None);
  }

  void resetModes() override { bits = isa::kAtomicType.with(bits, 0); }
  void onKernelEnd(Core& core) override;
};

}  // namespace foothill::device
