// Concat, Sort and Extract.
#include "foothill/ascendc/library/ranking.h"

#include <cstring>

#include "foothill/device/vector/sort_records.h"
#include "library/library_call.h"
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
    copyElement(target + (i * targetStride), source + (i * sourceStride), bytes);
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

}  // namespace foothill::isa
