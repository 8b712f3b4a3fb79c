#include "simt/races.h"

#include <fmt/core.h>

#include "simt/block.h"

namespace foothill::device::simt {
namespace {

/// As many as a record has room for. A block that needs more with no barrier starts afresh.
constexpr size_t kMostContexts = size_t{1} << 20;
/// Past this many between two barriers, a cell keeps two accesses, of different warps if it can.
constexpr size_t kMostLinks = size_t{1} << 16;
/// To search for more would only cost time.
constexpr uint32_t kMostFindingsOfASite = 64;

constexpr ThreadUses kStores = bitOf(ThreadUse::Write) | bitOf(ThreadUse::Publish);

const char* verbOf(ThreadUse use) {
  return isLoad(use) ? "reads" : isStore(use) ? "writes" : "atomically updates";
}

const char* cureFor(const AccessSite& one, const AccessSite& other, bool isOneWarp) {
  if (isStore(one.use) && isStore(other.use)) {
    return "give each thread its own bytes, use an atomic call, or put asc_syncthreads between the "
           "two";
  }
  if (one.at.line == other.at.line && isStore(other.use)) {
    return "if both threads update one element, use asc_atomic_add or its kin; or else put "
           "asc_syncthreads between the load and the store";
  }
  return isOneWarp ? "put asc_syncthreads between the two, or pass the value with asc_shfl"
                   : "put asc_syncthreads between the two; where a flag tells of the data, call "
                     "asc_threadfence before it is raised, and read it through a volatile pointer";
}

}  // namespace

void Races::restart() {
  contexts_.assign(1, nullptr);
  hasFoundAny_ = false;
  forgetOrder();
}

void Races::forgetOrder() {
  lastEvent_ = contexts_.size();
  firstSinceBarrier_ = lastEvent_ << kRankBits;
  links_.clear();
  order_.clear();
  knowledge_.clear();
  ofScalarCode_ = {};
  if (!flags_.empty()) flags_ = {};
}

void Races::forgetAll() {
  shadow_.forgetAccesses();
  for (AccessSite& site : block_.sites().all()) site.context = 0;
  contexts_.resize(1);
  forgetOrder();
}

void Races::addContext(AccessSite& site) {
  if (contexts_.size() == kMostContexts) forgetAll();
  site.context = contexts_.size();
  contexts_.push_back(&site);
}

ThreadUses Races::usesOf(uint32_t earlier) const {
  if (earlier == 0) return 0;
  return (earlier & kLinked) != 0 ? links_[earlier & ~kLinked].uses : bitOf(siteOf(earlier).use);
}

void Races::addToGroup(ThreadUse use, Page& page, uint32_t cell, Record record) {
  // The stores among them are of the value that the last store left, so any of those will do.
  checkGroup(page, cell, record, conflictsOf(use) & ~kStores);
  const Record latest = std::exchange(page.planes[Page::Latest][cell], record);
  const bool isSameUse = siteOf(latest).use == use;
  if (isSameUse && rankOf(latest) == rankOf(record)) return;
  keepAsEarlier(page, cell, latest, !isSameUse || !isOneWarp(latest, record));
}

void Races::keepAsEarlier(Page& page, uint32_t cell, Record record, bool isNeeded) {
  uint32_t& earlier = shadow_.plane(page, Page::Earlier)[cell];
  const bool isFull = links_.size() == kMostLinks;
  if (earlier == 0 || (isFull && isNeeded)) earlier = record;
  if (earlier == record || isFull) return;
  uint32_t& recent = recentLinks_[((record + earlier) * 0x9E3779B9U) >> 26];
  if (recent >= links_.size() || links_[recent].record != record ||
      links_[recent].rest != earlier) {
    recent = links_.size();
    links_.push_back({record, earlier, static_cast<ThreadUses>(usesOf(earlier) | usesOf(record))});
  }
  earlier = recent | kLinked;
}

void Races::checkStore(Page& page, uint32_t cell, Record record, const std::byte* values) {
  const Record last = page.planes[Page::Store][cell];
  const uint32_t offset = cell << page.cellShift;
  const auto* old =
      page.values != nullptr ? page.values : static_cast<const std::byte*>(page.key.address);
  if (isRecent(last) && std::memcmp(old + offset, values + offset, 1U << page.cellShift) == 0) {
    // Stores of one value need no order among themselves, but one of another value follows them
    // all.
    if (!isOthers(last, record) || isOrdered(last, record)) return;
    Record& latest = shadow_.plane(page, Page::Latest)[cell];
    if (isRecent(latest)) return keepAsEarlier(page, cell, last, true);
    latest = last;
    if (uint32_t* earlier = page.planes[Page::Earlier]) earlier[cell] = 0;
    return;
  }
  if (isOthers(last, record)) checkPair(last, record, page, cell);
  uint32_t* latest = page.planes[Page::Latest];
  if (latest == nullptr || !isRecent(latest[cell])) return;
  const ThreadUse use = siteOf(record).use;
  checkGroup(page, cell, record, conflictsOf(use));
  // A flag's store need not follow the atomic calls on it, so those still count.
  if (use == ThreadUse::Write) latest[cell] = 0;
}

void Races::checkGroup(const Page& page, uint32_t cell, Record record, ThreadUses uses) {
  const auto races = [&](Record earlier) {
    return (usesOf(earlier) & uses) != 0 && isOthers(earlier, record) &&
           checkPair(earlier, record, page, cell);
  };
  if (races(page.planes[Page::Latest][cell]) || page.planes[Page::Earlier] == nullptr) return;
  for (uint32_t rest = page.planes[Page::Earlier][cell]; (usesOf(rest) & uses) != 0;) {
    if ((rest & kLinked) == 0) return static_cast<void>(races(rest));
    const Link link = links_[rest & ~kLinked];
    if (races(link.record)) return;
    rest = link.rest;
  }
}

bool Races::isOrdered(Record earlier, Record later) {
  // A warp's meetings follow each other, even those of different lanes.
  if (siteOf(earlier).isInStep && siteOf(later).isInStep && isOneWarp(earlier, later))
    return earlier >> kRankBits != later >> kRankBits;
  return !knowledge_.empty() &&
         order_.includes(knowledge_[rankOf(later)].past, rankOf(earlier), earlier >> kRankBits);
}

bool Races::checkPair(Record earlier, Record later, const Page& page, uint32_t cell) {
  AccessSite& site = siteOf(later);
  if ((conflictsOf(site.use) & usesOf(earlier)) == 0) return false;
  if (site.findings == kMostFindingsOfASite) return true;
  if (isOrdered(earlier, later)) return false;
  ++site.findings;
  report(earlier, later, page, cell);
  return true;
}

void Races::report(Record earlier, Record later, const Page& page, uint32_t cell) {
  hasFoundAny_ = true;
  // The finding is at the load, or else at the later line, whichever thread happened to run first.
  const auto weightOf = [&](Record record) {
    return std::pair(isLoad(siteOf(record).use), siteOf(record).at.line);
  };
  const auto [one, other] =
      weightOf(earlier) > weightOf(later) ? std::pair(earlier, later) : std::pair(later, earlier);
  const AccessSite& site = siteOf(one);
  const AccessSite& otherSite = siteOf(other);
  const std::string otherThread = block_.describe(rankOf(other));
  const auto* address = static_cast<const std::byte*>(page.key.address) + (cell << page.cellShift);
  block_.core().report(
      {Kind::ThreadRace,
       site.at,
       fmt::format("{} {} {}, and nothing orders that against {}", block_.describe(rankOf(one)),
                   verbOf(site.use), block_.describe(address, 1U << page.cellShift), otherThread),
       {{otherSite.at, fmt::format("{} {} the same bytes", otherThread, verbOf(otherSite.use))},
        {{},
         isOneWarp(one, other)
             ? "the lanes of a warp may not depend on each other, and do not run in step here"
             : "warps run in no order, so on a device either can come first"},
        {{}, cureFor(site, otherSite, isOneWarp(one, other))}}});
}

uint32_t Races::noteEvent() {
  if (order_.size() > kMostContexts) forgetAll();
  return lastEvent_ = contexts_.size();
}

Races::Knowledge& Races::knowledgeOf(uint32_t rank) {
  if (rank == kScalarRank) return ofScalarCode_;
  if (knowledge_.empty()) knowledge_.resize(alignUp(block_.size(), kWarpLanes));
  return knowledge_[rank];
}

Races::Past Races::joinLanes(Past past, uint32_t warp, Lanes lanes, uint32_t time) {
  const Knowledge* known = &knowledgeOf(warp * kWarpLanes);
  Past last = 0;
  for (Lanes left = lanes; left != 0; left &= left - 1) {
    const Past own = known[std::countr_zero(left)].past;
    if (std::exchange(last, own) != own) past = order_.join(past, own);
  }
  return order_.extend(past, warp, lanes, time);
}

void Races::meet(uint32_t warp, Lanes lanes) {
  const uint32_t time = noteEvent();
  const Past past = joinLanes(0, warp, lanes, time);
  for (Lanes left = lanes; left != 0; left &= left - 1) {
    knowledge_[(warp * kWarpLanes) + std::countr_zero(left)].past = past;
  }
}

void Races::passFence(uint32_t warp, Lanes lanes) {
  meet(warp, lanes);
  for (Lanes left = lanes; left != 0; left &= left - 1) {
    Knowledge& known = knowledge_[(warp * kWarpLanes) + std::countr_zero(left)];
    known.fenced = known.past;
  }
}

void Races::passBarrier(uint32_t firstWarp, uint32_t endWarp) {
  const uint32_t time = noteEvent();
  Past past = 0;
  for (uint32_t warp = firstWarp; warp < endWarp; ++warp)
    past = joinLanes(past, warp, ~Lanes{0}, time);
  for (uint32_t rank = firstWarp * kWarpLanes; rank < endWarp * kWarpLanes; ++rank) {
    knowledge_[rank].past = past;
  }
}

void Races::passBlockBarrier() {
  contexts_.size() > kMostContexts / 2 ? forgetAll() : forgetOrder();
}

void Races::release(uint32_t rank, const void* flag) {
  // Scalar code needs no fence: it passes on all that it has learnt.
  const Past past = rank == kScalarRank  ? ofScalarCode_.past
                    : knowledge_.empty() ? 0
                                         : knowledge_[rank].fenced;
  if (past == 0) return;
  Flag& raised = flags_[flag];
  if (std::exchange(raised.released, past) != past) raised.past = order_.join(raised.past, past);
}

void Races::acquireIfRaised(uint32_t rank, const void* flag) {
  const auto raised = flags_.find(flag);
  if (raised == flags_.end()) return;
  Knowledge& known = knowledgeOf(rank);
  const Past past = raised->second.past;
  if (std::exchange(known.acquired, past) != past) known.past = order_.join(known.past, past);
}

}  // namespace foothill::device::simt
