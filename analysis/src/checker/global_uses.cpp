#include "checker/global_uses.h"

#include <algorithm>
#include <array>

namespace foothill::checker {
namespace {

using device::GlobalUse;

constexpr size_t kMostUses = 16384;
constexpr size_t kLeastUsesOfCore = 16;

GlobalUse::Kind kindOf(Use use) {
  if (isAtomic(use)) return GlobalUse::Kind::Atomic;
  return use == Use::Read ? GlobalUse::Kind::Read : GlobalUse::Kind::Write;
}

GlobalUse rowsOf(GlobalUse::Kind kind, uint64_t begin, uint64_t bytes, uint64_t stride,
                 uint64_t rows) {
  if (rows > 1 && stride > bytes) return {kind, begin, bytes, stride, rows};
  return {kind, begin, ((rows - 1) * stride) + bytes};
}

/// Calls `visit(use)` for uses that together are the sweep, for as long as it returns true.
template <class Visit>
void forEachUse(const Sweep& sweep, Visit&& visit) {
  const GlobalUse::Kind kind = kindOf(sweep.first.origin->use);
  const Region lowest = sweep.regionAt(sweep.descends() ? sweep.count - 1 : 0);
  const uint64_t distance = sweep.distance();
  const Shape* shape = lowest.shape;
  const uint64_t stride = shape == nullptr ? 0 : shape->stride();
  if (stride != 0 && (lowest.hull.size() - shape->rowBytes()) % stride == 0) {
    const uint64_t rows = ((lowest.hull.size() - shape->rowBytes()) / stride) + 1;
    // Tiles that lie side by side are one of wider rows.
    const uint64_t joined = distance <= shape->rowBytes() ? sweep.count : 1;
    const uint64_t bytes = ((joined - 1) * distance) + shape->rowBytes();
    for (uint64_t index = 0; index < sweep.count; index += joined) {
      if (!visit(rowsOf(kind, lowest.hull.begin + (index * distance), bytes, stride, rows))) return;
    }
    return;
  }
  bool wantsMore = true;
  lowest.forEachRange([&](Range run) {
    wantsMore = wantsMore && visit(rowsOf(kind, run.begin, run.size(), distance, sweep.count));
  });
}

/// Joins runs that meet, as the shares of neighbouring cores do.
void merge(device::GlobalUses& uses) {
  const auto key = [](const GlobalUse& use) {
    return std::tuple(use.kind, use.stride, use.rows, use.begin, use.bytes);
  };
  std::ranges::sort(uses, {}, key);
  size_t kept = 0;
  for (const GlobalUse& use : uses) {
    GlobalUse* last = kept == 0 ? nullptr : &uses[kept - 1];
    const bool meets = last != nullptr && last->kind == use.kind && last->stride == use.stride &&
                       last->rows == use.rows && use.begin <= last->begin + last->bytes;
    const uint64_t bytes = meets ? std::max(last->bytes, use.begin + use.bytes - last->begin) : 0;
    if (meets && (use.rows == 1 || bytes < use.stride)) {
      last->bytes = bytes;
    } else {
      uses[kept++] = use;
    }
  }
  uses.resize(kept);
}

}  // namespace

device::GlobalUses listGlobalUses(Traces traces) {
  const size_t share = std::max(kMostUses / traces.size(), kLeastUsesOfCore);
  device::GlobalUses uses;
  for (const auto& trace : traces) {
    if (trace == nullptr) continue;
    std::array<size_t, 3> counts{};  // by kind
    for (const Sweep& sweep : trace->sweeps) {
      const Origin& origin = *sweep.first.origin;
      // A scalar access that avoids the cache is there to meet the host or another kernel.
      if (origin.pipe == Pipe::S && !origin.cached) continue;
      size_t& count = counts[static_cast<size_t>(kindOf(origin.use))];
      if (count == share) continue;
      forEachUse(sweep, [&](const GlobalUse& use) {
        uses.push_back(use);
        return ++count < share;
      });
    }
  }
  merge(uses);
  return uses;
}

}  // namespace foothill::checker
