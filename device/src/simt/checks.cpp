#include "simt/checks.h"

#include <numeric>

#include "foothill/device/call.h"
#include "foothill/device/undefined_bytes.h"
#include "simt/block.h"

namespace foothill::device::simt {
namespace {

/// Calls `visit(offset, bytes)` for each run of set bits, in ascending order.
template <class Visit>
void forEachRun(const PageBits& page, Visit&& visit) {
  for (uint32_t word = 0; word < page.size(); ++word) {
    for (uint64_t bits = page[word]; bits != 0;) {
      const int first = std::countr_zero(bits);
      visit((word * 64) + first, std::countr_one(bits >> first));
      bits &= bits + (bits & -bits);
    }
  }
}

bool areEqualRows(const std::vector<Run>& runs) {
  for (size_t row = 1; row < runs.size(); ++row) {
    const bool isShortLast = row + 1 == runs.size() && runs[row].bytes < runs[0].bytes;
    if (runs[row].offset != row * runs[1].offset ||
        (runs[row].bytes != runs[0].bytes && !isShortLast))
      return false;
  }
  return true;
}

/// The checker keeps a footprint until the launch ends, so this picks the smallest form.
Footprint footprintOf(const std::vector<Run>& runs, uint64_t bytes, std::vector<uint32_t>& places) {
  if (runs.size() == 1) return Footprint::contiguous(bytes);
  if (areEqualRows(runs)) return Footprint::rows(runs[0].bytes, runs[1].offset, bytes);
  uint64_t piece = 0;
  for (const Run& run : runs) piece = std::gcd(piece, run.bytes);
  if (bytes / piece * sizeof(uint32_t) > runs.size() * sizeof(Run) ||
      runs.back().offset + runs.back().bytes > UINT32_MAX) {
    return Footprint::listed(runs);
  }
  for (const Run& run : runs) {
    for (uint64_t done = 0; done < run.bytes; done += piece) places.push_back(run.offset + done);
  }
  return Footprint::scattered(places, piece, places.back());
}

}  // namespace

void Checks::restart() {
  shadow_.restart();
  races_.restart();
  flags_.restart(block_.core());
  undefinedReads_.clear();
}

void Checks::finish(bool isWholeKernel) {
  issue();
  if (!isWholeKernel) flags_.issueWaits();
  if (races_.hasFoundAny()) return;
  for (Finding& finding : undefinedReads_) block_.core().report(std::move(finding));
}

void Checks::limitMemory() {
  constexpr size_t kMostPages = (64 << 20) / kPageBytes;
  if (shadow_.pageCount() <= kMostPages) return;
  issue();
  shadow_.restart();
  races_.forgetAll();
}

void Checks::noteAny(AccessSite& site, uint32_t rank, const void* address, uint64_t bytes,
                     const void* value) {
  const bool isOfData = site.use != ThreadUse::Poll && (isLoad(site.use) || isStore(site.use));
  if (flags_.hasWaits() && isOfData && site.space == Space::Global) issueWaits();
  const auto begin = reinterpret_cast<uintptr_t>(address);
  for (uint64_t done = 0; done < bytes;) {
    const uint64_t piece = widestPiece(begin + done, bytes - done);
    notePiece(site.use, site, rank, begin + done, piece,
              value == nullptr ? nullptr : static_cast<const std::byte*>(value) + done, done == 0);
    done += piece;
  }
}

bool Checks::isUndefinedInUb(Page& page, uint32_t offset) {
  Core& core = block_.core();
  const uint64_t first =
      static_cast<const std::byte*>(page.key.address) - core.memory().base(Space::Ub);
  PageBits undefined{};
  if (const auto& forEachIn = core.state<UndefinedBytes>().forEachIn) {
    forEachIn({first, kPageBytes}, [&](Run run) {
      for (uint64_t byte = run.offset - first; byte < run.offset - first + run.bytes; ++byte) {
        undefined[byte / 64] |= uint64_t{1} << (byte % 64);
      }
    });
  }
  for (size_t word = 0; word < undefined.size(); ++word)
    page.maybeUndefined[word] &= undefined[word];
  return ((page.maybeUndefined[offset / 64] >> (offset % 64)) & 1) != 0;
}

void Checks::checkDefined(AccessSite& site, uint32_t rank, Page& page, uint32_t offset,
                          uint32_t bytes) {
  const void* address = static_cast<const std::byte*>(page.key.address) + offset;
  const auto begin = reinterpret_cast<uintptr_t>(address);
  const bool isGlobal = page.written != nullptr;
  if (!site.overwrites && !site.hasReadUndefined &&
      (isGlobal ? page.written->firstGap(begin, begin + 1).has_value()
                : isUndefinedInUb(page, offset))) {
    site.hasReadUndefined = true;
    undefinedReads_.push_back(
        {Kind::UninitializedRead,
         site.at,
         fmt::format("{} {} {}, which nothing has written", block_.describe(rank),
                     isLoad(site.use) ? "reads" : "atomically updates",
                     block_.describe(address, bytes)),
         {{{},
           isGlobal ? "a device does not clear new global memory; fill it first, from the host "
                      "with aclrtMemset or aclrtMemcpy, or in a kernel"
                    : "on a device these bytes hold what an earlier kernel left; write them "
                      "first, and then call asc_syncthreads"}}});
  }
  // Other cores may look at a flag or a sum before this core's stores are issued.
  if (isGlobal && !isLoad(site.use)) page.written->add(begin, begin + bytes);
}

void Checks::meet(Lanes lanes) {
  if (std::has_single_bit(lanes)) {
    races_.noteEvent();
  } else {
    races_.meet(block_.rank() / kWarpLanes, lanes);
  }
}

void Checks::passFence(Lanes lanes, bool isForAllBlocks) {
  races_.passFence(block_.rank() / kWarpLanes, lanes);
  if (!isForAllBlocks) return;
  issueWaits();
  flags_.passFence();
}

void Checks::passBarrier(uint32_t firstWarp, uint32_t endWarp, bool isOfBlock) {
  isOfBlock ? races_.passBlockBarrier() : races_.passBarrier(firstWarp, endWarp);
}

void Checks::release(uint32_t rank, const void* flag) {
  races_.release(rank, flag);
  if (block_.core().memory().spaceAt(flag) == Space::Global) flags_.release(flag);
}

void Checks::acquire(uint32_t rank, const void* flag) {
  races_.acquire(rank, flag);
  if (block_.core().memory().spaceAt(flag) == Space::Global) flags_.acquire(flag);
}

void Checks::issueWaits() {
  issue();
  flags_.issueWaits();
}

void Checks::issueBefore(const Sync& sync, Site at) {
  issueWaits();
  block_.core().emitOnly(Detail::Operands, [&] { block_.core().emit(sync, at); });
}

void Checks::issue() {
  for (AccessSite& site : block_.sites().all()) {
    std::vector<Coverage*>& all = site.unissued;
    std::ranges::sort(all, {}, [](const Coverage* each) { return each->key.address; });
    for (auto first = all.begin(); first != all.end();) {
      const auto last = std::find_if(first, all.end(), [&](const Coverage* each) {
        return each->page->allocation != (*first)->page->allocation;
      });
      issue(site, {std::exchange(first, last), last});
    }
    all.clear();
    site.coverage = nullptr;
  }
}

void Checks::issue(const AccessSite& site, std::span<Coverage* const> ofOneAllocation) {
  const bool isGlobal = ofOneAllocation.front()->page->allocation != 0;
  runs_.clear();
  values_.clear();
  uint64_t total = 0;
  for (Coverage* coverage : ofOneAllocation) {
    const std::byte* values = isStore(site.use) ? coverage->page->values : nullptr;
    forEachRun(coverage->bytes, [&](uint32_t offset, uint32_t bytes) {
      const uint64_t begin = coverage->key.address + offset;
      if (runs_.empty() || runs_.back().offset + runs_.back().bytes != begin)
        runs_.push_back({begin, 0});
      runs_.back().bytes += bytes;
      total += bytes;
      if (values != nullptr)
        values_.insert(values_.end(), values + offset, values + offset + bytes);
    });
    coverage->bytes = {};
    coverage->isListed = false;
  }
  const uintptr_t first = runs_.front().offset;
  for (Run& run : runs_) run.offset -= first;

  Core& core = block_.core();
  std::vector<uint32_t> places;
  auto* data = reinterpret_cast<std::byte*>(first);
  const AccessKind kindInUb = site.overwrites ? AccessKind::Write : AccessKind::Update;
  const Access access{isGlobal ? Space::Global : Space::Ub,
                      isGlobal || !isAtomic(site.kind) ? site.kind : kindInUb,
                      0,
                      isGlobal ? 0 : site.buffer,
                      isGlobal ? first : data - core.memory().base(Space::Ub),
                      data,
                      footprintOf(runs_, total, places),
                      "*pointer"};
  core.emitOnly(Detail::Operands, [&] {
    core.emit(Instruction{operationOf(site.use),
                          Pipe::V,
                          Flow::InOrder,
                          site.at,
                          {&access, 1},
                          values_.empty() ? nullptr : values_.data()});
  });
}

}  // namespace foothill::device::simt
