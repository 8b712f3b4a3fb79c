#include "checker/definedness.h"

#include <fmt/core.h>

#include <algorithm>

#include "foothill/device/call.h"

namespace foothill::checker {
namespace {

using device::Access;
using device::AccessKind;
using device::Flow;
using device::Space;

bool isSource(const Access& access) {
  return access.kind != AccessKind::Write && access.kind != AccessKind::Clobber &&
         access.kind != AccessKind::AtomicOther;
}

/// The target's elements that `part` of a source of `sourceBytes` goes into.
Range inProportion(Range part, uint64_t sourceBytes, const Access& target) {
  const uint64_t bytes = target.footprint.bytes();
  const uint64_t element = std::max(1, target.elementBits / 8);
  const uint64_t begin = part.begin * bytes / sourceBytes;
  const uint64_t end = device::divideUp(part.end * bytes, sourceBytes);
  return {begin / element * element, std::min(bytes, device::divideUp(end, element) * element)};
}

/// Sets all bits of each element that has any. An element has 1 to 32 bytes, a power of two.
class WholeElements {
 public:
  explicit WholeElements(uint64_t bytes)
      : shift_(bytes - 1), highBits_((kAllBits / ((uint64_t{1} << bytes) - 1)) << shift_) {}

  uint64_t operator()(uint64_t bits) const {
    const uint64_t any = (((bits & ~highBits_) + ~highBits_) | bits) & highBits_;
    return any | (any - (any >> shift_));
  }

 private:
  uint64_t shift_;
  uint64_t highBits_;
};

}  // namespace

UndefinedMap& Definedness::start(std::optional<UndefinedMap>& memory) { return memory.emplace(); }

void Definedness::define(Space space, Range range) {
  if (space == Space::Global) return global_.noteWritten({range});
  undefinedIn(space).define(range);
}

void Definedness::adopt(Space space, Range range, Definedness& writer, Space from) {
  define(space, range);
  writer.undefinedIn(from).forEach(range, [&](Range part, Cause cause) {
    undefinedIn(space).undefine(part, cause);
    ++losses_;
  });
}

void Definedness::forEachUndefinedInUb(device::Run range,
                                       const std::function<void(device::Run)>& visit) {
  undefinedIn(Space::Ub).forEach({range.offset, range.offset + range.bytes},
                                 [&](Range part, Cause) { visit({part.begin, part.size()}); });
}

void Definedness::expose(Space space, Range range) {
  define(space, range);
  exposed_[static_cast<size_t>(space)].assign(range);
}

template <class Visit>
void Definedness::forEachUndefined(const Operand& source, Visit&& visit) {
  const Access& access = *source.access;
  const Origin* reader = source.touch.origin;
  const bool isGlobal = access.space == Space::Global;
  const WrittenPointer written = isGlobal ? global_.find(access.address).written : nullptr;
  if (isGlobal ? !written : !undefinedIn(access.space).meets(source.touch.region)) return;

  uint64_t position = 0;
  access.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    const Range run{access.address + offset, access.address + offset + bytes};
    const auto visitPart = [&](Range part, Cause cause) {
      visit(part, position + part.begin - run.begin, cause != nullptr ? cause : reader);
    };
    if (isGlobal) {
      UnwrittenGlobal::forEachGap(*written, run, [&](Range part) {
        globalCauses_.try_emplace(reader, part, written);
        visitPart(part, nullptr);
      });
    } else {
      undefinedIn(access.space).forEach(run, visitPart);
    }
    position += bytes;
  });
}

void Definedness::propagate(const device::Instruction& instruction,
                            std::span<const Operand> operands) {
  for (const Operand& operand : operands) {
    const Access& target = *operand.access;
    const bool isGlobal = target.space == Space::Global;
    // The scalar unit uses what it reads, and so does a call that reads global memory into nothing.
    const bool isUsed = isSource(target) && (operand.touch.origin->pipe == Pipe::S ||
                                             (isGlobal && operands.size() == 1));
    if (target.kind == AccessKind::Read && !isUsed) continue;
    const bool isStored = !isGlobal && !isUsed;
    const bool keepsOrder = instruction.flow == Flow::InOrder && instruction.reach == nullptr;
    stretches_.clear();
    words_.clear();
    if (target.kind == AccessKind::Clobber) {
      stretches_.push_back({{0, target.footprint.bytes()}, operand.touch.origin});
    } else {
      for (const Operand& source : operands) {
        if (!isSource(*source.access)) continue;
        if (isStored && keepsOrder && collectAlike(source, operand)) continue;
        collect(instruction, source, target);
      }
    }
    if (isStored) {
      store(operand);
    } else if (!stretches_.empty() && target.kind != AccessKind::Clobber) {
      report(operand, stretches_.front(), instruction.flow);
    }
    if (isGlobal && writes(target.kind)) global_.noteWritten(operand.touch.region);
  }
}

