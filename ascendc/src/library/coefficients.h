// What the quantising calls share.
#pragma once

#include <optional>
#include <span>

#include "foothill/ascendc/library/quantize.h"
#include "foothill/isa/cast.h"
#include "library/library_call.h"

namespace foothill::library {

/// A scale or an offset of a call, bound as an operand if it is a tensor.
class Coefficients {
 public:
  Coefficients(LibraryCall& call, isa::Coefficient given, const char* name, ElementType type,
               uint64_t count);

  /// After the call has run. A scalar is a list of one.
  std::span<float> load();

 private:
  const LibraryCall& call_;
  float value_;
  std::optional<LibraryOperand> operand_;
};

/// Into a type of at most 8 bits, with saturation. A mode that the type lacks gives its usual one.
void storeQuantized(const LibraryCall& call, const LibraryOperand& dst,
                    std::span<const float> values, isa::RoundMode asked);

}  // namespace foothill::library
