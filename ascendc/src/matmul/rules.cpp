#include "matmul/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace foothill::matmul {
namespace {

using namespace device;
using isa::Position;

constexpr int32_t kMostBase = 4095;
constexpr int32_t kMostDepth = 1 << 16;

#define FIELD(name) #name, &TCubeTiling::name

struct FieldRange {
  const char* name;
  int32_t TCubeTiling::* field;
  int32_t least, most;
  Harm outside = Harm::WrongResult;
  Harm ofZero = outside;
};

constexpr FieldRange kRanges[] = {
    {FIELD(baseM), 1, kMostBase, Harm::Fault},
    {FIELD(baseN), 1, kMostBase, Harm::Fault},
    {FIELD(baseK), 1, kMostBase, Harm::Fault},
    {FIELD(depthA1), 1, kMostDepth},
    {FIELD(depthB1), 1, kMostDepth},
    {FIELD(stepM), 1, kMostDepth},
    {FIELD(stepN), 1, kMostDepth},
    {FIELD(stepKa), 1, kMostDepth},
    {FIELD(stepKb), 1, kMostDepth},
    // Tilings that are written by hand leave these at zero, which works as one.
    {FIELD(dbL0A), 1, 2, Harm::WrongResult, Harm::NoneKnown},
    {FIELD(dbL0B), 1, 2, Harm::WrongResult, Harm::NoneKnown},
    {FIELD(dbL0C), 1, 2, Harm::WrongResult, Harm::NoneKnown},
    {FIELD(isBias), 0, 1},
    {FIELD(iterateOrder), 0, 1},
};

template <class... Args>
void add(Complaints& all, Harm harm, fmt::format_string<Args...> text, Args&&... args) {
  all.push_back({harm, fmt::format(text, std::forward<Args>(args)...)});
}

bool isInL1(const MatrixType& matrix) { return matrix.position == Position::TSCM; }

void checkRanges(const TCubeTiling& tiling, Complaints& all) {
  for (const auto& [name, field, least, most, outside, ofZero] : kRanges) {
    const int32_t value = tiling.*field;
    if (value >= least && value <= most) continue;
    add(all, value == 0 ? ofZero : outside, "{} = {} is outside {} to {}", name, value, least,
        most);
  }
}

void checkMultiples(const TCubeTiling& tiling, const Matrices& matrices, Complaints& all) {
  // The shorter side of a fractal, since the documents disagree on which side K lies along.
  const auto sideOf = [](const MatrixType& matrix) {
    return std::min(kFractalRows, fractalColumns(matrix.element));
  };
  const auto unitOf = [&](const MatrixType& matrix) {
    return matrix.format == CubeFormat::NZ && matrix.position == Position::GM ? sideOf(matrix) : 1;
  };
  const uint32_t ofA = unitOf(matrices.a);
  const uint32_t ofB = unitOf(matrices.b);
  const struct {
    const char* name;
    int32_t TCubeTiling::* field;
    uint32_t unit;
    const char* inNz = nullptr;
  } rows[] = {
      {FIELD(baseM), kFractalRows},
      {FIELD(baseN), kFractalRows},
      {FIELD(baseK), sideOf(matrices.a)},
      {FIELD(M), ofA, "A"},
      {FIELD(Ka), ofA, "A"},
      {FIELD(singleCoreM), ofA, "A"},
      {FIELD(singleCoreK), ofA, "A"},
      {FIELD(N), ofB, "B"},
      {FIELD(Kb), ofB, "B"},
      {FIELD(singleCoreN), ofB, "B"},
      {FIELD(singleCoreK), ofB, "B"},
  };
  for (const auto& [name, field, unit, inNz] : rows) {
    const int32_t value = tiling.*field;
    if (value <= 0 || value % unit == 0) continue;
    if (inNz == nullptr) {
      add(all, Harm::WrongResult, "{} = {} is no multiple of {}", name, value, unit);
    } else {
      add(all, Harm::NoneKnown, "{} = {} is no multiple of {}, though {} is NZ; pad the matrix",
          name, value, unit, inNz);
    }
  }
}

#undef FIELD

void checkRoom(const TCubeTiling& tiling, const TilingUse& use, Complaints& all) {
  const Matrices& matrices = use.matrices;
  const BlockBytes block(tiling, bitsOf(matrices.a.element));
  const int64_t inputs =
      block.inL1(isInL1(matrices.a) ? 0 : tiling.depthA1, isInL1(matrices.b) ? 0 : tiling.depthB1);
  const int64_t biases = int64_t{tiling.isBias} * tiling.baseN;
  const struct {
    const char* fields;
    const char* memory;
    int64_t needed, available;
    Harm harm = Harm::Fault;
  } demands[] = {
      {"baseM, baseK and dbL0A", "L0A", block.a * tiling.dbL0A, use.memories.l0a},
      {"baseN, baseK and dbL0B", "L0B", block.b * tiling.dbL0B, use.memories.l0b},
      {"baseM, baseN and dbL0C", "L0C", block.c * tiling.dbL0C, use.memories.l0c},
      {"baseN and isBias", "the bias table", use.biasTableBytes != 0 ? biases * kSumBytes : 0,
       use.biasTableBytes},
      {"depthA1 and depthB1", "L1", inputs, use.memories.l1},
      {"depthA1, depthB1 and isBias", "L1", inputs + (biases * bitsOf(matrices.bias.element) / 8),
       use.memories.l1, Harm::NoneKnown},
  };
  for (const auto& [fields, memory, needed, available, harm] : demands) {
    if (needed <= available) continue;
    return add(all, harm, "{} need {} bytes of {}, which has {}", fields, needed, memory,
               available);
  }
}

void checkLoads(const TCubeTiling& tiling, bool loadsManyBlocks, Complaints& all) {
  const struct {
    const char *depthName, *stepName, *stepKName;
    int64_t depth, step, stepK;
  } sides[] = {{"depthA1", "stepM", "stepKa", tiling.depthA1, tiling.stepM, tiling.stepKa},
               {"depthB1", "stepN", "stepKb", tiling.depthB1, tiling.stepN, tiling.stepKb}};
  for (const auto& [depthName, stepName, stepKName, depth, step, stepK] : sides) {
    const int64_t load = step * stepK;
    if (depth < load) {
      add(all, loadsManyBlocks ? Harm::WrongResult : Harm::NoneKnown,
          "{} = {} is less than {} * {} = {}", depthName, depth, stepName, stepKName, load);
    } else if (depth % load != 0 || (step > 1 && depth > 2 * load)) {
      // The vendor's samples set stepM and stepN to 1 after GetTiling, and leave the depths.
      add(all, Harm::NoneKnown, "{} = {} is neither {} * {} = {} nor twice that", depthName, depth,
          stepName, stepKName, load);
    }
    if (loadsManyBlocks && step > 1 && stepK * tiling.baseK < tiling.singleCoreK) {
      add(all, Harm::WrongResult, "{} = {} must be 1 unless {} * baseK covers singleCoreK",
          stepName, step, stepKName);
    }
  }
  const auto dividesOrIsDivided = [](int32_t one, int32_t other) {
    return std::max(one, other) % std::min(one, other) == 0;
  };
  const auto loadsOf = [&](int32_t step) {
    return blocksIn(tiling.singleCoreK, tiling.baseK * step);
  };
  if (!loadsManyBlocks || dividesOrIsDivided(tiling.stepKa, tiling.stepKb) ||
      dividesOrIsDivided(loadsOf(tiling.stepKa), loadsOf(tiling.stepKb))) {
    return;
  }
  add(all, Harm::WrongResult, "stepKa = {} and stepKb = {} give loads that do not pair up",
      tiling.stepKa, tiling.stepKb);
}

/// The types of B that go with an A of this type.
TypeSet partnersOf(const Family& family, ElementType a) {
  for (const TypeSet kin : {kFp8, kFp4}) {
    if (kin.has(a)) return kin;
  }
  return family.matmulWidensB && a == ElementType::Half ? kHalf | kInt8 : only(a);
}

TypeSet resultsOf(const Family& family, ElementType a, bool hasScales) {
  if (sumTypeOf(a) == ElementType::Int32) return forms::kMatmulResultOfIntegers.on(family);
  const bool hasBFloat16 = calls::kMatmulInit.support.on(family).has(ElementType::BFloat16);
  const TypeSet reals = hasBFloat16 ? kReal | kBFloat16 : kReal;
  if (hasScales) return reals;
  if (!kNarrow.has(a)) return reals | kInt8;
  return reals | (a == ElementType::HiFloat8 ? kHiFloat8 : kFp8E4M3);
}

}  // namespace

