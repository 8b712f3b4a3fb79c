// The records that the sorting instructions work on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "foothill/device/call.h"
#include "foothill/isa/sort.h"

namespace foothill::device {

inline constexpr uint64_t kScoresPerRepeat = 32;
inline constexpr uint64_t kProposalsPerRepeat = 16;
inline constexpr uint32_t kProposalFields = 8;
inline constexpr uint32_t kScoreField = 4;

struct RecordFormat {
  RecordFormat(isa::Record record, ElementType type)
      : scoreBytes(bitsOf(type) / 8),
        bytes(record == isa::Record::Scored ? sizeof(uint64_t) : kProposalFields * scoreBytes),
        scoreOffset(record == isa::Record::Scored ? 0 : kScoreField * scoreBytes) {}

  /// A positive integer that orders as the score does. A NaN lies beyond the infinity of its sign.
  uint64_t rankOf(const std::byte* record) const {
    uint32_t bits = 0;
    copyElement(&bits, record + scoreOffset, scoreBytes);
    const uint64_t sign = uint64_t{1} << ((8 * scoreBytes) - 1);
    return (bits & sign) != 0 ? (2 * sign) - bits : sign + bits;
  }

  /// Returns the end of the copy.
  std::byte* copy(std::byte* target, const std::byte* record) const {
    bytes == sizeof(uint64_t) ? std::memcpy(target, record, sizeof(uint64_t))
                              : std::memcpy(target, record, bytes);
    return target + bytes;
  }

  Role role(const char* name, AccessKind kind, uint16_t alignment = 0) const {
    return {name, kind, static_cast<uint16_t>(8 * bytes), alignment};
  }

  uint32_t scoreBytes;
  uint32_t bytes;
  uint32_t scoreOffset;
};

/// The greater key has the greater rank, or else the earlier position.
constexpr uint64_t sortKey(uint64_t rank, uint64_t position) {
  return (rank << 16) | (0xFFFF - position);
}
constexpr uint64_t positionOf(uint64_t key) { return ~key & 0xFFFF; }

/// Sorts each group of `size` records on its own. `target` must be apart from `source`.
void sortGroups(const Call& call, const RecordFormat& format, std::byte* target,
                const std::byte* source, uint64_t groups, uint64_t size);

}  // namespace foothill::device
