#include "foothill/device/vector/overlap.h"

#include <algorithm>
#include <cstring>

namespace foothill::device {
namespace {

/// Which bytes of a destination have been written so far.
class TargetMarks {
 public:
  TargetMarks(const Call& call, const Access& target)
      : target_(target), marks_(call.scratch<uint8_t>(target.footprint.extent())) {
    std::ranges::fill(marks_, 0);
  }

  void add(uint64_t skipped, uint64_t length) { mark(skipped, length, 1); }
  void remove(uint64_t skipped, uint64_t length) { mark(skipped, length, 0); }

  /// The address of the first written byte in this part of `source`.
  std::optional<uint64_t> findIn(const Access& source, uint64_t skipped, uint64_t length) const {
    std::optional<uint64_t> found;
    const uint64_t origin = target_.address;
    source.footprint.forEachRun(skipped, length, [&](uint64_t offset, uint64_t bytes) {
      const uint64_t begin = std::max(source.address + offset, origin);
      const uint64_t end = std::min(source.address + offset + bytes, origin + marks_.size());
      if (found || begin >= end) return;
      if (const void* mark = std::memchr(&marks_[begin - origin], 1, end - begin)) {
        found = origin + (static_cast<const uint8_t*>(mark) - marks_.data());
      }
    });
    return found;
  }

 private:
  void mark(uint64_t skipped, uint64_t length, uint8_t value) {
    target_.footprint.forEachRun(skipped, length, [&](uint64_t offset, uint64_t bytes) {
      std::memset(&marks_[offset], value, bytes);
    });
  }

