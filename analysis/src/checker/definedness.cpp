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
  return access.space != Space::Global &&
         (access.kind == AccessKind::Read || access.kind == AccessKind::Update);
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

void Definedness::define(Space space, Range range) { undefinedIn(space).erase(range); }

void Definedness::expose(Space space, Range range) {
  define(space, range);
  exposed_[static_cast<size_t>(space)].assign(range);
}

void Definedness::propagate(Flow flow, std::span<const Operand> operands) {
  for (const Operand& operand : operands) {
    const Access& target = *operand.access;
    const bool intoScalar = operand.touch.origin->pipe == Pipe::S && isSource(target);
    if (target.kind == AccessKind::Read && !intoScalar) continue;
    stretches_.clear();
    if (target.kind == AccessKind::Clobber) {
      stretches_.push_back({{0, target.footprint.bytes()}, operand.touch.origin});
    } else {
      for (const Operand& source : operands) {
        if (isSource(*source.access)) collect(source, flow, target);
      }
    }
    if (target.space != Space::Global && !intoScalar) {
      store(operand);
    } else if (!stretches_.empty() && target.kind != AccessKind::Clobber) {
      report(operand, stretches_.front());
    }
  }
}

void Definedness::collect(const Operand& source, Flow flow, const Access& target) {
  const Access& access = *source.access;
  const IntervalMap<Cause>& undefined = undefinedIn(access.space);
  if (!undefined.firstIn(source.touch.region.hull)) return;

  const size_t before = stretches_.size();
  const uint64_t total = access.footprint.bytes();
  uint64_t position = 0;
  uint64_t undefinedBytes = 0;
  access.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    const uint64_t start = access.address + offset;
    undefined.forEach({start, start + bytes}, [&](Range part, Cause cause) {
      undefinedBytes += part.size();
      const Range inOrder{position + part.begin - start, position + part.end - start};
      stretches_.push_back(
          {inProportion(inOrder, total, target), cause != nullptr ? cause : source.touch.origin});
    });
    position += bytes;
  });
  // Padding that is mixed into lanes which nobody uses must not taint the others.
  if (flow == Flow::Mixed && undefinedBytes != total) stretches_.resize(before);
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

void Definedness::report(const Operand& operand, const Stretch& stretch) {
  const Origin& origin = *operand.touch.origin;
  const Origin& cause = *stretch.value;
  const Access& access = *operand.access;
  reports_.add(device::Kind::UninitializedRead, origin, &cause, [&](device::Finding& finding) {
    std::string bytes;
    access.footprint.forEachRun(
        stretch.range.begin, stretch.range.size(), [&](uint64_t offset, uint64_t length) {
          const uint64_t start = access.address + offset;
          if (bytes.empty()) bytes = device::describeBytes(access.space, start, start + length);
        });
    finding.message = fmt::format("{} {} {}", origin.name(),
                                  access.space == Space::Global ? "writes undefined data to"
                                                                : "reads an undefined value from",
                                  bytes);
    if (cause.use != Use::Read) {
      finding.notes.push_back(
          {cause.site, fmt::format("it comes from filler that {} leaves here", cause.name())});
    } else if (cause.site.line != origin.site.line || cause.operation != origin.operation) {
      finding.notes.push_back(
          {cause.site, fmt::format("it comes from '{}' of {}, which nothing had written",
                                   cause.role, cause.name())});
    }
    if (auto note = device::describeBuffer(reports_.core(), access.buffer, origin.role)) {
      finding.notes.push_back(std::move(*note));
    }
    finding.notes.push_back({{},
                             "on a device these bytes hold what an earlier kernel left; write "
                             "them first, as Duplicate does, or leave them out"});
  });
}

}  // namespace foothill::checker
