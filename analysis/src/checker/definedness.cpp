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

}  // namespace

void Definedness::undefine(IntervalMap<Cause>& memory) { memory.assign(kEveryAddress, nullptr); }

void Definedness::define(Space space, Range range) {
  if (space == Space::Global) return global_.noteWritten({range});
  undefinedIn(space).erase(range);
}

void Definedness::adopt(Space space, Range range, Definedness& writer, Space from) {
  define(space, range);
  writer.undefinedIn(from).forEach(range, [&](Range part, Cause cause) {
    undefinedIn(space).assign(part, cause);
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
  if (isGlobal ? !written : !undefinedIn(access.space).firstIn(source.touch.region.hull)) return;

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
    stretches_.clear();
    if (target.kind == AccessKind::Clobber) {
      stretches_.push_back({{0, target.footprint.bytes()}, operand.touch.origin});
    } else {
      for (const Operand& source : operands) {
        if (isSource(*source.access)) collect(instruction, source, target);
      }
    }
    if (!isGlobal && !isUsed) {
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

void Definedness::store(const Operand& target) {
  const Access& access = *target.access;
  IntervalMap<Cause>& undefined = undefinedIn(access.space);
  if (undefined.firstIn(target.touch.region.hull)) {
    target.touch.region.forEachRange([&](Range range) {
      if (undefined.firstIn(range)) undefined.erase(range);
    });
  }
  if (stretches_.empty()) return;
  ++losses_;
  for (const Stretch& stretch : stretches_) {
    access.footprint.forEachRun(
        stretch.range.begin, stretch.range.size(), [&](uint64_t offset, uint64_t bytes) {
          undefined.assign({access.address + offset, access.address + offset + bytes},
                           stretch.value);
        });
  }
  exposed_[static_cast<size_t>(access.space)].forEach(
      target.touch.region.hull, [&](Range part, std::monostate) { undefined.erase(part); });
}

void Definedness::report(const Operand& operand, const Stretch& stretch, Flow flow) {
  const Origin& origin = *operand.touch.origin;
  const auto fromGlobal = globalCauses_.find(stretch.value);
  if (fromGlobal == globalCauses_.end()) {
    reports_.add(device::Kind::UninitializedRead, origin, stretch.value,
                 [&](device::Finding& finding) { describe(finding, operand, stretch, flow); });
  } else if (reportedFromGlobal_.emplace(&origin, stretch.value).second) {
    device::Finding finding{device::Kind::UninitializedRead, origin.site};
    describe(finding, operand, stretch, flow);
    globalReports_.add(reports_.core().id(), std::move(finding), fromGlobal->second.memory);
  }
}

void Definedness::describe(device::Finding& finding, const Operand& operand, const Stretch& stretch,
                           Flow flow) const {
  const Origin& origin = *operand.touch.origin;
  const Origin& cause = *stretch.value;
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