bool isInUb(const MatrixType& matrix) {
  return matrix.position == Position::VECIN || matrix.position == Position::VECOUT ||
         matrix.position == Position::VECCALC;
}

std::string checkTypes(const Family& family, ElementType a, ElementType b, ElementType c,
                       bool hasScales) {
  const TypeSet inputs =
      (hasScales ? forms::kMatmulWithScales : calls::kMatmulInit.support).on(family);
  const bool lacksScales = !hasScales && kFp4.has(a);
  if (inputs.has(a) && !lacksScales && partnersOf(family, a).has(b) &&
      resultsOf(family, a, hasScales).has(c)) {
    return {};
  }
  const char* scales = hasScales ? " with scales" : lacksScales ? " without scales" : "";
  return fmt::format("cannot multiply {} by {} into {}{}", nameOf(a), nameOf(b), nameOf(c), scales);
}

std::string checkBiasType(const Family& family, ElementType input, ElementType bias) {
  const TypeSet types =
      sumTypeOf(input) == ElementType::Float ? forms::kMatmulBiasOfReals.on(family) : kInt32;
  if (types.has(bias)) return {};
  return fmt::format("cannot add a bias of {} to a product of {}", nameOf(bias), nameOf(input));
}

Complaints checkForms(const Family& family, ElementType input,
                      std::initializer_list<FormUse> uses) {
  Complaints all;
  for (const auto& [isUsed, form, name] : uses) {
    const TypeSet types = form.on(family);
    if (!isUsed || types.has(input)) continue;
    add(all, Harm::NoneKnown, "{}, which is not documented for {}{}the {}", name,
        types.empty() ? "" : nameOf(input), types.empty() ? "" : " on ", family.productName);
  }
  return all;
}