void Definedness::collect(const device::Instruction& instruction, const Operand& source,
                          const Access& target) {
  const Access& access = *source.access;
  const size_t before = stretches_.size();
  if (instruction.reach != nullptr && &access != &target) {
    std::vector<device::Run> parts;
    Cause first = nullptr;
    forEachUndefined(source, [&](Range part, uint64_t /*position*/, Cause cause) {
      parts.push_back({part.begin - access.address, part.size()});
      if (first == nullptr) first = cause;
    });
    if (parts.empty()) return;
    for (const auto& [offset, bytes] : instruction.reach->of(access, parts)) {
      stretches_.push_back({{offset, offset + bytes}, first});
    }
    return;
  }

  const uint64_t total = access.footprint.bytes();
  uint64_t undefinedBytes = 0;
  forEachUndefined(source, [&](Range part, uint64_t position, Cause cause) {
    undefinedBytes += part.size();
    stretches_.push_back({inProportion({position, position + part.size()}, total, target), cause});
  });
  // Padding that is mixed into lanes which nobody uses must not taint the others.
  const bool isExact =
      instruction.flow == Flow::InOrder ||
      (&access == &target && (instruction.reach != nullptr || access.space == Space::Global)) ||
      (instruction.flow == Flow::Shuffled && target.space == Space::Global);
  if (!isExact && undefinedBytes != total) stretches_.resize(before);
}

bool Definedness::collectAlike(const Operand& source, const Operand& target) {
  const Access& access = *source.access;
  const Range hull = source.touch.region.hull;
  const Shape* shape = source.touch.region.shape;
  const device::Footprint& footprint = target.access->footprint;
  const uint64_t element = std::max(1, target.access->elementBits / 8);
  if (access.space == Space::Global || shape != target.touch.region.shape ||
      !std::has_single_bit(element) || element > device::kBlockBytes) {
    return false;
  }
  const UndefinedMap& undefined = undefinedIn(access.space);
  if (!undefined.meets({hull})) return true;
  if (shape != nullptr ? !shape->isFine() || !shape->isAlignedTo(element)
                       : !footprint.isContiguous() || !access.footprint.isContiguous() ||
                             footprint.bytes() != hull.size() || !undefined.hasBitsIn(hull)) {
    return false;
  }
  const WholeElements widened(element);
  undefined.forEachPart(hull, [&](Range part, Cause cause, const ByteSet* chosen) {
    const Range offsets{part.begin - hull.begin, part.end - hull.begin};
    // A view needs a word on either side.
    const size_t first = std::max<size_t>(words_.size(), 1);
    const uint64_t skipped = offsets.begin / kWordBits;
    words_.resize(first + device::divideUp(offsets.end, kWordBits) - skipped + 1);
    uint64_t* const words = &words_[first];
    const auto fill = [&](auto wordAt) {
      uint64_t any = 0;
      forEachWord(offsets, [words, skipped, widened, wordAt, &any](uint64_t index, uint64_t bits) {
        any |= words[index - skipped] = widened(bits & wordAt(index));
      });
      return any != 0;
    };
    const ByteView held = chosen != nullptr ? chosen->placedAt(-access.address) : ByteView();
    bool anyUndefined = false;
    if (shape != nullptr) {
      const uint64_t* lanes = shape->offsets().words();
      anyUndefined = fill([=](uint64_t index) {
        return lanes[index] & (chosen != nullptr ? held(index) : kAllBits);
      });
    } else {
      anyUndefined =
          chosen != nullptr ? fill(held) : fill([](uint64_t /*index*/) { return kAllBits; });
    }
    if (!anyUndefined) return words_.resize(first);
    const Range elements{device::alignDown(offsets.begin, element),
                         std::min(footprint.extent(), device::alignUp(offsets.end, element))};
    stretches_.push_back({elements, cause != nullptr ? cause : source.touch.origin, first});
  });
  return true;
}

void Definedness::store(const Operand& target) {
  const Access& access = *target.access;
  UndefinedMap& undefined = undefinedIn(access.space);
  undefined.define(target.touch.region);
  if (stretches_.empty()) return;
  ++losses_;
  for (auto next = stretches_.begin(); next != stretches_.end();) {
    const auto first = next++;
    if (first->firstWord != 0) {
      const auto [begin, end] = first->range;
      const ByteView bytes(&words_[first->firstWord - 1],
                           access.address + device::alignDown(begin, kWordBits));
      undefined.undefine({access.address + begin, access.address + end}, bytes, first->cause);
      continue;
    }
    while (next != stretches_.end() && next->cause == first->cause && next->firstWord == 0) ++next;
    storeRuns(target, {first, next});
  }
  exposed_[static_cast<size_t>(access.space)].forEach(
      target.touch.region.hull, [&](Range part, std::monostate) { undefined.define(part); });
}

