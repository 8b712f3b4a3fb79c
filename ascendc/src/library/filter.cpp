// Select by a mask of whole elements, and DropOut. Their flow is mixed for the checker, because a
// mask often hides source elements that nothing wrote.
#include "foothill/ascendc/library/filter.h"

#include <algorithm>

#include "library/library_call.h"
#include "library/shape_checks.h"
#include "library/transform_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

constexpr TypeSet kMaskTypes = only(ElementType::Bool) | kInteger8 | kInteger16 | kInteger32;

struct Operands {
  LibraryOperand dst;
  LibraryOperand src;
  LibraryOperand mask;
};

Operands prepare(LibraryCall& call, const FilterCall& request, const Footprint& maskFootprint) {
  const uint64_t count = uint64_t{request.shape.firstAxis} * request.shape.srcLastAxis;
  const Operands operands{
      call.write(*request.dst, "dst", request.type, count),
      call.read(*request.src, "src", request.type, count),
      call.bind(*request.mask, {"mask", AccessKind::Read}, request.maskType, maskFootprint)};
  call.checkSameOrApart(operands.dst, operands.src);
  if (&call.operation() == &calls::kSelectWithBytesMask) call.onlyMoves();
  call.run(Flow::Mixed, request.scratch, stagingScratch(operands.src.access.footprint.bytes()));
  return operands;
}

void requireShape(const Call& call, const FilterShape& shape) {
  requireVolume(call, "info", {shape.firstAxis, shape.srcLastAxis});
  requireVolume(call, "info", {shape.firstAxis, shape.maskLastAxis});
}

template <class Word, class MaskWord>
void replace(const Operands& operands, const std::byte* packedMask, Replacement replacement) {
  const auto* mask = reinterpret_cast<const MaskWord*>(packedMask);
  const auto* source = operands.src.as<const Word>();
  auto* target = operands.dst.as<Word>();
  const auto scalar = static_cast<Word>(replacement.bits);
  const size_t count = operands.dst.count();
  for (size_t i = 0; i < count; ++i) {
    const Word element = source[i];
    target[i] = (mask[i] == 0) == replacement.whereMaskIsZero ? scalar : element;
  }
}

template <class Word>
void replaceByAnyMask(const Call& call, const Operands& operands, Replacement replacement) {
  const std::byte* mask = call.packed(operands.mask.access);
  switch (bitsOf(operands.mask.type)) {
    case 8: return replace<Word, uint8_t>(operands, mask, replacement);
    case 16: return replace<Word, uint16_t>(operands, mask, replacement);
    default: return replace<Word, uint32_t>(operands, mask, replacement);
  }
}

DropOutMode inferMode(const FilterShape& shape) {
  if (shape.maskLastAxis == shape.srcLastAxis) return DropOutMode::Bytes;
  if (shape.maskLastAxis > shape.srcLastAxis) return DropOutMode::PaddedBytes;
  return shape.maskLastAxis * 8 == shape.srcLastAxis ? DropOutMode::Bits : DropOutMode::PaddedBits;
}

}  // namespace

void runSelectByBytes(const FilterCall& request, Replacement replacement, bool mayChangeMask,
                      Site at) {
  LibraryCall call(calls::kSelectWithBytesMask, at);
  if (!runsOnVector(call, request.type)) return;
  if (!kMaskTypes.has(request.maskType)) {
    call.fault(Kind::BadParameter, "takes a mask of {}, not of {}", namesOf(kMaskTypes),
               nameOf(request.maskType));
  }
  requireShape(call, request.shape);
  const auto [rows, columns, maskColumns] = request.shape;
  requireMultiple(call, "srcLastAxis", columns, elementsPerBlock(request.type));
  requireMultiple(call, "maskLastAxis", maskColumns,
                  std::max(16U, elementsPerBlock(request.maskType)));
  call.requireRange("srcLastAxis", columns, 1, maskColumns);
  const Operands operands =
      prepare(call, request, matrixFootprint(request.maskType, rows, columns, maskColumns));
  if (request.type == ElementType::Half) {
    replaceByAnyMask<uint16_t>(call, operands, replacement);
  } else {
    replaceByAnyMask<uint32_t>(call, operands, replacement);
  }
  if (mayChangeMask && maskColumns != columns) call.overwriteSource(operands.mask);
}

void runDropOut(const FilterCall& request, DropOutMode mode, float keptShare, Site at) {
  LibraryCall call(calls::kDropOut, at);
  if (!runsOnVector(call, request.type)) return;
  call.requireRange("dropOutMode", static_cast<int64_t>(mode), 0,
                    static_cast<int64_t>(DropOutMode::PaddedBits));
  if (!(keptShare > 0 && keptShare <= 1)) {
    call.fault(Kind::BadParameter, "got keepProb = {}, which is not in (0, 1]", keptShare);
  }
  requireShape(call, request.shape);
  if (mode == DropOutMode::Inferred) mode = inferMode(request.shape);
  const bool isPadded = mode == DropOutMode::PaddedBytes || mode == DropOutMode::PaddedBits;
  const bool inBits = mode == DropOutMode::Bits || mode == DropOutMode::PaddedBits;
  // A mask without padding is one long row.
  const uint64_t rows = isPadded ? request.shape.firstAxis : 1;
  const uint64_t columns = request.shape.firstAxis / rows * request.shape.srcLastAxis;
  const uint64_t usedBytes = inBits ? divideUp(columns, 8) : columns;
  const uint64_t pitch = isPadded ? request.shape.maskLastAxis : usedBytes;
  call.requireRange("maskLastAxis", static_cast<int64_t>(pitch), static_cast<int64_t>(usedBytes),
                    UINT32_MAX);
  const Operands operands =
      prepare(call, request, matrixFootprint(ElementType::UInt8, rows, usedBytes, pitch));

  float factor = 1 / keptShare;
  if (request.type == ElementType::Half) factor = Half(factor);
  const std::span<float> values = call.load(operands.src);
  for (uint64_t row = 0; row < rows; ++row) {
    const uint8_t* mask = operands.mask.as<const uint8_t>() + (row * pitch);
    float* const line = &values[row * columns];
    for (uint64_t i = 0; i < columns; ++i) {
      const bool isKept = (inBits ? (mask[i / 8] >> (i % 8)) & 1 : mask[i]) != 0;
      line[i] = isKept ? line[i] * factor : 0;
    }
  }
  call.store(operands.dst, values);
  if (isPadded) call.overwriteSource(operands.mask);
}

}  // namespace foothill::isa
