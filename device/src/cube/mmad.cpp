// The matrix product of L0A (layout Zz, or Nz on the 950) and L0B (Zn) into L0C (Nz).
#include <cfloat>
#include <cmath>
#include <functional>

#include "cube/operand.h"
#include "cube/sparse_indices.h"
#include "cube/tile_forecast.h"
#include "cube/unit_flags.h"
#include "foothill/device/control.h"
#include "foothill/device/matrix_product.h"
#include "foothill/isa/cube_tiles.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr int64_t kMostSize = 4095;
/// A product with this many whole fractals of sums ends before the next one needs them.
constexpr uint64_t kSelfOrderingFractals = 10;

struct ProductModes : CoreState {
  void resetModes() override { *this = {}; }

  Hf32 rounding() const {
    if (!hf32) return Hf32::Off;
    return tiesToZero ? Hf32::TiesToZero : Hf32::TiesToEven;
  }

  bool hf32 = false;
  bool tiesToZero = false;
};

/// The types that a product of these operands may have. `typesOf` picks those of a form.
template <class Pick>
TypeSet sumsOf(ElementType left, ElementType right, Pick typesOf) {
  if (left == ElementType::UInt8 && right == ElementType::Int8) return kInt32;
  for (const TypeSet alike : {kFp8, kFp4}) {
    if (alike.has(left) && alike.has(right)) return kFloat;
  }
  if (left != right) return kNoType;
  if (left == ElementType::Half) return typesOf(forms::kSumsOfHalves);
  if (left == ElementType::UInt8) return typesOf(forms::kSumsOfUnsignedBytes);
  return infoOf(left).isInteger() ? kInt32 : kFloat;
}

void requireTypes(const Call& call, ElementType sums, ElementType left, ElementType right) {
  call.requireSupport(left);
  const auto here = [&](const Support& form) { return form.on(call.family()); };
  if (sumsOf(left, right, here).has(sums)) return;
  const auto describe = [&] {
    return call.finding(Kind::UnsupportedOnSoc, "cannot multiply {} by {} into {} on {}",
                        nameOf(left), nameOf(right), nameOf(sums), call.core().chip().name);
  };
  if (!sumsOf(left, right, std::mem_fn(&Support::anywhere)).has(sums))
    call.core().fault(describe());
  call.reportMade(&forms::kSumsOfHalves, describe);
}

Operand leftOperand(const Call& call, ElementType type, const CubeProduct& product) {
  if (call.family().leftOperandIsNz) return Operand::inColumns(type, product.m, product.k);
  const uint64_t padded = product.depthInSixteens ? alignUp(product.k, kFractalRows) : product.k;
  return {type, product.m, product.k, divideUp(padded, fractalColumns(type)), 1};
}

/// An operand as the product reads it.
struct Factor {
  Operand operand;
  Access elements;
  InputMatrix lines = operand.linesAt(elements.data);
  Access scales{};  ///< only an MX product has any
};

/// Whether there is anything to do.
bool requireShape(const Call& call, const CubeProduct& product) {
  call.requireRange("m", product.m, 0, kMostSize);
  call.requireRange("n", product.n, 0, kMostSize);
  call.requireRange("k", product.k, 0, kMostSize);
  return product.m != 0 && product.n != 0 && product.k != 0;
}

Factor readOperand(const Call& call, const LocalAddress& tensor, Space space,
                   const Operand& operand, bool isScaled = false) {
  Role role = roleOf(space == Space::L0A ? "fm" : "filter", AccessKind::Read, operand.type);
  call.requireSpace(tensor, role.name, space);
  if (isScaled) role.alignment = static_cast<uint16_t>(kFractalBytes * bitsOf(operand.type) / 4);
  Factor factor{operand, call.local(withRoomForPadding(tensor), role, operand.footprint(call))};
  if (isScaled) {
    factor.scales = bindScales(call, tensor, AccessKind::Read, operand.footprintOfScales(call));
  }
  return factor;
}

/// A bias that is in L0C already is the target itself.
SumStart startOf(const Call& call, const CubeProduct& product) {
  if (product.start != SumStart::Bias) return product.start;
  if (call.core().chip().capacity(Space::BiasTable) == 0) {
    call.fault(Kind::UnsupportedOnSoc, "takes no bias on {}", call.core().chip().name);
  }
  const bool inPlace = product.bias != nullptr && call.spaceOf(*product.bias, "bias") == Space::L0C;
  return inPlace ? SumStart::Target : SumStart::Bias;
}