void Definedness::storeRuns(const Operand& target, std::span<const Stretch> stretches) {
  constexpr size_t kFewStretches = 8;
  const Access& access = *target.access;
  const Cause cause = stretches.front().cause;
  UndefinedMap& undefined = undefinedIn(access.space);
  const auto forEachRun = [&](auto visit) {
    for (const Stretch& stretch : stretches) {
      access.footprint.forEachRun(
          stretch.range.begin, stretch.range.size(), [&](uint64_t offset, uint64_t bytes) {
            visit(Range{access.address + offset, access.address + offset + bytes});
          });
    }
  };
  if (stretches.size() < kFewStretches && !target.touch.region.isFine()) {
    return forEachRun([&](Range run) { undefined.undefine(run, cause); });
  }
  runs_.reserve(target.touch.region.hull.end);
  Range hull = kNoRange;
  forEachRun([&](Range run) {
    runs_.add(run);
    hull.include(run);
  });
  if (hull.empty()) return;
  undefined.undefine(hull, runs_.placedAt(0), cause);
  runs_.remove(hull);
}

void Definedness::report(const Operand& operand, const Stretch& stretch, Flow flow) {
  const Origin& origin = *operand.touch.origin;
  const auto fromGlobal = globalCauses_.find(stretch.cause);
  if (fromGlobal == globalCauses_.end()) {
    reports_.add(device::Kind::UninitializedRead, origin, stretch.cause,
                 [&](device::Finding& finding) { describe(finding, operand, stretch, flow); });
  } else if (reportedFromGlobal_.emplace(&origin, stretch.cause).second) {
    device::Finding finding{device::Kind::UninitializedRead, origin.site};
    describe(finding, operand, stretch, flow);
    globalReports_.add(reports_.core().id(), std::move(finding), fromGlobal->second.memory);
  }
}

void Definedness::describe(device::Finding& finding, const Operand& operand, const Stretch& stretch,
                           Flow flow) const {
  const Origin& origin = *operand.touch.origin;
  const Origin& cause = *stretch.cause;
  const Access& access = *operand.access;
  std::string bytes;
  if (flow == Flow::Shuffled) {
    const Range hull = operand.touch.region.hull;
    bytes = "part of " + device::describeBytes(access.space, hull.begin, hull.end);
  }
  access.footprint.forEachRun(
      stretch.range.begin, stretch.range.size(), [&](uint64_t offset, uint64_t length) {
        const uint64_t start = access.address + offset;
        if (bytes.empty()) bytes = device::describeBytes(access.space, start, start + length);
      });
  const char* action = "reads an undefined value from";
  if (access.space == Space::Global && writes(access.kind)) {
    action =
        &cause == &origin ? "atomically updates undefined data in" : "writes undefined data to";
  }
  finding.message = fmt::format("{} {} {}", origin.name(), action, bytes);

  if (const auto fromGlobal = globalCauses_.find(&cause); fromGlobal != globalCauses_.end()) {
    const auto [begin, end] = fromGlobal->second.bytes;
    if (&cause != &origin) {
      finding.notes.push_back(
          {cause.site,
           fmt::format("it comes from '{}' of {}, at {}, which nothing had written", cause.role,
                       cause.name(), device::describeBytes(Space::Global, begin, end))});
    }
    finding.notes.push_back({{},
                             "a device does not clear new global memory; fill it first, from the "
                             "host with aclrtMemset or aclrtMemcpy, or in a kernel"});
    return;
  }
  if (cause.use != Use::Read) {
    finding.notes.push_back(
        {cause.site, fmt::format("it comes from filler that {} leaves here", cause.name())});
  } else if (cause.site.line != origin.site.line || cause.operation != origin.operation) {
    finding.notes.push_back(
        {cause.site, fmt::format("it comes from '{}' of {}, which nothing had written", cause.role,
                                 cause.name())});
  }
  if (auto note = device::describeBuffer(reports_.core(), access.buffer, origin.role)) {
    finding.notes.push_back(std::move(*note));
  }
  finding.notes.push_back({{},
                           "on a device these bytes hold what an earlier kernel left; write them "
                           "first, as Duplicate does, or leave them out"});
}

}  // namespace foothill::checker
