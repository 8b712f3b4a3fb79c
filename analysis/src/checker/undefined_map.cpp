#include "checker/undefined_map.h"

namespace foothill::checker {

template <class WordAt>
bool UndefinedMap::holdsAny(Range range, const Part& part, WordAt wordAt) const {
  if (!part.hasBits) return findBit(range, wordAt) != range.end;
  const auto inBoth = [=, own = bits_.words()](uint64_t index) {
    return wordAt(index) & own[index];
  };
  return findBit(range, inBoth) != range.end;
}

bool UndefinedMap::search(const Region& region) const {
  const auto first = parts_.firstIn(region.hull);
  if (!first) return false;
  if (region.shape == nullptr && !first->value.hasBits) return true;
  bool isFound = false;
  const auto searchIn = [&](Range range, auto wordAt) {
    parts_.forEach(range, [&](Range whole, const Part& part) {
      isFound = isFound || holdsAny(whole, part, wordAt);
    });
  };
  if (region.isFine()) {
    searchIn(region.hull, region.view());
  } else {
    region.forEachRange([&](Range range) {
      if (!isFound) searchIn(range, [](uint64_t /*index*/) { return kAllBits; });
    });
  }
  return isFound;
}

bool UndefinedMap::hasBitsIn(Range range) const {
  bool any = false;
  parts_.forEach(range, [&](Range /*whole*/, const Part& part) { any |= part.hasBits; });
  return any;
}

void UndefinedMap::define(const Region& region) {
  if (region.shape == nullptr) return define(region.hull);
  if (!parts_.firstIn(region.hull)) return;
  if (!region.isFine()) return region.forEachRange([&](Range range) { define(range); });
  bits_.reserve(region.hull.end);
  found_.clear();
  parts_.forEach(region.hull, [&](Range whole, const Part& part) {
    if (!part.hasBits) found_.push_back({whole, {part.cause, true}});
  });
  for (const auto& [whole, part] : found_) {
    bits_.add(whole);
    parts_.assign(whole, part);
  }
  bits_.remove(region.hull, region.view());
}

void UndefinedMap::undefine(Range range, ByteView bytes, Cause cause) {
  // A part has one cause, so bytes that lie between those of another go in run by run.
  bool interleaves = false;
  parts_.forEach(range, [&](Range whole, const Part& part) {
    interleaves = interleaves || (part.cause != cause && holdsAny(whole, part, [=](uint64_t index) {
                                    return ~bytes(index);
                                  }));
  });
  if (interleaves) return forEachRunOfBits(range, bytes, [&](Range run) { undefine(run, cause); });

  bits_.reserve(range.end);
  uint64_t next = range.begin;
  parts_.forEach(range, [&](Range whole, const Part& part) {
    if (next < whole.begin) bits_.assign({next, whole.begin}, bytes);
    part.hasBits ? bits_.add(whole, bytes) : bits_.add(whole);
    next = whole.end;
  });
  if (next < range.end) bits_.assign({next, range.end}, bytes);
  parts_.assign(range, {cause, true});
}

}  // namespace foothill::checker
