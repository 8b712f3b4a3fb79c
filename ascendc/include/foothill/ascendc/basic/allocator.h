// On-chip memory for kernels that have no TPipe.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/tensor.h"
#include "foothill/isa/buffers.h"

namespace AscendC {

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

namespace detail {

constexpr Position usualPositionIn(Hardware memory) {
  constexpr Position kPositions[] = {Position::GM, Position::VECCALC,   Position::A1,
                                     Position::A2, Position::B2,        Position::CO1,
                                     Position::C2, Position::C2PIPE2GM, Position::MAX};
  return kPositions[static_cast<int>(memory)];
}

}  // namespace detail

/// Hands out one memory from its start. It orders nothing, and takes nothing back.
template <Hardware memory = Hardware::UB>
class LocalMemAllocator {
 public:
  uint32_t GetCurAddr() const { return next_; }

  template <TPosition position, class T>
  LocalTensor<T> Alloc(uint32_t elements, FOOTHILL_AT) {
    const uint64_t bits = uint64_t{elements} * detail::kElementBits<PrimT<T>>;
    return LocalTensor<T>(detail::reserveStatic(kUsual, position, next_, bits / 8, at));
  }
  template <class T>
  LocalTensor<T> Alloc(uint32_t elements, FOOTHILL_AT) {
    return Alloc<kUsual, T>(elements, at);
  }
  template <TPosition position, class T, uint32_t elements>
  LocalTensor<T> Alloc(FOOTHILL_AT) {
    return Alloc<position, T>(elements, at);
  }
  template <class T, uint32_t elements>
  LocalTensor<T> Alloc(FOOTHILL_AT) {
    return Alloc<kUsual, T>(elements, at);
  }
  /// A TensorTrait has a position and a size of its own.
  template <class Trait>
  LocalTensor<Trait> Alloc(FOOTHILL_AT) {
    return Alloc<Trait::tPos, Trait>(detail::Primitive<Trait>::elements(), at);
  }

 private:
  static constexpr TPosition kUsual = detail::usualPositionIn(memory);

  uint32_t next_ = 0;
};

}  // namespace AscendC
