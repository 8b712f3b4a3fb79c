// Broadcast, Pad and UnPad.
#include <algorithm>
#include <cstring>

#include "foothill/ascendc/library/reshape.h"
#include "library/library_call.h"
#include "library/shape_checks.h"
#include "library/transform_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

// The reference lists fewer types, but public operators broadcast any type of these sizes.

template <class Word>
void repeatWords(std::byte* target, const void* source, uint64_t count, uint64_t times) {
  for (uint64_t index = 0; index < count; ++index) {
    Word word;
    std::memcpy(&word, static_cast<const Word*>(source) + index, sizeof(Word));
    std::fill_n(reinterpret_cast<Word*>(target) + (index * times), times, word);
  }
}

/// Writes each of `count` elements `times` times in a row.
void repeatEach(ElementType type, std::byte* target, const void* source, uint64_t count,
                uint64_t times) {
  switch (bitsOf(type)) {
    case 8: return repeatWords<uint8_t>(target, source, count, times);
    case 16: return repeatWords<uint16_t>(target, source, count, times);
    case 32: return repeatWords<uint32_t>(target, source, count, times);
    default: return repeatWords<uint64_t>(target, source, count, times);
  }
}

struct Extents {
  Extents(const uint32_t* shape, int32_t rank)
      : rows(shape[0]), columns(rank == 2 ? shape[1] : 1) {}

  uint64_t count() const { return rows * columns; }

  uint64_t rows;
  uint64_t columns;
};

void requireStretchable(const Call& call, const BroadcastCall& request, Extents from, Extents to) {
  if (from.count() == 1 || (from.rows == to.rows && from.columns == to.columns)) return;
  const bool isColumn = request.axis == 1;
  if (isColumn ? from.columns != 1 || from.rows != to.rows
               : from.rows != 1 || from.columns != to.columns) {
    call.fault(Kind::BadParameter, "cannot stretch the shape [{}, {}] to [{}, {}] along axis {}",
               from.rows, from.columns, to.rows, to.columns, request.axis);
  }
  const uint32_t block = elementsPerBlock(request.tensors.type);
  if (!isColumn) {
    requireMultiple(call, "srcShape[1]", from.columns, block);
  } else if (call.family().broadcastNeedsAlignedRows) {
    requireMultiple(call, "srcShape[0]", from.rows, block);
  }
}

}  // namespace

void runBroadcast(const BroadcastCall& request, Site at) {
  LibraryCall call(calls::kBroadcast, at);
  const auto& [type, dstTensor, srcTensor, scratch] = request.tensors;
  if (!runsOnVector(call, type)) return;
  call.requireRange("dim", request.rank, 1, 2);
  call.requireRange("axis", request.axis, 0, 1);
  const Extents from(request.srcShape, request.rank);
  const Extents to(request.dstShape, request.rank);
  if (to.count() == 0) return;
  requireVolume(call, "dstShape", {to.rows, to.columns});
  requireStretchable(call, request, from, to);

  const LibraryOperand src = call.read(*srcTensor, "src", type, from.count());
  const LibraryOperand dst = call.write(*dstTensor, "dst", type, to.count());
  const uint64_t times = to.count() / from.count();
  if (times > 1) call.checkApart(dst, src);
  const bool repeatsRow = times == 1 || from.columns > 1;
  call.run(repeatsRow && times > 1 ? Flow::Mixed : Flow::InOrder, scratch,
           broadcastScratch(from.count(), to.count(), request.axis == 1));
  if (!repeatsRow) return repeatEach(type, dst.access.data, src.access.data, from.count(), times);
  const uint64_t bytes = src.access.footprint.bytes();
  for (uint64_t row = 0; row < times; ++row) {
    std::memmove(dst.access.data + (row * bytes), src.access.data, bytes);
  }
}

void runPad(const PadCall& request, Site at) {
  LibraryCall call(calls::kPad, at);
  const auto& [type, dstTensor, srcTensor, scratch] = request.tensors;
  if (!runsOnVector(call, type)) return;
  const uint64_t count = requireVolume(call, "tiling", {request.rows, request.columns});
  requireMultiple(call, "height * width", count, elementsPerBlock(type));
  // Rows that are aligned already keep their place, and the padding replaces their spare columns.
  const uint64_t pitch = alignUp(request.columns, elementsPerBlock(type));
  const bool isAligned = pitch == request.columns;
  const uint64_t kept =
      isAligned ? std::min(request.validColumns, request.columns) : request.columns;
  const auto room = static_cast<int64_t>(pitch - kept);
  call.requireRange("leftPad", request.left, 0, isAligned ? 0 : room);
  call.requireRange("rightPad", request.right, 0, room - request.left);
  const uint64_t width = isAligned ? pitch : request.left + kept + request.right;

  const LibraryOperand src = call.read(*srcTensor, "src", type, count);
  const LibraryOperand dst = call.bind(*dstTensor, {"dst", AccessKind::Write}, type,
                                       matrixFootprint(type, request.rows, width, pitch));
  const uint64_t size = bitsOf(type) / 8;
  call.onlyMoves();
  call.run(Flow::Mixed, scratch, padScratch(request.columns * size, request.rows));
  std::byte* const padded = call.scratch(dst.access.footprint.bytes()).data();
  for (uint64_t row = 0; row < request.rows; ++row) {
    std::byte* const start = padded + (row * width * size);
    repeatEach(type, start, &request.valueBits, 1, request.left);
    std::memcpy(start + (request.left * size), src.access.data + (row * request.columns * size),
                request.columns * size);
    repeatEach(type, start + ((request.left + kept) * size), &request.valueBits, 1, request.right);
  }
  unpack(dst.access, padded);
}

void runUnPad(const MovedTensors& tensors, uint32_t rows, uint32_t columns, uint32_t dropped,
              Site at) {
  LibraryCall call(calls::kUnPad, at);
  const ElementType type = tensors.type;
  if (!runsOnVector(call, type)) return;
  const uint64_t count = requireVolume(call, "tiling", {rows, columns});
  requireMultiple(call, "width", columns, elementsPerBlock(type));
  call.requireRange("rightPad", dropped, 1, elementsPerBlock(type) - 1);
  const LibraryOperand src = call.bind(*tensors.src, {"src", AccessKind::Read}, type,
                                       matrixFootprint(type, rows, columns - dropped, columns));
  const LibraryOperand dst = call.write(*tensors.dst, "dst", type, src.count());
  call.run(Flow::InOrder, tensors.scratch, stagingScratch(count * bitsOf(type) / 8));
  unpack(dst.access, call.packed(src.access));
}

}  // namespace foothill::isa
