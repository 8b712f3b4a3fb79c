#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/isa/elementwise.h"

namespace foothill::device::simd {

/// One element-wise instruction for one type, on the best SIMD target of this CPU.
class ElementwiseKernel {
 public:
  /// Works on a multiple of `kChunkBytes`, which holds whole vectors on every target.
  using Loop = void (*)(std::byte* target, const std::byte* first, const std::byte* second,
                        uint64_t scalar, size_t bytes);
  static constexpr size_t kChunkBytes = 64;

  explicit ElementwiseKernel(Loop loop) : loop_(loop) {}

  /// Sources that the form lacks are null. The target may be one of the sources.
  void run(std::byte* target, const std::byte* first, const std::byte* second, uint64_t scalar,
           size_t bytes) const {
    const size_t whole = bytes / kChunkBytes * kChunkBytes;
    loop_(target, first, second, scalar, whole);
    if (whole != bytes) runTail(target, first, second, scalar, whole, bytes - whole);
  }

 private:
  void runTail(std::byte* target, const std::byte* first, const std::byte* second, uint64_t scalar,
               size_t offset, size_t bytes) const;

  Loop loop_;
};

/// Some chip must support `type` for the opcode.
ElementwiseKernel findElementwise(isa::Elementwise opcode, isa::ElementType type);

/// The coarse form of Reciprocal or Rsqrt, for half or float. `findElementwise` has the exact one.
ElementwiseKernel findEstimate(isa::Elementwise opcode, isa::ElementType type);

}  // namespace foothill::device::simd
