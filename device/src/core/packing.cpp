// Moves an operand's elements between their places and one run of bytes.
#include <type_traits>

#include "foothill/device/call.h"

namespace foothill::device {
namespace {

/// It packs if it may write the run, and unpacks if `Byte` is const.
template <class Byte>
class Mover {
 public:
  Mover(const Access& access, Byte* packed)
      : footprint_(access.footprint), data_(access.data), packed_(packed) {}

  void run(uint64_t skipped, uint64_t length) {
    if (length == 0) return;
    if (footprint_.isContiguous()) return move(skipped, length);
    if (length == footprint_.bytes()) {
      switch (footprint_.pieceBytes()) {
        case 1: return movePieces<1>();
        case 2: return movePieces<2>();
        case 4: return movePieces<4>();
        default: break;
      }
    }
    const uint64_t rowBytes = footprint_.rowBytes();
    const uint64_t firstRow = skipped / rowBytes;
    const bool startsRow = firstRow * rowBytes == skipped && footprint_.pieceBytes() == 0;
    const uint64_t rows = startsRow ? length / rowBytes : 0;
    moveRows(firstRow, rows);
    footprint_.forEachRun(skipped + (rows * rowBytes), length - (rows * rowBytes),
                          [&](uint64_t offset, uint64_t bytes) { move(offset, bytes); });
  }

 private:
  [[gnu::always_inline]] void move(uint64_t offset, uint64_t bytes) {
    if constexpr (std::is_const_v<Byte>) {
      moveBytes(data_ + offset, packed_, bytes);
    } else {
      moveBytes(packed_, data_ + offset, bytes);
    }
    packed_ += bytes;
  }

  template <uint64_t kBytes>
  [[gnu::always_inline]] void movePieces() {
#pragma GCC unroll 8
    for (const uint32_t place : footprint_.places()) move(place, kBytes);
  }

  /// Whole rows need none of the counting of `forEachRun`.
  [[gnu::always_inline]] void moveRows(uint64_t first, uint64_t count) {
    const Run plain{0, footprint_.rowBytes()};
    const std::span row = footprint_.hasPlainRows() ? std::span(&plain, 1) : footprint_.pattern();
    const uint64_t stride = footprint_.stride();
    for (uint64_t origin = first * stride; count > 0; --count, origin += stride) {
      for (const Run run : row) move(origin + run.offset, run.bytes);
    }
  }

  const Footprint& footprint_;
  std::byte* data_;
  Byte* packed_;
};

}  // namespace

// Flattened, so that the mover lives in registers, which its stores cannot alias.
[[gnu::flatten]] void pack(const Access& access, std::byte* packed, uint64_t skipped,
                           uint64_t length) {
  Mover(access, packed).run(skipped, length);
}

[[gnu::flatten]] void unpack(const Access& access, const std::byte* packed, uint64_t skipped,
                             uint64_t length) {
  Mover(access, packed).run(skipped, length);
}

}  // namespace foothill::device