/// The older chips can keep sums as halves. They are rounded once, at the end.
void multiplyIntoHalves(const Call& call, MatrixProduct product, uint64_t extent) {
  auto* halves = reinterpret_cast<Half*>(product.c.data);
  const std::span<float> sums = call.scratch<float>(extent / sizeof(Half));
  std::copy_n(halves, sums.size(), sums.begin());
  product.c.data = reinterpret_cast<std::byte*>(sums.data());
  product.c.type = ElementType::Float;
  multiply(product);
  for (uint32_t row = 0; row < product.m; ++row) {
    for (uint32_t column = 0; column < product.n; ++column) {
      const size_t at = product.c.offsetOf(row, column);
      halves[at] = sums[at];
    }
  }
}

/// Like a device, this works on whole fractals of sums. Only a vector stays a single row.
void run(const Call& call, TypedAddress target, const Factor& left, const Factor& right,
         const CubeProduct& product, bool keepsFractals = false) {
  const uint64_t paddedRows = alignUp(product.m, kFractalRows);
  const auto m = static_cast<uint32_t>(product.m == 1 && !keepsFractals ? 1 : paddedRows);
  const auto n = static_cast<uint32_t>(alignUp(product.n, kFractalRows));
  const SumStart start = startOf(call, product);
  const uint64_t rowBytes = kFractalRows * bitsOf(target.type) / 8;
  Role role = roleOf("dst", start == SumStart::Target ? AccessKind::Update : AccessKind::Write,
                     target.type);
  role.alignment = static_cast<uint16_t>(kFractalRows * rowBytes);
  call.requireSpace(target.address, "dst", Space::L0C);
  const Footprint written =
      Footprint::rows(m * rowBytes, paddedRows * rowBytes, m * rowBytes * n / kFractalRows);
  Access accesses[6] = {call.local(withRoomForPadding(target.address), role, written),
                        left.elements, right.elements};
  size_t count = 3;
  const std::byte* biasData = nullptr;
  if (start == SumStart::Bias) {
    const LocalAddress bias =
        product.bias == nullptr ? LocalAddress(Position::C2, 0, 0) : *product.bias;
    call.requireSpace(bias, "bias", Space::BiasTable);
    accesses[count] = call.local(bias, roleOf("bias", AccessKind::Read, target.type),
                                 Footprint::contiguous(product.n * kSumBytes));
    biasData = accesses[count++].data;
  }
  if (left.scales.data != nullptr) {
    accesses[count++] = left.scales;
    accesses[count++] = right.scales;
  }

  Core& core = call.core();
  UnitFlags::pass(call, Pipe::M, product.unitFlag, accesses[0]);
  const ProductReach reach(left.operand, right.operand, m, n, bitsOf(target.type) / 8);
  core.emit(Instruction{
      .operation = call.operation(),
      .pipe = Pipe::M,
      .flow = Flow::Mixed,
      .site = call.site(),
      .accesses = {accesses, count},
      .multiplyAdds = paddedRows * n * alignUp(product.k, fractalColumns(left.operand.type)),
      .reach = &reach});
  if ((product.m / kFractalRows) * (product.n / kFractalRows) >= kSelfOrderingFractals) {
    core.emit(PipeDrained{Pipe::M}, call.site());
  }

  const OutputMatrix c{accesses[0].data, target.type, MatrixAxis::linear(kFractalRows),
                       MatrixAxis::blocked(kFractalRows, 1, paddedRows * kFractalRows)};
  MatrixProduct whole{m,
                      n,
                      product.k,
                      left.lines,
                      right.lines.transposed(),
                      c,
                      start == SumStart::Target,
                      biasData,
                      core.state<ProductModes>().rounding()};
  whole.hf32FractionBits = call.family().hf32FractionBits;
  whole.forecast = &core.state<TileForecast>();
  if (left.scales.data != nullptr) {
    whole.scalesOfA = left.operand.scalesAt(left.scales.data);
    whole.scalesOfB = right.operand.scalesAt(right.scales.data).transposed();
  }
  if (target.type == ElementType::Half) {
    multiplyIntoHalves(call, whole, written.extent());
  } else {
    multiply(whole);
  }
  if (target.type == ElementType::Float && core.state<ControlRegister>().saturatesReals()) {
    written.forEachRun([&](uint64_t offset, uint64_t bytes) {
      for (float& sum : std::span(reinterpret_cast<float*>(c.data + offset), bytes / kSumBytes)) {
        sum = std::isnan(sum) ? 0 : std::clamp(sum, -FLT_MAX, FLT_MAX);
      }
    });
  }
}

