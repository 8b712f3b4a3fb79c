// The matrix product of L0A (layout Zz) and L0B (Zn) into L0C (Nz).
#include <cfloat>
#include <cmath>
#include <functional>

#include "cube/fractal.h"
#include "cube/sparse_indices.h"
#include "cube/unit_flags.h"
#include "foothill/device/control.h"
#include "foothill/device/matrix_product.h"
#include "foothill/isa/cube.h"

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

/// An operand in fractals whose rows run along k. A line is a row of a, or a column of b.
struct Operand {
  ElementType type;
  uint64_t lines;
  uint64_t depth;
  uint64_t lineStride;   ///< in fractals
  uint64_t depthStride;  ///< in fractals

  InputMatrix linesAt(const std::byte* data) const {
    const uint32_t columns = fractalColumns(type);
    const uint64_t fractal = kFractalRows * columns;
    return {data, type, MatrixAxis::blocked(kFractalRows, columns, lineStride * fractal),
            MatrixAxis::blocked(columns, 1, depthStride * fractal)};
  }

  /// Leaves out the padding of partial fractals, which kernels need not write.
  Footprint footprint(const Call& call) const {
    const uint64_t depthBytes = divideUp(depth * bitsOf(type), 8);
    const uint64_t across = divideUp(lines, kFractalRows);
    const uint64_t along = divideUp(depthBytes, kBlockBytes);
    const bool depthFirst = depthStride == 1;
    if (lines % kFractalRows == 0 && depthBytes % kBlockBytes == 0) {
      return Footprint::rows((depthFirst ? along : across) * kFractalBytes,
                             (depthFirst ? lineStride : depthStride) * kFractalBytes,
                             lines * depthBytes);
    }
    RunList runs(call, (across * along) + lines);
    for (uint64_t fractal = 0; fractal < across * along; ++fractal) {
      const uint64_t group = depthFirst ? fractal / along : fractal % across;
      const uint64_t step = depthFirst ? fractal % along : fractal / across;
      const uint64_t origin = ((group * lineStride) + (step * depthStride)) * kFractalBytes;
      const uint64_t bytes = std::min<uint64_t>(kBlockBytes, depthBytes - (step * kBlockBytes));
      const uint64_t rows = std::min(kFractalRows, lines - (group * kFractalRows));
      for (uint64_t row = 0; row < rows; ++row) runs.add(origin + (row * kBlockBytes), bytes);
    }
    return runs.footprint();
  }
};

Operand leftOperand(ElementType type, const CubeProduct& product) {
  const uint64_t padded = product.depthInSixteens ? alignUp(product.k, kFractalRows) : product.k;
  return {type, product.m, product.k, divideUp(padded, fractalColumns(type)), 1};
}

Operand rightOperand(ElementType type, uint64_t n, uint64_t depth) {
  return {type, n, depth, 1, divideUp(n, kFractalRows)};
}

/// A line of an operand goes into one row or one column of the sums, and so does a bias.
class ProductReach final : public Reach {
 public:
  /// `m` and `n` are those of the sums that are written.
  ProductReach(const Operand& a, uint64_t m, uint64_t n, uint64_t sumBytes)
      : leftLineStride_(a.lineStride), m_(m), n_(n), sumBytes_(sumBytes) {}

  std::vector<Run> of(const Access& source, std::span<const Run> parts) const override {
    const bool areRows = source.space == Space::L0A;
    const uint64_t step = source.space == Space::BiasTable ? kSumBytes : kBlockBytes;
    std::vector<bool> lines(areRows ? m_ : n_);
    for (const auto& [offset, bytes] : parts) {
      for (uint64_t at = alignDown(offset, step); at < offset + bytes; at += step) {
        lines[lineAt(source.space, at)] = true;
      }
    }
    std::vector<Run> sums;
    for (uint64_t index = 0; index < m_ * n_; ++index) {
      const uint64_t row = index / kFractalRows % m_;
      const uint64_t column = (index / kFractalRows / m_ * kFractalRows) + (index % kFractalRows);
      if (!lines[areRows ? row : column]) continue;
      if (sums.empty() || sums.back().offset + sums.back().bytes != index * sumBytes_) {
        sums.push_back({index * sumBytes_, 0});
      }
      sums.back().bytes += sumBytes_;
    }
    return sums;
  }

 private:
  uint64_t lineAt(Space space, uint64_t offset) const {
    if (space == Space::BiasTable) return offset / kSumBytes;
    if (space == Space::L0A && m_ == 1) return 0;
    const uint64_t fractal = offset / kFractalBytes;
    const uint64_t group =
        space == Space::L0A ? fractal / leftLineStride_ : fractal % (n_ / kFractalRows);
    return (group * kFractalRows) + (offset % kFractalBytes / kBlockBytes);
  }

  uint64_t leftLineStride_;
  uint64_t m_;
  uint64_t n_;
  uint64_t sumBytes_;
};

/// Whether there is anything to do.
bool requireShape(const Call& call, const CubeProduct& product) {
  call.requireRange("m", product.m, 0, kMostSize);
  call.requireRange("n", product.n, 0, kMostSize);
  call.requireRange("k", product.k, 0, kMostSize);
  return product.m != 0 && product.n != 0 && product.k != 0;
}

