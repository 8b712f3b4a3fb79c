// Internals of the vendor's library that operators call all the same.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/constants.h"
#include "foothill/ascendc/basic/debug.h"
#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/control.h"

namespace AscendC {

struct AscendCUtils {
  static constexpr int32_t GetBitSize(int32_t bytes) { return 8 * bytes; }
  static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
  static constexpr int32_t GetC0Count(int32_t elementBytes) { return GetC0Size() / elementBytes; }

  template <class T, bool isSetMask = true>
  static void SetMask(uint64_t high, uint64_t low) {
    if (isSetMask) SetVectorMask<T>(high, low);
  }
  template <class T, bool isSetMask = true>
  static void SetMask(int32_t length) {
    if (isSetMask) SetVectorMask<T>(length);
  }
  template <class T>
  static void SetMaskCount() {
    AscendC::SetMaskCount();
  }
  template <class T>
  static void SetMaskNorm() {
    AscendC::SetMaskNorm();
  }
  static void ResetMask() { AscendC::ResetMask(); }

  /// 0 makes 16-bit floats saturate, and 1 lets them overflow to infinity.
  static void SetOverflow(uint64_t overflows, FOOTHILL_AT) {
    detail::writeControl(detail::kKeepsInfinity, overflows, at);
  }
};

/// The bits of `value`, as a `Bits`.
template <class T, class Bits = uint64_t>
Bits GetScalarBitcodeValue(T value) {
  static_assert(sizeof(Bits) <= sizeof(uint64_t), "a scalar has at most 64 bits");
  return detail::fromScalarBits<Bits>(detail::scalarBits(value));
}

}  // namespace AscendC

/// Built into the vendor's compiler: the struct that these bytes are, at compile time.
template <class T>
constexpr T convert_from_bytes(const uint8_t* bytes) {
  struct Copy {
    uint8_t bytes[sizeof(T)];
  } copy{};
  for (uint8_t& byte : copy.bytes) byte = *bytes++;
  return __builtin_bit_cast(T, copy);
}

// As with the vendor's toolkit, only a build for the CPU logs.
#if defined(ASCENDC_CPU_DEBUG) && ASCENDC_CPU_DEBUG
#define KERNEL_LOG(level, ...)                                                                    \
  (::AscendC::printf("%s:%d: [%s] ", __FILE__, __LINE__, #level), ::AscendC::printf(__VA_ARGS__), \
   ::AscendC::printf("\n"))
#else
#define KERNEL_LOG(level, ...) static_cast<void>(0)
#endif
