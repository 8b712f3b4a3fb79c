// Concat, Sort, Extract and TopK.
#include "foothill/ascendc/library/ranking.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "foothill/device/vector/sort_records.h"
#include "library/library_call.h"
#include "library/shape_checks.h"
#include "library/transform_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

/// The chip's records, with a place for an index in either kind.
struct IndexedFormat : RecordFormat {
  explicit IndexedFormat(ElementType type)
      : RecordFormat(recordOfChip(), type),
        isProposal(recordOfChip() == Record::Proposal),
        indexOffset(isProposal ? 0 : sizeof(uint32_t)),
        perRepeat(isProposal ? kProposalsPerRepeat : kScoresPerRepeat) {}

  bool isProposal;
  uint32_t indexOffset;
  uint64_t perRepeat;
};

/// Copies `count` fields of `bytes` bytes between two strided lists.
void copyFields(std::byte* target, uint64_t targetStride, const std::byte* source,
                uint64_t sourceStride, uint64_t bytes, uint64_t count) {
  for (uint64_t i = 0; i < count; ++i) {
    std::memcpy(target + (i * targetStride), source + (i * sourceStride), bytes);
  }
}

/// A device merges between `dst` and the scratch space, so by then the sources are free.
void mergeRepeats(const SortCall& request, const IndexedFormat& format, uint64_t count, Site at) {
  LibraryCall call(calls::kSort, at);
  const LibraryOperand dst = call.bind(*request.dst, {"dst", AccessKind::Update}, request.type,
                                       Footprint::contiguous(count * format.bytes));
  call.onlyMoves();
  call.run(Flow::Mixed, request.scratch, sortScratch(format.isProposal, count, format.scoreBytes));
  std::byte* const sorted = call.scratch(count * format.bytes).data();
  sortGroups(call, format, sorted, dst.access.data, 1, count);
  unpack(dst.access, sorted);
}

void requireTopKShape(const Call& call, const TopKCall& request) {
  if (!request.hasTiling) {
    call.fault(Kind::BadParameter, "got a blank 'tiling'; on the host, TopKTilingFunc fills it");
  }
  call.requireRange("outter", request.rows, 1, call.core().chip().capacity(Space::Ub));
  call.requireRange("inner", request.columns, kTopKColumnStep,
                    request.isSmall ? kTopKColumnStep : kMostTopKColumns);
  requireMultiple(call, "inner", request.columns, kTopKColumnStep);
  call.requireRange("n", request.validColumns, 1, request.columns);
  call.requireRange("k", request.k, 1, request.validColumns);
  if (request.isSmall && request.finished != nullptr) {
    call.fault(Kind::BadParameter, "takes no 'finishLocal' in the mode TOPK_NSMALL");
  }
}

/// Leaves the keys of the best `k` scores first, in order. A NaN is best in both directions.
void rankBest(const TopKCall& request, const std::byte* scores, std::span<uint64_t> keys) {
  const RecordFormat format(Record::Scored, request.type);
  const uint64_t zero = uint64_t{1} << (bitsOf(request.type) - 1);
  const uint64_t infinity = request.type == ElementType::Half ? 0x7C00 : 0x7F800000;
  for (uint64_t at = 0; at < keys.size(); ++at) {
    uint64_t rank = format.rankOf(scores + (at * format.scoreBytes));
    if (!request.takesLargest) rank = (2 * zero) - rank;
    const bool isNan = rank > zero + infinity || rank < zero - infinity;
    keys[at] = sortKey(isNan ? 2 * zero : rank, at);
  }
  const auto last = keys.begin() + request.k - 1;
  std::ranges::nth_element(keys, last, std::greater());
  std::sort(keys.begin(), last, std::greater());
}

}  // namespace

Record recordOfChip() {
  return Core::current().chip().family.sortsProposals ? Record::Proposal : Record::Scored;
}

uint32_t recordElements(ElementType type) {
  const RecordFormat format(recordOfChip(), type);
  return format.bytes / format.scoreBytes;
}

LocalAddress runConcat(ElementType type, const LocalAddress& src, const LocalAddress& spare,
                       int64_t repeats, Site at) {
  const Call call(calls::kConcat, at);
  if (!runsOnVector(call, type)) return src;
  if (recordOfChip() == Record::Scored) return src;
  moveProposalField(type, spare, src, repeats, kScoreField, true, at);
  return spare;
}