Access readOperand(const Call& call, TypedAddress tensor, Space space, const Footprint& footprint) {
  const char* name = space == Space::L0A ? "fm" : "filter";
  call.requireSpace(tensor.address, name, space);
  return call.local(withRoomForPadding(tensor.address), roleOf(name, AccessKind::Read, tensor.type),
                    footprint);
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

/// Like a device, this works on whole fractals of sums. Only a single row stays a single row.
void run(const Call& call, TypedAddress target, const Access& left, const InputMatrix& a,
         const Access& right, const InputMatrix& b, const CubeProduct& product) {
  const uint64_t paddedRows = alignUp(product.m, kFractalRows);
  const auto m = static_cast<uint32_t>(product.m == 1 ? 1 : paddedRows);
  const auto n = static_cast<uint32_t>(alignUp(product.n, kFractalRows));
  const SumStart start = startOf(call, product);
  const uint64_t rowBytes = kFractalRows * bitsOf(target.type) / 8;
  Role role = roleOf("dst", start == SumStart::Target ? AccessKind::Update : AccessKind::Write,
                     target.type);
  role.alignment = static_cast<uint16_t>(kFractalRows * rowBytes);
  call.requireSpace(target.address, "dst", Space::L0C);
  const Footprint written =
      Footprint::rows(m * rowBytes, paddedRows * rowBytes, m * rowBytes * n / kFractalRows);
  Access accesses[] = {
      call.local(withRoomForPadding(target.address), role, written), left, right, {}};
  if (start == SumStart::Bias) {
    const LocalAddress bias =
        product.bias == nullptr ? LocalAddress(Position::C2, 0, 0) : *product.bias;
    call.requireSpace(bias, "bias", Space::BiasTable);
    accesses[3] = call.local(bias, roleOf("bias", AccessKind::Read, target.type),
                             Footprint::contiguous(product.n * kSumBytes));
  }

  Core& core = call.core();
  UnitFlags::pass(call, Pipe::M, product.unitFlag, accesses[0]);
  const ProductReach reach(leftOperand(a.type, product), m, n, bitsOf(target.type) / 8);
  core.emit(Instruction{.operation = call.operation(),
                        .pipe = Pipe::M,
                        .flow = Flow::Mixed,
                        .site = call.site(),
                        .accesses = {accesses, start == SumStart::Bias ? 4U : 3U},
                        .multiplyAdds = paddedRows * n * alignUp(product.k, fractalColumns(a.type)),
                        .reach = &reach});
  if ((product.m / kFractalRows) * (product.n / kFractalRows) >= kSelfOrderingFractals) {
    core.emit(PipeDrained{Pipe::M}, call.site());
  }

  const OutputMatrix c{accesses[0].data, target.type, MatrixAxis::linear(kFractalRows),
                       MatrixAxis::blocked(kFractalRows, 1, paddedRows * kFractalRows)};
  const MatrixProduct whole{m,
                            n,
                            product.k,
                            a,
                            b,
                            c,
                            start == SumStart::Target,
                            accesses[3].data,
                            core.state<ProductModes>().rounding()};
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
  const Call call(calls::kMmad, at);
  if (!call.runsOn(Unit::Cube)) return;
  requireTypes(call, target.type, left.type, right.type);
  if (!requireShape(call, product)) return;
  const Operand a = leftOperand(left.type, product);
  const Operand b = rightOperand(right.type, product.n, product.k);
  // A single row is a plain vector, with no fractals.
  const bool isVector = product.m == 1;
  const Access rows = readOperand(
      call, left, Space::L0A,
      isVector ? Footprint::contiguous(divideUp(a.depth * bitsOf(a.type), 8)) : a.footprint(call));
  const Access columns = readOperand(call, right, Space::L0B, b.footprint(call));
  const InputMatrix vector{rows.data, a.type, MatrixAxis::linear(0), MatrixAxis::linear(1)};
  run(call, target, rows, isVector ? vector : a.linesAt(rows.data), columns,
      b.linesAt(columns.data).transposed(), product);
}

void multiplySparseFractals(const LocalAddress& target, const LocalAddress& left,
                            const LocalAddress& right, const CubeProduct& product, Site at) {
  const Call call(calls::kMmadWithSparse, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport();
  if (!requireShape(call, product)) return;
  const Operand a = leftOperand(ElementType::Int8, product);
  const Operand b = rightOperand(ElementType::Int8, product.n, 2 * divideUp(product.k, 4));
  const Access rows = readOperand(call, {left, ElementType::Int8}, Space::L0A, a.footprint(call));
  const Access columns =
      readOperand(call, {right, ElementType::Int8}, Space::L0B, b.footprint(call));
  run(call, {target, ElementType::Int32}, rows, a.linesAt(rows.data), columns,
      expandSparse(call, b, columns).transposed(), product);
}

void setHf32(bool enabled, Site at) {
  registersOf<ProductModes>(calls::kSetHF32Mode, at).hf32 = enabled;
}

void setHf32TiesToZero(bool toZero, Site at) {
  registersOf<ProductModes>(calls::kSetHF32TransMode, at).tiesToZero = toZero;
}

void setProductOrder(Site at) { Call(calls::kSetMMOrder, at).requireSupport(); }

}  // namespace foothill::isa
