// A tensor of the tensor API, in the terms of the instructions that move it.
#pragma once

#include <fmt/core.h>

#include <string_view>

#include "foothill/ascendc/library/tensor_calls.h"
#include "foothill/device/core.h"
#include "foothill/device/operation.h"

// The library exports the vendor's namespace, but these names are internal.
#pragma GCC visibility push(hidden)

namespace AscendC::Te::lowering {

using foothill::isa::ElementType;
using foothill::isa::LocalAddress;

inline constexpr int64_t kBlockBytes = 32;
inline constexpr int64_t kFractalRows = 16;

std::string_view nameOf(Pattern pattern);
std::string_view nameOf(Memory memory);

/// The user's call, for its findings.
struct Caller {
  const char* name;
  Site at;

  /// Stops the kernel. `what` continues a sentence that the name begins.
  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> what, Args&&... args) const {
    foothill::device::Core::current().fault(
        finding(fmt::format(what, std::forward<Args>(args)...)));
  }

  foothill::device::Finding finding(std::string_view what) const {
    return {foothill::device::Kind::BadParameter, at, fmt::format("'{}' {}", name, what)};
  }
};

/// A place in one of the memories.
struct Place {
  Memory memory;
  uintptr_t address;

  Place operator+(int64_t bytes) const { return {memory, address + bytes}; }
  /// For the scales of an MX product, the address of the operand that they belong to.
  LocalAddress local(Site at) const;
};

/// A `Transfer`, with the addresses that it points to.
class Ends {
 public:
  Ends(Place target, Place source, ElementType type, Site at);
  Ends(const Ends&) = delete;
  Ends& operator=(const Ends&) = delete;

  const foothill::isa::Transfer& transfer() const { return transfer_; }

 private:
  LocalAddress target_;
  LocalAddress source_;
  foothill::isa::Transfer transfer_;
};

/// A batch of matrices. Sizes and strides count elements, and sizes include a tile's padding.
struct Matrices {
  const char* role;
  Place place;
  ElementType type;
  /// Patterns that place elements alike are merged: this is ND or DN for those without tiles.
  Pattern pattern;
  int64_t count, rows, columns;
  int64_t tileRows, tileColumns;
  int64_t matrixStride;
  int64_t down, across;  ///< from one tile to the next

  int64_t bytesOf(int64_t elements) const { return elements * foothill::device::bitsOf(type) / 8; }
  Place placeOf(int64_t matrix) const { return place + bytesOf(matrix * matrixStride); }

  /// The same memory, with rows and columns exchanged.
  Matrices transposed() const;
};

/// A feature map becomes a matrix with a row for each pixel. With `byLines`, it becomes one such
/// matrix for each of its lines, which then may have gaps between them.
Matrices matricesOf(const Caller& caller, const TensorView& view, Memory memory, const char* role,
                    bool byLines = false);

/// Whether each line of a feature map's pixels begins where the one before ends.
bool hasDenseLines(const TensorView& image);

/// Requires fractals of `width` columns that follow each other down the matrix.
void requireNz(const Caller& caller, const Matrices& matrices, int64_t width);
/// The same for MX scales in ZZ.
void requireScaleFractals(const Caller& caller, const Matrices& scales);
void requireSameType(const Caller& caller, const TensorView& target, const TensorView& source);
[[noreturn]] void refusePatterns(const Caller& caller, const Matrices& target,
                                 const Matrices& source);

// One for each group of paths.
void copyWithGlobal(const Caller& caller, Path path, const TensorView& target,
                    const TensorView& source);
void loadFromL1(const Caller& caller, Memory to, const TensorView& target,
                const TensorView& source);
void storeFromL0C(const Caller& caller, Memory to, const TensorView& target,
                  const TensorView& source, const SumOptions& options);

}  // namespace AscendC::Te::lowering

#pragma GCC visibility pop