Complaints checkMatrices(const Family& family, const Matrices& matrices, bool hasBias) {
  const auto& [a, b, c, bias] = matrices;
  Complaints all = checkForms(
      family, a.element,
      {
          {isInUb(a), forms::kMatmulInputInUb, "an A in UB"},
          {isInUb(b), forms::kMatmulInputInUb, "a B in UB"},
          {hasBias && isInUb(bias), forms::kMatmulInputInUb, "a bias in UB"},
          {isInL1(a), forms::kMatmulInputInL1, "an A in TSCM"},
          {isInL1(b), forms::kMatmulInputInL1, "a B in TSCM"},
          {a.format == CubeFormat::VECTOR, forms::kMatmulVectorA, "an A in the format VECTOR"},
          {a.sharedInBlock || b.sharedInBlock, forms::kMatmulSharedInput, "IBSHARE"},
          {isInUb(c), forms::kMatmulResultInUb, "a C in UB"},
          {c.position == Position::CO1, forms::kMatmulResultInL0c, "a C in CO1"},
          {c.format == CubeFormat::ND_ALIGN, forms::kMatmulPaddedResult,
           "a C in the format ND_ALIGN"},
          {c.element == ElementType::Int8, forms::kMatmulInt8Result, "a C of int8_t"},
      });
  for (const auto& [name, matrix] : {std::pair("an A", a), {"a B", b}, {"a C", c}}) {
    if (matrix.format != CubeFormat::COLUMN_MAJOR) continue;
    if (forms::kMatmulColumnMajor.on(family).empty()) {
      add(all, Harm::WrongResult, "{} in the format COLUMN_MAJOR, which the {} lacks", name,
          family.productName);
    } else if (matrix.position != Position::GM) {
      add(all, Harm::WrongResult, "{} in the format COLUMN_MAJOR, which is only for GM", name);
    }
  }
  return all;
}

