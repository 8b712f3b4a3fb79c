// What a chip demands of a product. GetTiling and the kernel's calls ask the same questions.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "foothill/ascendc/highlevel/matmul/buffer_plan.h"
#include "foothill/ascendc/highlevel/matmul/object.h"
#include "foothill/device/align.h"
#include "foothill/device/operation.h"

namespace foothill::matmul {

using device::fractalColumns;

inline constexpr uint32_t kFractalRows = 16;
inline constexpr uint32_t kSumBytes = 4;

constexpr ElementType sumTypeOf(ElementType input) {
  return catalog::infoOf(input).isInteger() ? ElementType::Int32 : ElementType::Float;
}

/// These two return why there is no such product, or nothing.
std::string checkTypes(const catalog::Family& family, ElementType a, ElementType b, ElementType c,
                       bool hasScales);
std::string checkBiasType(const catalog::Family& family, ElementType input, ElementType bias);

bool isInUb(const MatrixType& matrix);

/// What a broken rule does on a device.
enum class Harm : uint8_t { NoneKnown, WrongResult, Fault };

struct Complaint {
  Harm harm;
  std::string text;
};
using Complaints = std::vector<Complaint>;

struct Matrices {
  MatrixType a, b, c, bias;
};

/// A form that some families lack, and whether the product uses it.
struct FormUse {
  bool isUsed;
  const catalog::Support& form;
  const char* name;
};

/// In these two, each text can follow "uses".
Complaints checkForms(const catalog::Family& family, ElementType input,
                      std::initializer_list<FormUse> uses);
Complaints checkMatrices(const catalog::Family& family, const Matrices& matrices, bool hasBias);

struct TilingUse {
  Matrices matrices;
  Memories memories;
  int64_t biasTableBytes;  ///< zero where the bias goes straight to L0C
  int32_t cores;
  bool loadsManyBlocks;  ///< as the MDL template does
};

/// How many cores of the chip can each take a share of a product.
int32_t coresOf(const catalog::Chip& chip);

/// In these three, each text starts with a field's name.
Complaints checkTiling(const TCubeTiling& tiling, const TilingUse& use);
/// The rules that depend on which matrices are transposed.
Complaints checkTransposedTiling(const TCubeTiling& tiling, ElementType input, bool transposesA,
                                 bool transposesB);
/// The rules of a product with scales.
Complaints checkScaledTiling(const TCubeTiling& tiling, bool loadsManyBlocks);

/// With each field in its range, so that a kernel can go on.
TCubeTiling clamped(TCubeTiling tiling);

}  // namespace foothill::matmul