  const Access& target_;
  std::span<uint8_t> marks_;
};

bool sameShape(const Footprint& one, const Footprint& other) {
  const auto sameRun = [](const Run& a, const Run& b) {
    return a.offset == b.offset && a.bytes == b.bytes;
  };
  return one.bytes() == other.bytes() && one.rowBytes() == other.rowBytes() &&
         one.stride() == other.stride() &&
         std::ranges::equal(one.pattern(), other.pattern(), sameRun) &&
         std::ranges::equal(one.places(), other.places());
}

/// Whether both operands have the same addresses, in this part of their elements.
bool coincide(const Access& target, const Access& source, uint64_t skipped, uint64_t length) {
  bool same = true;
  target.footprint.forEachRun(skipped, length, [&](uint64_t targetOffset, uint64_t targetBytes) {
    uint64_t expected = target.address + targetOffset;
    source.footprint.forEachRun(skipped, targetBytes, [&](uint64_t offset, uint64_t bytes) {
      same &= source.address + offset == expected;
      expected += bytes;
    });
    skipped += targetBytes;
  });
  return same;
}

/// A byte of one repeat's source that the results of its earlier lanes cover. `stored` and `read`
/// are that repeat's parts of the operands. It takes the lanes 16 at a time, a block of halves.
std::optional<uint64_t> findOvertaken(TargetMarks& written, const Access& target, Run stored,
                                      const Access& source, Run read) {
  const uint64_t storeStep = uint64_t{2} * target.elementBits;
  const uint64_t readStep = uint64_t{2} * source.elementBits;
  written.remove(stored.offset, stored.bytes);
  std::optional<uint64_t> found;
  for (uint64_t in = 0, out = 0; out < stored.bytes; in += readStep, out += storeStep) {
    if (!found && in < read.bytes) {
      found = written.findIn(source, read.offset + in, std::min(readStep, read.bytes - in));
    }
    written.add(stored.offset + out, std::min(storeStep, stored.bytes - out));
  }
  return found;
}

Finding describe(const Call& call, const Access& target, const Access& source, uint64_t address,
                 std::string_view how, const char* cure) {
  Finding finding = call.finding(Kind::OperandOverlap, "reads '{}' at UB byte {:#x}, which {} '{}'",
                                 source.role, address, how, target.role);
  if (auto note = describeBuffer(call.core(), target.buffer, target.role)) {
    finding.notes.push_back(std::move(*note));
  }
  finding.notes.push_back({{}, cure});
  return finding;
}

}  // namespace

bool rowsMayMeet(const Footprint& footprint) {
  if (footprint.bytes() <= footprint.rowBytes()) return false;
  uint64_t rowExtent = footprint.pattern().empty() ? footprint.rowBytes() : 0;
  for (const Run& run : footprint.pattern())
    rowExtent = std::max(rowExtent, run.offset + run.bytes);
  return footprint.stride() < rowExtent;
}

Overlap checkOverlap(const Call& call, const Access& target, const Access& source,
                     OverlapRule rule) {
  if (!spansMeet(target, source)) return Overlap::None;
  if (target.address == source.address && sameShape(target.footprint, source.footprint) &&
      !rowsMayMeet(target.footprint)) {
    return Overlap::None;
  }
  TargetMarks written(call, target);
  uint64_t read = 0;
  uint64_t stored = 0;
  std::optional<uint64_t> overtaken;
  while (read < source.footprint.bytes()) {
    const uint64_t reads = std::min(rule.sourceBytesPerRepeat, source.footprint.bytes() - read);
    const uint64_t stores = std::min(rule.targetBytesPerRepeat, target.footprint.bytes() - stored);
    if (const auto address = written.findIn(source, read, reads)) {
      if (rule.reportsFeedback) {
        call.core().report(describe(
            call, target, source, *address, "an earlier repeat wrote as part of",
            "a device overlaps its repeats, so it may read the old value or the new; write to "
            "another tensor, or make one call for each repeat"));
      }
      return Overlap::FeedsBack;
    }
    written.add(stored, stores);
    const auto shared =
        rule.pairing == Pairing::LaneForLane ? written.findIn(source, read, reads) : std::nullopt;
    if (shared && target.elementBits != source.elementBits) {
      if (!overtaken) {
        overtaken = findOvertaken(written, target, {stored, stores}, source, {read, reads});
      }
    } else if (shared && !coincide(target, source, read, reads)) {
      call.core().report(
          describe(call, target, source, *shared, "the same repeat writes to another lane of",
                   "within a repeat, the operands must coincide exactly or be apart"));
      return Overlap::FeedsBack;
    }
    read += reads;
    stored += stores;
  }
  if (overtaken) {
    call.core().report(tolerated(
        describe(call, target, source, *overtaken, "the same repeat writes to an earlier lane of",
                 "the reference does not promise that a repeat reads before it writes; write to "
                 "another tensor, or let a narrower source end where the destination does")));
  }
  return Overlap::ReadFirst;
}

void checkApart(const Call& call, const Access& target, const Access& source) {
  if (!spansMeet(target, source)) return;
  TargetMarks written(call, target);
  written.add(0, target.footprint.bytes());
  if (const auto address = written.findIn(source, 0, source.footprint.bytes())) {
    call.core().report(describe(call, target, source, *address, "it also writes as part of",
                                "this call cannot work in place; write to another tensor"));
  }
}

void checkWrittenOnce(const Call& call, const Access& target, const char* cure) {
  size_t count = 0;
  uint64_t end = 0;
  bool ascends = true;
  target.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    ascends &= offset >= end;
    end = offset + bytes;
    ++count;
  });
  if (ascends) return;
  const std::span<Run> runs = call.scratch<Run>(count);
  auto next = runs.begin();
  target.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) { *next++ = {offset, bytes}; });
  std::ranges::sort(runs, {}, &Run::offset);
  const auto clash = std::ranges::adjacent_find(
      runs, [](const Run& one, const Run& other) { return other.offset < one.offset + one.bytes; });
  if (clash == runs.end()) return;
  call.reportMade(cure, [&] {
    Finding finding =
        call.finding(Kind::OperandOverlap, "writes byte {} of '{}' twice, in no fixed order",
                     clash[1].offset, target.role);
    finding.notes.push_back({{}, cure});
    return finding;
  });
}

}  // namespace foothill::device
