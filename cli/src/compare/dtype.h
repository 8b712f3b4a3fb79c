// The element types of result files. An element is its bits, in the low end of a word.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace foothill::cli {

struct Dtype {
  enum class Kind : uint8_t { Float, Signed, Unsigned };

  std::string_view name;     ///< numpy's
  std::string_view cppName;  ///< as kernels spell it
  std::string npyCode;       ///< in a .npy header, after the byte order
  Kind kind;
  size_t bytes;
  double (*realValue)(uint64_t bits);  ///< for `Kind::Float`
  bool isPacked = false;   ///< a raw file has two in each byte, the first in the low half
  bool isComplex = false;  ///< the rest describes one part, and each number is two elements

  /// numpy has no such type, so a .npy file does not say which it holds.
  bool isForeign() const { return npyCode.front() == 'V'; }

  double value(uint64_t bits) const;
  std::string text(uint64_t bits) const;
  /// The steps from one value to the other: units in the last place, for floats.
  uint64_t distance(uint64_t left, uint64_t right) const;
};

std::span<const Dtype> allDtypes();
std::string dtypeNames();

/// Takes either name, or one such as `fp16`. Throws an error that lists the valid ones.
const Dtype& dtypeNamed(std::string_view name);

}  // namespace foothill::cli
