// The tensor API's copies and products. Each works out its instructions from the layouts.
#pragma once

#include <cstdint>

#include "foothill/ascendc/library/tensor_view.h"
#include "foothill/isa/cube.h"

namespace AscendC::Te::lowering {

using foothill::isa::Site;

/// The memories of an atom. Where they are unknown, the tensors decide.
struct Path {
  Memory from;
  Memory to;
};

/// What happens to sums on their way out of L0C.
struct SumOptions {
  bool hybridRounding;
  bool relu;
  bool splitChannels;
  uint8_t dualTarget;  ///< 1 halves the rows between the two vector cores, and 2 the columns
  uint8_t unitFlag;
  bool secondVectorCore;
  bool hasScale;
  uint64_t scale;
  const TensorView* scales;  ///< may be null
};

void copy(Path path, const TensorView& target, const TensorView& source, const SumOptions& options,
          Site at);

/// Unfolds a feature map in L1 into L0A. `load.channels` comes from the layout.
void unfold(const TensorView& target, const TensorView& source, foothill::isa::WindowLoad load,
            const uint8_t* padding, uint64_t padValue, Site at);

struct Product {
  uint32_t m;
  uint32_t n;
  uint32_t k;
  foothill::isa::SumStart start;
  uint32_t unitFlag;
  bool scaled;
  bool vectorIsDense;      ///< whether a left operand of one row lies as a plain vector
  const TensorView* bias;  ///< may be null
};

void multiply(const TensorView& target, const TensorView& left, const TensorView& right,
              const Product& product, Site at);

}  // namespace AscendC::Te::lowering