int32_t coresOf(const Chip& chip) {
  return static_cast<int32_t>(chip.vectorCores + (chip.family.splitCores ? 0 : chip.cubeCores));
}

Complaints checkTiling(const TCubeTiling& tiling, const TilingUse& use) {
  Complaints all;
  checkRanges(tiling, all);
  const TCubeTiling inRange = clamped(tiling);
  checkMultiples(inRange, use.matrices, all);
  checkRoom(inRange, use, all);
  checkLoads(inRange, use.loadsManyBlocks, all);
  if (tiling.usedCoreNum > use.cores) {
    add(all, Harm::NoneKnown, "usedCoreNum = {} is more than the chip's {} cores; lower SetDim",
        tiling.usedCoreNum, use.cores);
  }
  return all;
}

Complaints checkTransposedTiling(const TCubeTiling& tiling, ElementType input, bool transposesA,
                                 bool transposesB) {
  const bool onlyB = transposesB && !transposesA;
  const uint32_t unit = onlyB ? fractalColumns(input) : kFractalRows;
  Complaints all;
  // `checkTiling` complains of one that suits neither.
  const bool suitsOne = tiling.baseK % std::min(kFractalRows, fractalColumns(input)) == 0;
  if (suitsOne && tiling.baseK % unit != 0) {
    add(all, Harm::NoneKnown,
        "baseK = {} is no multiple of {}, as {} needs {} only B is transposed", tiling.baseK, unit,
        nameOf(input), onlyB ? "when" : "unless");
  }
  return all;
}

Complaints checkScaledTiling(const TCubeTiling& tiling, bool loadsManyBlocks) {
  Complaints all;
  if (tiling.baseK % kDepthPerScalePair != 0) {
    add(all, Harm::WrongResult, "baseK = {} is no multiple of {}, as scales need", tiling.baseK,
        kDepthPerScalePair);
  }
  if (!loadsManyBlocks) return all;
  // Its four bytes say how many times as far as A and B their scales are loaded: along K for each,
  // and then along M and N.
  const auto factor = [&](int byte) { return (tiling.mxTypePara >> (8 * byte)) & 0x7F; };
  if (std::min({factor(0), factor(1), factor(2), factor(3)}) == 0) {
    add(all, Harm::NoneKnown, "mxTypePara = {:#x} has a factor of 0; all at 1 give {:#x}",
        tiling.mxTypePara, kPlainScaleLoads);
    return all;
  }
  for (const int side : {0, 1}) {
    const int64_t loaded = int64_t{tiling.baseK} * (side == 0 ? tiling.stepKa : tiling.stepKb);
    if (factor(2 + side) == 1 || loaded * factor(side) >= tiling.singleCoreK) continue;
    add(all, Harm::WrongResult,
        "mxTypePara = {:#x} has a factor above 1 along {}, though one load of scales does not "
        "cover singleCoreK",
        tiling.mxTypePara, side == 0 ? 'M' : 'N');
  }
  return all;
}

TCubeTiling clamped(TCubeTiling tiling) {
  for (const FieldRange& range : kRanges) {
    tiling.*range.field = std::clamp(tiling.*range.field, range.least, range.most);
  }
  return tiling;
}

}  // namespace foothill::matmul
