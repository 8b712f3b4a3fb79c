#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "foothill/ascendc/library/sorting.h"
#include "library/ordering.h"
#include "library/shape_checks.h"
#include "library/transform_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

struct Method {
  bool byRadix;
  bool sorts;
};

void requireTopKShape(const Call& call, const TopKCall& request, bool byRadix) {
  if (!request.hasTiling && !byRadix) {
    call.fault(Kind::BadParameter, "got a blank 'tiling'; on the host, TopKTilingFunc fills it");
  }
  call.requireRange("outter", request.rows, 1, call.core().chip().capacity(Space::Ub));
  call.requireRange("inner", request.columns, kTopKColumnStep,
                    mostTopKColumns(request.isSmall, byRadix));
  requireMultiple(call, "inner", request.columns, kTopKColumnStep);
  call.requireRange("n", request.validColumns, 1, request.columns);
  call.requireRange("k", request.k, 1, request.validColumns);
  if ((request.isSmall || byRadix) && request.finished != nullptr) {
    call.fault(Kind::BadParameter, "takes no 'finishLocal' in the mode {}",
               byRadix ? "RADIX_SELECT" : "TOPK_NSMALL");
  }
}

/// An element's key and its position. The least is the best.
using Candidate = std::pair<uint64_t, uint64_t>;

/// Leaves the best `k` of a row first. A NaN is best in both directions.
void rankBest(const TopKCall& request, bool sorts, const LibraryOperand& src, uint64_t start,
              std::span<Candidate> row) {
  const Ordering ordering(request.type);
  for (uint64_t at = 0; at < row.size(); ++at) {
    const uint64_t bits = bitsAt(src, start + at);
    const uint64_t key = ordering.keyOf(bits);
    row[at] = {request.takesLargest ? ~key : ordering.isNan(bits) ? 0 : key, at};
  }
  const auto last = row.begin() + request.k - 1;
  std::ranges::nth_element(row, last);
  if (sorts) return std::sort(row.begin(), last);
  std::ranges::sort(row.begin(), last, {}, [&](const Candidate& each) {
    return std::pair(each.first == last->first, each.second);
  });
}

void takeBest(const TopKCall& request, Method method, Site at) {
  LibraryCall call(method.byRadix ? calls::kTopKByRadix : calls::kTopK, at);
  const ElementType type = request.type;
  if (!runsOnVector(call, type)) return;
  requireTopKShape(call, request, method.byRadix);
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
           method.byRadix ? elementSortScratch(columns)
                          : topKScratch(inProposals, request.isSmall, rows, columns, size));

  std::vector<Candidate> candidates(ranked);
  for (uint64_t row = 0; row < rows; ++row) {
    const std::byte* scores = src.access.data + (row * columns * size);
    rankBest(request, method.sorts, src, row * columns, candidates);
    std::byte* const bestScores = dstValues.access.data + (row * pitchOf(type) * size);
    int32_t* const bestIndices = dstIndices.as<int32_t>() + (row * pitchOf(kIndex));
    const uint64_t firstIndex = request.isSmall ? row * columns : 0;
    for (uint64_t i = 0; i < k; ++i) {
      const uint64_t position = candidates[i].second;
      std::memmove(bestScores + (i * size), scores + (position * size), size);
      bestIndices[i] =
          indices != nullptr ? indices[firstIndex + position] : static_cast<int32_t>(position);
    }
    if (finished != nullptr && finished[row] != 0)
      std::fill_n(bestIndices, k, request.validColumns);
  }
}

}  // namespace

void runTopK(const TopKCall& request, Site at) { takeBest(request, {false, true}, at); }

void runRadixTopK(const TopKCall& request, bool sorts, Site at) {
  takeBest(request, {true, sorts}, at);
}

}  // namespace foothill::isa
