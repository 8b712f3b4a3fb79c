// What the cube's instructions share. A fractal is 16 rows of 32 bytes; in L0C, of 16 sums.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "foothill/device/call.h"
#include "foothill/isa/copy.h"
#include "memory/run_list.h"

namespace foothill::device {

inline constexpr uint64_t kFractalRows = 16;
inline constexpr uint64_t kFractalBytes = kFractalRows * kBlockBytes;
inline constexpr uint64_t kSumBytes = 4;
inline constexpr uint64_t kSumRowBytes = kFractalRows * kSumBytes;
inline constexpr uint64_t kSumFractalBytes = kFractalRows * kSumRowBytes;

constexpr Role roleOf(const char* name, AccessKind kind, ElementType type) {
  return {name, kind, static_cast<uint16_t>(bitsOf(type)), 0, type};
}

inline LocalAddress advanced(LocalAddress address, uint64_t bytes) {
  address.advance(static_cast<int64_t>(std::min<uint64_t>(bytes, LocalAddress::kFar)));
  return address;
}

/// For an operand in L0 that is padded to whole fractals. Working kernels leave the padding out
/// of the size of a tensor at a fixed address, so only its memory bounds such a tensor.
inline LocalAddress withRoomForPadding(LocalAddress address) {
  if (address.isOutsidePipe()) address.bufferEnd = LocalAddress::kUnbounded;
  return address;
}

/// For a call that only sets a register.
template <class Registers>
Registers& registersOf(const Operation& setter, Site at) {
  const Call call(setter, at);
  call.requireSupport();
  return call.core().state<Registers>();
}

/// Transposes as many rows of 32 bytes as a row has elements.
void transposeSquare(ElementType type, const std::byte* from, std::byte* to);

/// The same for a square of fractals. Two of 32-bit elements stand side by side, and those of
/// narrower ones are stacked.
void transposeFractals(ElementType type, const std::byte* from, std::byte* to);

/// Binds a source in L1 or in global memory, from `offset` bytes on.
Access readFrom(const Call& call, isa::CopyEnd source, Role role, uint64_t offset,
                const Footprint& footprint);

/// `memory` holds whole words of 4 bytes.
void fillWith(ElementType type, uint64_t value, std::span<std::byte> memory);

/// Stops the kernel unless `tensor` is in L0A or L0B.
Space requireOperandSpace(const Call& call, const LocalAddress& tensor);

}  // namespace foothill::device
