#include "foothill/device/vector/sort_records.h"

#include <algorithm>
#include <functional>

#include "simd/lane_moves.h"

namespace foothill::device {
namespace {

void sortFew(const RecordFormat format, std::byte* target, const std::byte* source, size_t size) {
  simd::FewRanks ranks{};
  for (size_t at = 0; at < size; ++at) {
    ranks[at] = static_cast<int32_t>(format.rankOf(source + (at * format.bytes)) + INT32_MIN);
  }
  const simd::FewRanks places = simd::placesInOrder(ranks, size);
  for (size_t at = 0; at < size; ++at) {
    format.copy(target + (size_t{format.bytes} * places[at]), source + (at * format.bytes));
  }
}

void sortMany(const RecordFormat format, std::byte* target, const std::byte* source,
              std::span<uint64_t> keys) {
  for (uint64_t at = 0; at < keys.size(); ++at) {
    keys[at] = sortKey(format.rankOf(source + (at * format.bytes)), at);
  }
  std::ranges::sort(keys, std::greater());
  for (const uint64_t key : keys) {
    target = format.copy(target, source + (positionOf(key) * format.bytes));
  }
}

}  // namespace

void sortGroups(const Call& call, const RecordFormat& format, std::byte* target,
                const std::byte* source, uint64_t groups, uint64_t size) {
  const std::span<uint64_t> keys = call.scratch<uint64_t>(size);
  for (uint64_t at = 0; at < groups * size * format.bytes; at += size * format.bytes) {
    if (size <= simd::FewRanks().size()) {
      sortFew(format, target + at, source + at, size);
    } else {
      sortMany(format, target + at, source + at, keys);
    }
  }
}

}  // namespace foothill::device
