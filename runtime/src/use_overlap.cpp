#include "use_overlap.h"

#include <algorithm>

namespace foothill::runtime {
namespace {

using device::GlobalUse;

/// The lowest byte of `use` from `address` on, which is below its end.
uintptr_t firstByteFrom(const GlobalUse& use, uintptr_t address) {
  if (address <= use.begin) return use.begin;
  const uint64_t column = use.rows == 1 ? 0 : (address - use.begin) % use.stride;
  return column < use.bytes ? address : address - column + use.stride;
}

std::optional<uintptr_t> firstCommonByte(const GlobalUse& one, const GlobalUse& other) {
  const uintptr_t begin = std::max(one.begin, other.begin);
  uintptr_t end = std::min(one.end(), other.end());
  // Columns of one matrix meet in the first row that they share, or never.
  if (one.rows > 1 && one.stride == other.stride) end = std::min(end, begin + one.stride);
  for (uintptr_t address = begin; address < end;) {
    const uintptr_t mine = firstByteFrom(one, address);
    if (mine >= end) break;
    address = firstByteFrom(other, mine);
    if (address == mine) return address;
  }
  return std::nullopt;
}

}  // namespace

std::optional<UseOverlap> findConflict(const device::GlobalUses& ones,
                                       const device::GlobalUses& others) {
  // Of each list, the uses that have begun and may not have ended.
  std::vector<const GlobalUse*> open[2];
  for (auto one = ones.begin(), other = others.begin();
       one != ones.end() || other != others.end();) {
    const bool isOne = other == others.end() || (one != ones.end() && one->begin <= other->begin);
    const GlobalUse& use = isOne ? *one++ : *other++;
    std::vector<const GlobalUse*>& opposite = open[isOne ? 1 : 0];
    std::erase_if(opposite, [&](const GlobalUse* each) { return each->end() <= use.begin; });
    for (const GlobalUse* each : opposite) {
      if (each->kind == use.kind && use.kind != GlobalUse::Kind::Write) continue;
      if (const std::optional<uintptr_t> address = firstCommonByte(use, *each)) {
        return isOne ? UseOverlap{&use, each, *address} : UseOverlap{each, &use, *address};
      }
    }
    open[isOne ? 0 : 1].push_back(&use);
  }
  return std::nullopt;
}

}  // namespace foothill::runtime