/// The weights with their zeros put back, a line of `depth` after another.
InputMatrix expandSparse(const Call& call, const Operand& operand, const Access& weights) {
  const uint64_t lines = alignUp(operand.lines, kFractalRows);
  const uint64_t depth = alignUp(2 * operand.depth, 4);
  const std::span<int8_t> dense = call.scratch<int8_t>(lines * depth);
  std::ranges::fill(dense, 0);
  const auto& indices = call.core().state<SparseIndices>();
  const InputMatrix packed = operand.linesAt(weights.data);
  for (uint32_t line = 0; line < lines; ++line) {
    for (uint32_t step = 0; step < operand.depth; ++step) {
      const size_t at = packed.offsetOf(line, step);
      const size_t group = (line * depth) + (size_t{step} / 2 * 4);
      int8_t& weight = dense[group + indices.placeOf(weights.address + at)];
      weight = static_cast<int8_t>(weight + static_cast<int8_t>(packed.data[at]));
    }
  }
  return {reinterpret_cast<std::byte*>(dense.data()), ElementType::Int8, MatrixAxis::linear(depth),
          MatrixAxis::linear(1)};
}

}  // namespace

void multiplyFractals(TypedAddress target, TypedAddress left, TypedAddress right,
                      const CubeProduct& product, Site at) {
  multiplyFractals(target, left, right, product, {}, at);
}

void multiplyFractals(TypedAddress target, TypedAddress left, TypedAddress right,
                      const CubeProduct& product, ProductForm form, Site at) {
  const Call call(form.isScaled ? calls::kMmadMx : calls::kMmad, at);
  if (!call.runsOn(Unit::Cube)) return;
  requireTypes(call, target.type, left.type, right.type);
  if (!requireShape(call, product)) return;
  if (form.keepsFractals) call.requireForm(forms::kMmadWithoutGemv, "with disableGemv");
  if (product.depthInSixteens && call.family().leftOperandIsNz) {
    call.warn(Kind::BadParameter, "takes no kDirectionAlign on {}", call.core().chip().name);
  }
  if (form.isScaled && product.k % kDepthOfScalePair != 0) {
    call.report(Kind::BadParameter, "got k = {}, which is no multiple of 64", product.k);
  }
  if (!form.isScaled && left.type == ElementType::Fp8E4M3 && right.type == left.type &&
      call.core().state<ControlRegister>().readsFp8AsHiFloat8()) {
    left.type = right.type = ElementType::HiFloat8;
  }
  Operand a = leftOperand(call, left.type, product);
  a.isVector = product.m == 1 && !form.keepsFractals;
  const Operand b = Operand::inColumns(right.type, product.n, product.k);
  const Factor rows = readOperand(call, left.address, Space::L0A, a, form.isScaled);
  const Factor columns = readOperand(call, right.address, Space::L0B, b, form.isScaled);
  run(call, target, rows, columns, product, form.keepsFractals);
}

void multiplySparseFractals(const LocalAddress& target, const LocalAddress& left,
                            const LocalAddress& right, const CubeProduct& product, Site at) {
  const Call call(calls::kMmadWithSparse, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport();
  if (!requireShape(call, product)) return;
  const Operand a = leftOperand(call, ElementType::Int8, product);
  const Operand b = Operand::inColumns(ElementType::Int8, product.n, 2 * divideUp(product.k, 4));
  const Factor rows = readOperand(call, left, Space::L0A, a);
  Factor columns = readOperand(call, right, Space::L0B, b);
  columns.lines = expandSparse(call, b, columns.elements);
  run(call, {target, ElementType::Int32}, rows, columns, product);
}

void setHf32(bool enabled, Site at) {
  registersOf<ProductModes>(calls::kSetHF32Mode, at).hf32 = enabled;
}

void setHf32TiesToZero(bool toZero, Site at) {
  registersOf<ProductModes>(calls::kSetHF32TransMode, at).tiesToZero = toZero;
}

void setProductOrder(Site at) { Call(calls::kSetMMOrder, at).requireSupport(); }

}  // namespace foothill::isa
