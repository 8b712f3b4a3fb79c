#include "checker/cached_lines.h"

namespace foothill::checker {

void CachedLines::Page::setPhase(uint64_t line, Phase phase) {
  if (rest == nullptr) rest = std::make_unique<Rest>();
  rest->fetched.resize(kPageWords, fetched);
  rest->fetched[line] = phase;
}

void CachedLines::Page::store(uint64_t line, uint64_t bits, const Origin* origin) {
  if (stores.origin == nullptr) stores.origin = origin;
  bool isStored = false;
  forEachStores([&](const Origin* each, PageBits& bytes) {
    isStored |= each == origin;
    bytes[line] = each == origin ? bytes[line] | bits : bytes[line] & ~bits;
  });
  if (isStored) return;
  if (rest == nullptr) rest = std::make_unique<Rest>();
  (*rest->stores.emplace_back(Stores{origin}).bytes)[line] = bits;
}

bool CachedLines::fetchSeveral(Range lines, Phase& phase) {
  pages_.findIn(lines, [&](uint64_t start, const Page& page) {
    const uint64_t held = page.held & linesIn(start, lines);
    if (held != 0) phase = page.phaseOf(std::countr_zero(held));
    return held != 0;
  });
  bool changes = false;
  for (uint64_t at = lines.begin; at < lines.end; at += kLineBytes) {
    Page& page = pages_.at(at);
    changes |= !page.holds(lineOf(at)) || page.phaseOf(lineOf(at)) != phase;
    page.hold(lineOf(at), phase);
  }
  return changes;
}

bool CachedLines::drop(Range lines) {
  lastStore_.settle();
  bool anyStore = false;
  pages_.forEachIn(lines, [&](uint64_t start, Page& page) {
    const uint64_t dropped = page.held & linesIn(start, lines);
    page.held &= ~dropped;
    page.forEachStores([&](const Origin* /*origin*/, PageBits& stored) {
      for (uint64_t left = dropped; left != 0; left &= left - 1) {
        anyStore |= std::exchange(stored[std::countr_zero(left)], 0) != 0;
      }
    });
  });
  if (lines == kEveryAddress) pages_.clear();
  return anyStore;
}

bool CachedLines::holdsAnyOf(Range bytes) const {
  return pages_.findIn(bytes, [&](uint64_t start, const Page& page) {
    return (page.held & linesIn(start, bytes)) != 0;
  });
}

std::optional<CachedLines::Store> CachedLines::firstStoreIn(Range bytes) {
  lastStore_.settle();
  std::optional<Store> first;
  pages_.findIn(bytes, [&](uint64_t start, Page& page) {
    const Range part = bytes & Range{start, start + kPageBytes};
    page.forEachStores([&](const Origin* origin, const PageBits& stored) {
      const Range run = findRun(part, [&](uint64_t index) { return stored[index % kPageWords]; });
      if (run.empty()) return;
      if (!first || run.begin < first->range.begin) {
        first = {run, origin};
      } else if (run.begin == first->range.end && origin == first->value) {
        first->range.end = run.end;
      }
    });
    // A run may go on in the next page.
    return first && first->range.end != part.end;
  });
  return first;
}

}  // namespace foothill::checker
