// Sorting by descending score. Records of equal score keep their order.
#pragma once

#include <cstdint>

#include "foothill/isa/vector.h"

namespace foothill::isa {

enum class Record : uint8_t {
  Scored,    ///< eight bytes: a score, and an index in the upper four
  Proposal,  ///< eight elements, of which the fifth is the score
};

/// Each repeat pairs 32 scores with their indices, and sorts them.
void sortScores(ElementType type, const LocalAddress& dst, const LocalAddress& scores,
                const LocalAddress& indices, int64_t repeats, Site at);

/// Each repeat sorts 16 proposals.
void sortProposals(ElementType type, const LocalAddress& dst, const LocalAddress& src,
                   int64_t repeats, Site at);

/// Each repeat moves one field of 16 proposals: into them from plain elements, or out of them.
void moveProposalField(ElementType type, const LocalAddress& dst, const LocalAddress& src,
                       int64_t repeats, int64_t field, bool intoProposals, Site at);

inline constexpr uint32_t kMostMergedLists = 4;

struct MergeCall {
  Record record;
  ElementType type;
  const LocalAddress* dst;
  const LocalAddress* lists[kMostMergedLists];
  const uint16_t* lengths;
  uint16_t validLists;  ///< a bit for each
  bool stopsAtFirstEnd;
  int64_t repeats;
};

void mergeSorted(const MergeCall& request, Site at);

}  // namespace foothill::isa
