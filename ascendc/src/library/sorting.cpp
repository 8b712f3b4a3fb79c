#include "foothill/ascendc/library/sorting.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "foothill/device/vector/sort_records.h"
#include "library/ordering.h"
#include "library/shape_checks.h"
#include "library/transform_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

/// For each place in the result, the position in the source.
std::vector<uint32_t> orderOf(const LibraryOperand& src, bool descends) {
  const Ordering ordering(src.type);
  std::vector<std::pair<uint64_t, uint32_t>> keyed(src.count());
  for (uint32_t at = 0; at < keyed.size(); ++at) {
    const uint64_t key = ordering.keyOf(bitsAt(src, at));
    keyed[at] = {descends ? ~key : key, at};
  }
  std::ranges::sort(keyed);
  std::vector<uint32_t> positions(keyed.size());
  std::ranges::transform(keyed, positions.begin(), [](const auto& each) { return each.second; });
  return positions;
}

/// Without a source, the positions themselves are the elements.
void gather(const Call& call, const LibraryOperand& dst, const std::optional<LibraryOperand>& src,
            std::span<const uint32_t> positions) {
  const size_t size = bitsOf(dst.type) / 8;
  std::byte* const elements = call.scratch(positions.size() * size).data();
  for (size_t at = 0; at < positions.size(); ++at) {
    const uint64_t bits = src ? bitsAt(*src, positions[at]) : positions[at];
    std::memcpy(elements + (at * size), &bits, size);
  }
  unpack(dst.access, elements);
}

}  // namespace

void runElementSort(const ElementSortCall& request, Site at) {
  LibraryCall call(request.byMerging ? calls::kSortByMerging : calls::kSortByRadix, at);
  if (!runsOnVector(call, request.type)) return;
  const TypeSet indexTypes = request.byMerging ? kUInt32 : kInteger32 | kInteger64;
  if (!indexTypes.has(request.indexType)) {
    call.fault(Kind::BadParameter, "takes indices of {}, not of {}", namesOf(indexTypes),
               nameOf(request.indexType));
  }
  const uint64_t count = request.count;
  if (count == 0) return;
  const LibraryOperand src = call.read(*request.src, "src", request.type, count);
  const LibraryOperand dst = call.write(*request.dst, "dst", request.type, count);
  call.checkApart(dst, src);
  // To merge, a device sorts records of a score and an index in `dst`, and then packs the scores.
  const uint64_t used = dst.access.footprint.bytes();
  const Run rest{used, sortScratch(false, count, 0).least - used};
  if (request.byMerging) {
    requireMultiple(call, "calCount", count, kScoresPerRepeat);
    call.bind(*request.dst, {"dst", AccessKind::Clobber}, request.type,
              Footprint::patterned({&rest, 1}, used + rest.bytes, rest.bytes));
  }
  std::optional<LibraryOperand> dstIndices, srcIndices;
  if (request.dstIndices != nullptr) {
    dstIndices = call.write(*request.dstIndices, "dstIndex", request.indexType, count);
    call.checkApart(*dstIndices, src);
  }
  if (dstIndices && request.srcIndices != nullptr) {
    srcIndices = call.read(*request.srcIndices, "srcIndex", request.indexType, count);
    call.checkApart(*dstIndices, *srcIndices);
  }
  call.onlyMoves();
  call.run(Flow::Mixed, request.scratch, elementSortScratch(count));

  const std::vector<uint32_t> positions = orderOf(src, request.descends);
  gather(call, dst, src, positions);
  if (dstIndices) gather(call, *dstIndices, srcIndices, positions);
  if (request.reusesSource) call.overwriteSource(src);
}

}  // namespace foothill::isa
