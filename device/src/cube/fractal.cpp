#include "cube/fractal.h"

#include "foothill/device/simd/transpose.h"
#include "simd/short_square.h"

namespace foothill::device {
namespace {

template <class T>
void transposeWhole(const std::byte* from, std::byte* to) {
  constexpr size_t kSide = kBlockBytes / sizeof(T);
  simd::transpose<T>(from, kBlockBytes, to, kBlockBytes, kSide, kSide);
}

void transposeNibbles(const std::byte* from, std::byte* to) {
  constexpr size_t kSide = fractalColumns(ElementType::Int4);
  const auto nibble = [from](size_t row, size_t column) {
    return (from[((row * kSide) + column) / 2] >> (4 * (column % 2))) & std::byte{0xF};
  };
  for (size_t column = 0; column < kSide; ++column) {
    for (size_t row = 0; row < kSide; row += 2) {
      *to++ = nibble(row, column) | (nibble(row + 1, column) << 4);
    }
  }
}

}  // namespace

void transposeSquare(ElementType type, const std::byte* from, std::byte* to) {
  switch (bitsOf(type)) {
    case 4: transposeNibbles(from, to); break;
    case 8: transposeWhole<uint8_t>(from, to); break;
    case 16: simd::transposeShortSquare(from, to); break;
    default: transposeWhole<uint32_t>(from, to);
  }
}

void transposeFractals(ElementType type, const std::byte* from, std::byte* to) {
  if (bitsOf(type) != 32) {
    transposeSquare(type, from, to);
    return;
  }
  constexpr size_t kQuarterBytes = kFractalBytes / 2;
  for (size_t quarter = 0; quarter < 4; ++quarter) {
    const size_t mirrored = (quarter % 2 * 2) + (quarter / 2);
    transposeSquare(type, from + (quarter * kQuarterBytes), to + (mirrored * kQuarterBytes));
  }
}

Access readFrom(const Call& call, isa::CopyEnd source, Role role, uint64_t offset,
                const Footprint& footprint) {
  if (source.local == nullptr) {
    // As a number, since the pointer has not been checked yet.
    const uintptr_t address = reinterpret_cast<uintptr_t>(source.global) + offset;
    return call.global(reinterpret_cast<const void*>(address), role, footprint);
  }
  call.requireSpace(*source.local, role.name, Space::L1);
  return call.local(advanced(*source.local, offset), role, footprint);
}

void fillWith(ElementType type, uint64_t value, std::span<std::byte> memory) {
  const uint64_t ones = (uint64_t{1} << bitsOf(type)) - 1;
  const auto word = static_cast<uint32_t>((value & ones) * (UINT32_MAX / ones));
  if (word == 0) {
    std::memset(memory.data(), 0, memory.size());
    return;
  }
  for (size_t at = 0; at < memory.size(); at += sizeof(word)) {
    std::memcpy(&memory[at], &word, sizeof(word));
  }
}

Space requireOperandSpace(const Call& call, const LocalAddress& tensor) {
  const Space space = call.spaceOf(tensor, "dst");
  if (space != Space::L0A && space != Space::L0B) {
    call.fault(Kind::BadParameter, "needs 'dst' in L0A or L0B, but it is in {}", nameOf(space));
  }
  return space;
}

}  // namespace foothill::device