void runSort(const SortCall& request, Site at) {
  LibraryCall call(calls::kSort, at);
  const int64_t repeats = repeatsToRun(call, request.type, request.repeats);
  if (repeats == 0) return;
  const IndexedFormat format(request.type);
  const uint64_t count = repeats * format.perRepeat;
  const uint64_t bytes = count * format.bytes;
  const Run score{format.scoreOffset, format.scoreBytes};
  const LibraryOperand scores =
      call.bind(*request.scores, {"concat", AccessKind::Read}, request.type,
                Footprint::patterned({&score, 1}, format.isProposal ? format.bytes : score.bytes,
                                     count * score.bytes));
  const LibraryOperand indices = call.read(*request.indices, "index", ElementType::UInt32, count);
  const LibraryOperand dst = call.write(*request.dst, "dst", request.type, bytes / score.bytes);
  call.onlyMoves();
  call.run(Flow::Mixed);

  std::byte* const records = call.scratch(bytes).data();
  std::memset(records, 0, bytes);
  copyFields(records + score.offset, format.bytes, call.packed(scores.access), score.bytes,
             score.bytes, count);
  copyFields(records + format.indexOffset, format.bytes, indices.access.data, sizeof(uint32_t),
             sizeof(uint32_t), count);
  if (request.mergesRepeats && repeats > 1) {
    unpack(dst.access, records);
    mergeRepeats(request, format, count, at);
  } else {
    sortGroups(call, format, dst.access.data, records, repeats, format.perRepeat);
  }
}

void runExtract(ElementType type, const LocalAddress& scores, const LocalAddress& indices,
                const LocalAddress& records, int64_t repeats, Site at) {
  LibraryCall call(calls::kExtract, at);
  repeats = repeatsToRun(call, type, repeats);
  if (repeats == 0) return;
  const IndexedFormat format(type);
  const uint64_t count = repeats * format.perRepeat;
  const uint64_t bytes = count * format.bytes;
  const LibraryOperand src = call.read(records, "sorted", type, bytes / format.scoreBytes);
  const LibraryOperand dstScores = call.write(scores, "dstValue", type, count);
  const LibraryOperand dstIndices = call.write(indices, "dstIndex", ElementType::UInt32, count);
  call.onlyMoves();
  call.run(Flow::InOrder);
  // A destination may lie over the records.
  std::byte* const copy = call.scratch(bytes).data();
  pack(src.access, copy, 0, bytes);
  copyFields(dstScores.access.data, format.scoreBytes, copy + format.scoreOffset, format.bytes,
             format.scoreBytes, count);
  copyFields(dstIndices.access.data, sizeof(uint32_t), copy + format.indexOffset, format.bytes,
             sizeof(uint32_t), count);
}

void runTopK(const TopKCall& request, Site at) {
  LibraryCall call(calls::kTopK, at);
  const ElementType type = request.type;
  if (!runsOnVector(call, type)) return;
  requireTopKShape(call, request);
  const uint64_t rows = request.rows;
  const uint64_t columns = request.columns;
  const uint64_t k = request.k;
  // The 310P sorts the padding too.
  const bool inProposals = call.family().sortsProposals;
  const uint64_t ranked = inProposals ? columns : request.validColumns;
  const auto pitchOf = [&](ElementType of) {
    return request.isSmall ? k : alignUp(k, elementsPerBlock(of));
  };
  const auto bind = [&](const LocalAddress* tensor, Role role, ElementType of, uint64_t height) {
    return call.bind(*tensor, role, of,
                     role.kind == AccessKind::Read ? matrixFootprint(of, height, ranked, columns)
                                                   : matrixFootprint(of, height, k, pitchOf(of)));
  };
  constexpr ElementType kIndex = ElementType::Int32;
  const LibraryOperand src = bind(request.values, {"src", AccessKind::Read}, type, rows);
  const LibraryOperand dstValues =
      bind(request.dstValues, {"dstValue", AccessKind::Write}, type, rows);
  const LibraryOperand dstIndices =
      bind(request.dstIndices, {"dstIndex", AccessKind::Write}, kIndex, rows);
  call.checkApart(dstValues, src);
  call.checkApart(dstIndices, src);
  const int32_t* indices = nullptr;
  if (request.indices != nullptr) {
    const LibraryOperand given =
        bind(request.indices, {"srcIndex", AccessKind::Read}, kIndex, request.isSmall ? rows : 1);
    call.checkApart(dstIndices, given);
    indices = given.as<const int32_t>();
  }
  const uint8_t* finished = nullptr;
  if (request.finished != nullptr) {
    finished = call.read(*request.finished, "finish", ElementType::Bool, rows).as<const uint8_t>();
  }
  const uint32_t size = bitsOf(type) / 8;
  call.onlyMoves();
  call.run(Flow::Mixed, request.scratch,
           topKScratch(inProposals, request.isSmall, rows, columns, size));

  const std::span<uint64_t> keys = call.scratch<uint64_t>(ranked);
  for (uint64_t row = 0; row < rows; ++row) {
    const std::byte* scores = src.access.data + (row * columns * size);
    rankBest(request, scores, keys);
    std::byte* const bestScores = dstValues.access.data + (row * pitchOf(type) * size);
    int32_t* const bestIndices = dstIndices.as<int32_t>() + (row * pitchOf(kIndex));
    const uint64_t firstIndex = request.isSmall ? row * columns : 0;
    for (uint64_t i = 0; i < k; ++i) {
      const uint64_t position = positionOf(keys[i]);
      std::memmove(bestScores + (i * size), scores + (position * size), size);
      bestIndices[i] =
          indices != nullptr ? indices[firstIndex + position] : static_cast<int32_t>(position);
    }
    if (finished != nullptr && finished[row] != 0)
      std::fill_n(bestIndices, k, request.validColumns);
  }
}

}  // namespace foothill::isa
