#include "matmul/layouts.h"

#include <algorithm>
#include <utility>

#include "matmul/input_scales.h"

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

StoredMatrix inputOf(const Call& call, const Object& object, const char* name,
                     const MatrixType& type, const Location& location, bool transposed, Shape share,
                     Shape whole) {
  whole = {wholeOr(whole.rows, share.rows), wholeOr(whole.columns, share.columns)};
  if (type.format == CubeFormat::COLUMN_MAJOR) transposed = !transposed;
  Storage storage = storageOf(type.element, transposed && type.format != CubeFormat::VECTOR,
                              type.format == CubeFormat::NZ ? fractalColumns(type.element) : 0,
                              isPartOfWhole(call, object, location, name) ? whole : share);
  const bool isNd = storage.piece == 0;
  if (isNd && bitsOf(type.element) == 4 && storage.stride % 2 != 0) {
    call.fault(Kind::BadParameter, "needs the rows of '{}' to have an even number of {}", name,
               nameOf(type.element));
  }
  if (isNd && call.family().matmulPadsRowsInUb && location.kind == Location::Kind::Local) {
    storage.stride = alignUp(storage.stride, fractalColumns(type.element));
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
  if (const std::string complaint = checkBiasType(call.family(), type.a.element, type.bias.element);
      !complaint.empty()) {
    call.fault(Kind::UnsupportedOnSoc, "{}", complaint);
  }
  return rowOf(call, "bias", object.bias, type.bias.element, object.tiling.singleCoreN);
}

StoredMatrix sparseIndexOf(const Call& call, const Object& object) {
  call.requireForm(forms::kMatmulSparse, "for a sparse 'b'");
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
  if (type.policy == Policy::WithScales) {
    operands.scalesOfA = scalesOf(call, object, Input::A);
    operands.scalesOfB = scalesOf(call, object, Input::B);
  }
  if (sumTypeOf(type.a.element) != sumTypeOf(type.b.element)) {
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
  Storage storage = storageOf(type.element, type.format == CubeFormat::COLUMN_MAJOR, piece, whole);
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
  if (scalesOfA) inner.scalesOfA = scalesOfA->part(block.rows, pairsOver(block.depth));
  if (scalesOfB) inner.scalesOfB = scalesOfB->part(block.columns, pairsOver(block.depth));
  return inner;
}

Operands operandsOf(const Call& call, const Object& object) {
  return operandsIn(call, object, false);
}

Operands denseOperandsOf(const Call& call, const Object& object) {
  return operandsIn(call, object, true);
}

StoredMatrix resultOf(const Call& call, const Object& object, const Location& target) {
  if (target.kind == Location::Kind::Local) {
    return denseResultOf(call, object, target, wholeOf(object));
  }
  const TCubeTiling& tiling = object.tiling;
  const Shape share{tiling.singleCoreM, tiling.singleCoreN};
  const Shape whole{wholeOr(tiling.M, share.rows),
                    wholeOr(object.widthOfC, wholeOr(tiling.N, share.columns))};
  const CubeFormat format = object.type->c.format;
  const bool isByRows = format != CubeFormat::NZ && format != CubeFormat::COLUMN_MAJOR;
  if (share.rows > 1 && share.columns > whole.columns && isByRows) {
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

bool isPartOfWhole(const Call& call, const Object& object, const Location& location,
                   const char* name) {
  if (location.kind != Location::Kind::Local) return true;
  return call.family().matmulReadsPartsOfL1 && object.type->config.doMultiDataLoad &&
         call.spaceOf(location.local, name) == Space::L1;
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
    if (object.type->policy == Policy::UpperTriangle && row > column) continue;
    if (object.type->policy == Policy::LowerTriangle && row < column) continue;
    return Block{rangeOf(row, tiling.baseM, tiling.singleCoreM),
                 rangeOf(column, tiling.baseN, tiling.singleCoreN),
                 partial ? rangeOf(step, tiling.baseK, tiling.singleCoreK) : wholeOf(object).depth};
  }
  return std::nullopt;
}

}  // namespace foothill::matmul
