// The control register, the atomic mode in it, and what a core can ask about itself.
#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"

namespace foothill::isa {

/// Bits `first` to `last` of the control register.
struct ControlField {
  uint8_t first;
  uint8_t last;

  constexpr uint64_t mask() const { return (UINT64_MAX >> (63 - last)) & (UINT64_MAX << first); }
  constexpr uint64_t of(uint64_t bits) const { return (bits & mask()) >> first; }
  constexpr uint64_t with(uint64_t bits, uint64_t value) const {
    return (bits & ~mask()) | ((value << first) & mask());
  }
};

inline constexpr ControlField kWholeControl{0, 63};
inline constexpr ControlField kAtomicType{6, 8};
inline constexpr ControlField kAtomicKind{9, 10};
inline constexpr ControlField kReadsFp8AsHiFloat8{45, 45};
inline constexpr ControlField kKeepsInfinity{48, 48};
inline constexpr ControlField kKeepsFp8Nan{50, 50};
inline constexpr ControlField kSaturatesIntegers{53, 53};
inline constexpr ControlField kCountsMask{56, 56};
inline constexpr ControlField kWrapsCasts{59, 59};
inline constexpr ControlField kOverridesCastModes{60, 60};

/// Unchecked, as the compiler's built-in functions are.
uint64_t readControl(ControlField field);
void writeControl(ControlField field, uint64_t value, Site at);

/// The same for GetCtrlSpr and SetCtrlSpr, which not every chip has for every field.
uint64_t getControlField(ControlField field, Site at);
void setControlField(ControlField field, int64_t value, Site at);
/// To the value that the reference calls its default, which for bit 48 is not the initial one.
void resetControlField(ControlField field, Site at);

enum class AtomicKind : uint8_t { Add, Max, Min, None };

void setAtomicMode(AtomicKind kind, ElementType type, Site at);
void setAtomicType(ElementType type, Site at);
void clearAtomicMode();

struct StoreAtomics {
  uint16_t type;
  uint16_t operation;
};

/// While the type is not zero, a store to global memory stops the kernel.
void setStoreAtomics(StoreAtomics config, Site at);
StoreAtomics storeAtomics(Site at);

/// For Async, which only a chip with two kinds of core has.
bool isEngine(int32_t coreType);
uint32_t archVersion(Site at);
/// The host's steady clock, at the rate of the chip's system counter.
int64_t systemCycle(Site at);
int64_t programCounter(Site at);
uint32_t runtimeUbBytes(Site at);
void markStamp(uint32_t index, Site at);

/// There is no instruction cache to fill, so these only check the call.
void preloadInstructions(int64_t pages, Site at);
int64_t pendingInstructionPreloads(Site at);

}  // namespace foothill::isa
