#include "matmul/layouts.h"

#include <algorithm>
#include <utility>

namespace foothill::matmul {
namespace {

using namespace device;

/// A byte of the index places four of the elements that a sparse matrix keeps.
constexpr uint32_t kDepthPerIndexByte = 8;
constexpr uint32_t kIndexPiece = 8;
constexpr int64_t kMostRowStride = 65535;

struct Shape {
  int32_t rows;
  int32_t columns;
};

void requireSet(const Call& call, const Location& location, const char* setter) {
  if (!location.isSet()) call.fault(Kind::BadParameter, "is called before {}", setter);
}

/// A constant tiling need not know the whole shape.
int32_t wholeOr(int32_t whole, int32_t share) { return whole > 0 ? whole : share; }

Storage storageOf(ElementType type, bool transposed, uint32_t piece, Shape whole) {
  if (transposed) std::swap(whole.rows, whole.columns);
  const uint64_t stride = piece == 0 ? whole.columns : alignUp(whole.rows, kFractalRows) * piece;
  return {type, transposed, piece, stride};
}

void requireWholePieces(const Call& call, const Storage& storage, const char* name,
                        const char* field, int32_t base, int32_t length) {
  if (storage.piece == 0 || base % storage.piece == 0 || length <= base) return;
  call.fault(Kind::BadParameter, "needs {} = {} to be a multiple of {}, since '{}' is NZ", field,
             base, storage.piece, name);
}

/// A matrix on the chip has just the core's share, and one in GM is part of a whole.
StoredMatrix inputOf(const Call& call, const Object& object, const char* name,
                     const MatrixType& type, const Location& location, bool transposed, Shape share,
                     Shape whole) {
  whole = {wholeOr(whole.rows, share.rows), wholeOr(whole.columns, share.columns)};
  const Storage storage =
      storageOf(type.element, transposed && type.format != CubeFormat::VECTOR,
                type.format == CubeFormat::NZ ? fractalColumns(type.element) : 0,
                location.kind == Location::Kind::Local ? share : whole);
  const bool isNd = storage.piece == 0;
  if (isNd && type.element == ElementType::Int4 && storage.stride % 2 != 0) {
    call.fault(Kind::BadParameter, "needs the rows of '{}' to have an even number of int4b_t",
               name);
  }
  const int32_t lines = storage.transposed ? share.columns : share.rows;
  if (isNd && storage.stride > kMostRowStride && lines > 1 && call.family().matmulLimitsRowStride &&
      !object.type->config.intrinsicsCheck) {
    call.report(Kind::BadParameter, "needs intrinsicsCheck, since the rows of '{}' are {} apart",
                name, storage.stride);
  }
  return {call,
          name,
          location,
          storage,
          static_cast<uint32_t>(share.rows),
          static_cast<uint32_t>(share.columns)};
}

StoredMatrix rowOf(const Call& call, const char* name, const Location& location, ElementType type,
                   uint32_t columns) {
  return {call, name, location, {type, false, 0, columns}, 1, columns};
}

std::optional<StoredMatrix> biasOf(const Call& call, const Object& object) {
  const Description& type = *object.type;
  if (object.tiling.isBias == 0 || !type.config.enableSetBias) {
    call.report(Kind::BadParameter, "has a bias, but {}",
                type.config.enableSetBias ? "the tiling has isBias = 0" : "enableSetBias is off");
    return std::nullopt;
  }
  if (const std::string complaint = checkBiasType(type.a.element, type.bias.element);
      !complaint.empty()) {
    call.fault(Kind::UnsupportedOnSoc, "{}", complaint);
  }
  return rowOf(call, "bias", object.bias, type.bias.element, object.tiling.singleCoreN);
}

StoredMatrix sparseIndexOf(const Call& call, const Object& object) {
  requireSet(call, object.sparseIndex, "SetSparseIndex");
  const TCubeTiling& tiling = object.tiling;
  if (tiling.singleCoreK % kDepthPerIndexByte != 0 || !object.transposeB ||
      object.type->b.element != ElementType::Int8 || object.type->config.isPartialOutput) {
    call.fault(Kind::BadParameter,
               "needs a sparse 'b' to be int8_t, transposed and summed over all of K at once, and "
               "singleCoreK to be a multiple of 8");
  }
  const Shape whole{0, wholeOr(tiling.N, tiling.singleCoreN)};
  return {call,
          "index",
          object.sparseIndex,
          storageOf(ElementType::UInt8, true, kIndexPiece, whole),
          tiling.singleCoreK / kDepthPerIndexByte,
          static_cast<uint32_t>(tiling.singleCoreN)};
}

/// `dense` says that the matrix is all of its storage.
Operands operandsIn(const Call& call, const Object& object, bool dense) {
  const Description& type = *object.type;
  const TCubeTiling& tiling = object.tiling;
  requireSet(call, object.a, "SetTensorA");
  requireSet(call, object.b, "SetTensorB");
  const int32_t m = tiling.singleCoreM;
  const int32_t n = tiling.singleCoreN;
  const int32_t k = tiling.singleCoreK;
  call.requireRange("singleCoreM", m, 0, INT32_MAX);
  call.requireRange("singleCoreN", n, 0, INT32_MAX);
  call.requireRange("singleCoreK", k, 0, INT32_MAX);

  const int32_t thinning = type.b.sparse ? 2 : 1;
  Operands operands{
      inputOf(call, object, "a", type.a, object.a, object.transposeA, {m, k},
              dense ? Shape{} : Shape{tiling.M, tiling.Ka}),
      inputOf(call, object, "b", type.b, object.b, object.transposeB, {k / thinning, n},
              dense ? Shape{} : Shape{tiling.Kb / thinning, tiling.N})};
  const bool ta = object.transposeA;
  const bool tb = object.transposeB;
  requireWholePieces(call, operands.a.storage(), "a", ta ? "baseM" : "baseK",
                     ta ? tiling.baseM : tiling.baseK, ta ? m : k);
  requireWholePieces(call, operands.b.storage(), "b", tb ? "baseK" : "baseN",
                     tb ? tiling.baseK : tiling.baseN, tb ? k : n);

  if (object.bias.isSet()) operands.bias = biasOf(call, object);
  if (type.b.sparse) operands.sparseIndex = sparseIndexOf(call, object);
  if (type.a.element != type.b.element) {
    requireSet(call, object.antiQuantScale, "SetAntiQuantScalar or SetAntiQuantVector");
    operands.antiQuantScale = rowOf(call, "scale", object.antiQuantScale, type.a.element, n);
    if (type.config.hasAntiQuantOffset) {
      operands.antiQuantOffset = rowOf(call, "offset", object.antiQuantOffset, type.a.element, n);
    }
  }
  return operands;
}

StoredMatrix outputOf(const Call& call, const Object& object, const Location& target, Shape share,
                      Shape whole) {
  const MatrixType& type = object.type->c;
  const uint32_t perBlock = fractalColumns(type.element);
  uint32_t piece = 0;
  if (type.format == CubeFormat::NZ) {
    piece = object.type->config.isEnableChannelSplit ? perBlock : std::max(perBlock, kFractalRows);
  }
  Storage storage = storageOf(type.element, false, piece, whole);
  if (type.format == CubeFormat::ND_ALIGN) {
    storage.stride = alignUp(storage.stride, perBlock);
    storage.padding = alignUp(share.columns, perBlock) - share.columns;
  }
  requireWholePieces(call, storage, "dst", "baseN", object.tiling.baseN, share.columns);
  return {call,
          "dst",
          target,
          storage,
          static_cast<uint32_t>(share.rows),
          static_cast<uint32_t>(share.columns)};
}

Range rangeOf(uint32_t index, int32_t base, int32_t length) {
  const uint32_t first = index * base;
  return {first, std::min<uint32_t>(base, length - first)};
}

Batches completed(const Call& call, const Object& object, Batches batches) {
  const TCubeTiling& tiling = object.tiling;
  if (batches.a == 0 && batches.b == 0 && object.type->a.layout == LayoutMode::NORMAL) {
    batches.a = tiling.ALayoutInfoB;
    batches.b = tiling.BLayoutInfoB;
  } else if (batches.a == 0 && batches.b == 0) {
    const int32_t groups = std::max({tiling.ALayoutInfoG, tiling.BLayoutInfoG, 1});
    batches.a = divideUp(int64_t{tiling.BatchNum} * tiling.ALayoutInfoG, groups);
    batches.b = divideUp(int64_t{tiling.BatchNum} * tiling.BLayoutInfoG, groups);
  }
  call.requireRange("batchA", batches.a, 1, UINT16_MAX);
  call.requireRange("batchB", batches.b, 1, UINT16_MAX);
  if (std::max(batches.a, batches.b) % std::min(batches.a, batches.b) != 0) {
    call.fault(Kind::BadParameter, "needs batchA = {} and batchB = {} to divide one another",
               batches.a, batches.b);
  }
  if (batches.partialSum) call.fault(Kind::BadParameter, "does not implement enPartialSum");
  return batches;
}

}  // namespace

Operands Operands::part(const Block& block) const {
  const auto thinned = [&](uint32_t by) {
    return Range{block.depth.first / by, block.depth.count / by};
  };
  Operands inner{a.part(block.rows, block.depth),
                 b.part(thinned(sparseIndex ? 2 : 1), block.columns)};
  const Range row{0, 1};
  if (bias && block.depth.first == 0) inner.bias = bias->part(row, block.columns);
  if (sparseIndex)
    inner.sparseIndex = sparseIndex->part(thinned(kDepthPerIndexByte), block.columns);
  if (antiQuantOffset) inner.antiQuantOffset = antiQuantOffset->part(row, block.columns);
  if (antiQuantScale) inner.antiQuantScale = antiQuantScale->part(row, block.columns);
  return inner;
}

Operands operandsOf(const Call& call, const Object& object) {
  return operandsIn(call, object, false);
}

StoredMatrix resultOf(const Call& call, const Object& object, const Location& target) {
  if (target.kind == Location::Kind::Local) {
    return denseResultOf(call, object, target, wholeOf(object));
  }
  const TCubeTiling& tiling = object.tiling;
  const Shape share{tiling.singleCoreM, tiling.singleCoreN};
  const Shape whole{wholeOr(tiling.M, share.rows),
                    wholeOr(object.widthOfC, wholeOr(tiling.N, share.columns))};
  if (share.rows > 1 && share.columns > whole.columns && object.type->c.format != CubeFormat::NZ) {
    call.report(Kind::BadParameter, "got singleCoreN = {}, but the rows of C are only N = {} apart",
                share.columns, whole.columns);
  }
  return outputOf(call, object, target, share, whole);
}

StoredMatrix denseResultOf(const Call& call, const Object& object, const Location& target,
                           const Block& block) {
  const Shape shape{static_cast<int32_t>(block.rows.count),
                    static_cast<int32_t>(block.columns.count)};
  return outputOf(call, object, target, shape, shape);
}

StoredMatrix sumsInL0c(const Call& call, const Object& object, const Location& l0c,
                       const Block& block) {
  call.requireSpace(l0c.local, "dst", Space::L0C);
  const auto rows = static_cast<uint32_t>(alignUp(block.rows.count, kFractalRows));
  const Storage storage{sumTypeOf(object.type->a.element), false, kFractalRows,
                        uint64_t{rows} * kFractalRows};
  return {call, "dst", l0c, storage, rows, block.columns.count};
}

Block wholeOf(const Object& object) {
  const auto all = [](int32_t length) { return Range{0, static_cast<uint32_t>(length)}; };
  const TCubeTiling& tiling = object.tiling;
  return {all(tiling.singleCoreM), all(tiling.singleCoreN), all(tiling.singleCoreK)};
}

std::optional<Block> takeBlock(const Object& object, uint32_t& next) {
  const TCubeTiling& tiling = object.tiling;
  const bool partial = object.type->config.isPartialOutput;
  const uint64_t down = divideUp(tiling.singleCoreM, tiling.baseM);
  const uint64_t across = divideUp(tiling.singleCoreN, tiling.baseN);
  const uint64_t deep = partial ? divideUp(tiling.singleCoreK, tiling.baseK) : 1;
  while (next < down * across * deep) {
    const uint32_t step = next % deep;
    const uint32_t place = next++ / deep;
    const uint32_t row = tiling.iterateOrder == 0 ? place % down : place / across;
    const uint32_t column = tiling.iterateOrder == 0 ? place / down : place % across;
    if (object.type->triangle == Triangle::Upper && row > column) continue;
    if (object.type->triangle == Triangle::Lower && row < column) continue;
    return Block{rangeOf(row, tiling.baseM, tiling.singleCoreM),
                 rangeOf(column, tiling.baseN, tiling.singleCoreN),
                 partial ? rangeOf(step, tiling.baseK, tiling.singleCoreK) : wholeOf(object).depth};
  }
  return std::nullopt;
}

BatchLayout::Series BatchLayout::seriesOf(const Call& call, const char* name,
                                          const Location& location, const StoredMatrix& dense,
                                          LayoutMode layout, Axes axes, uint32_t stride) {
  if (layout != LayoutMode::BSNGD && layout != LayoutMode::SBNGD) {
    return {dense, 0, 1, stride != 0 ? stride : dense.elementsSpanned()};
  }
  if (std::min({axes.b, axes.s, axes.n, axes.g, axes.d}) <= 0 || dense.storage().piece != 0) {
    call.fault(Kind::BadParameter, "needs '{}' to be ND, and its LayoutInfo fields to be set",
               name);
  }
  const uint64_t groupSize = axes.n * axes.g * (layout == LayoutMode::SBNGD ? axes.b : 1);
  Storage storage = dense.storage();
  storage.stride = groupSize * axes.d;
  return {{call, name, location, storage, dense.rows(), dense.columns()},
          stride != 0 ? stride : static_cast<uint64_t>(axes.d),
          groupSize,
          storage.stride * axes.s};
}

BatchLayout::BatchLayout(const Call& call, const Object& object, const Batches& batches,
                         const Output& output)
    : operands_(operandsIn(call, object, true)),
      batches_(completed(call, object, batches)),
      products_(std::max(batches_.a, batches_.b)),
      biasStride_(object.type->config.isBiasBatch ? object.tiling.singleCoreN : 0),
      a_(seriesOf(
          call, "a", object.a, operands_.a, object.type->a.layout,
          {object.tiling.ALayoutInfoB, object.tiling.ALayoutInfoS, object.tiling.ALayoutInfoN,
           object.tiling.ALayoutInfoG, object.tiling.ALayoutInfoD},
          batches.strideA)),
      b_(seriesOf(
          call, "b", object.b, operands_.b, object.type->b.layout,
          {object.tiling.BLayoutInfoB, object.tiling.BLayoutInfoS, object.tiling.BLayoutInfoN,
           object.tiling.BLayoutInfoG, object.tiling.BLayoutInfoD},
          batches.strideB)),
      c_(seriesOf(
          call, "dst", output.target, denseResultOf(call, object, output.target, wholeOf(object)),
          output.sequential ? LayoutMode::NORMAL : object.type->c.layout,
          {object.tiling.CLayoutInfoB, object.tiling.CLayoutInfoS1, object.tiling.CLayoutInfoN,
           object.tiling.CLayoutInfoG, object.tiling.CLayoutInfoS2},
          0)) {
  const TCubeTiling& tiling = object.tiling;
  if (tiling.CLayoutInfoG != 1) return;
  const uint32_t groups = std::max({tiling.ALayoutInfoG, tiling.BLayoutInfoG, 1});
  productsPerResult_ = std::min(groups, products_);
}

Operands BatchLayout::operands(uint32_t product) const {
  Operands one = operands_;
  one.a = a_.at(product / (products_ / batches_.a));
  one.b = b_.at(product / (products_ / batches_.b));
  if (one.bias && product % productsPerResult_ == 0) {
    one.bias = one.bias->advanced(uint64_t{product} / productsPerResult_ * biasStride_);
  } else {
    one.bias.reset();
  }
  return one;
}

StoredMatrix BatchLayout::result(uint32_t number) const { return c_.at(number); }

}  // namespace foothill::matmul
