// Comparisons, which give a bit for each lane, and the selection by such bits.
#pragma once

#include <cstdint>

#include "foothill/isa/vector.h"

namespace foothill::isa {

enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };

enum class SELMODE : uint8_t {
  VSEL_CMPMASK_SPR,         ///< every repeat uses the same bits
  VSEL_TENSOR_SCALAR_MODE,  ///< the second source is a scalar
  VSEL_TENSOR_TENSOR_MODE,
};

struct CompareCall {
  CMPMODE mode;
  ElementType type;
  Lanes lanes;
  const LocalAddress* dst;  ///< null for the comparison register
  VectorOperand src0;
  VectorOperand src1;  ///< without a tensor, `scalar` takes its place
  uint64_t scalar;
};

void runCompare(const CompareCall& request, Site at);

struct SelectCall {
  SELMODE mode;
  ElementType type;
  Lanes lanes;
  /// If null, the comparison register holds the bits, or in tensor mode their address.
  const LocalAddress* bits;
  /// In scalar mode. If null, the comparison register holds it.
  const uint64_t* scalar;
  VectorOperand operands[3];  ///< the destination, then the sources
};

void runSelect(const SelectCall& request, Site at);

void loadComparisonRegister(const LocalAddress& source, Site at);
void storeComparisonRegister(const LocalAddress& target, Site at);

}  // namespace foothill::isa
