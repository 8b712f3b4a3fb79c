#include "transfer.h"

#include <cstring>
#include <utility>

#include "foothill/device/call.h"
#include "foothill/device/settings.h"

namespace foothill::runtime {
namespace {

using device::GlobalUse;
using device::WrittenBytes;

void noteUse(const Range& range, GlobalUse::Kind kind, const Rows& rows, uint64_t pitch,
             const Actor& actor) {
  if (!range.block) return;
  const bool hasGaps = rows.height > 1 && pitch > rows.width;
  range.block->history.noteUses(
      actor, {hasGaps ? GlobalUse{kind, range.begin, rows.width, pitch, rows.height}
                      : GlobalUse{kind, range.begin, range.bytes}});
}

WrittenBytes* writtenOf(const Range& range) {
  return range.block ? range.block->allocation.written.get() : nullptr;
}

/// The target's bytes are written where the source's are. Returns the first that are not.
std::optional<WrittenBytes::Gap> passOnWritten(const Transfer& transfer) {
  const Rows& rows = transfer.rows;
  WrittenBytes* source = transfer.source ? writtenOf(*transfer.source) : nullptr;
  WrittenBytes* target = writtenOf(transfer.target);
  const uintptr_t sourceBegin = transfer.source ? transfer.source->begin : 0;
  std::optional<WrittenBytes::Gap> first;
  for (uint64_t row = 0; row < rows.height; ++row) {
    uintptr_t from = sourceBegin + (row * rows.sourcePitch);
    const uintptr_t end = from + rows.width;
    const uint64_t shift = transfer.target.begin + (row * rows.targetPitch) - from;
    while (from < end) {
      const auto gap = source == nullptr ? std::nullopt : source->firstGap(from, end);
      if (!first) first = gap;
      if (target == nullptr && first) return first;
      if (target != nullptr) target->add(from + shift, (gap ? gap->begin : end) + shift);
      from = gap ? gap->end : end;
    }
  }
  return first;
}

}  // namespace

void reportUnwritten(Block& block, WrittenBytes::Gap gap, const Actor& reader, const char* verb) {
  if (!device::settings().check || std::exchange(block.unwrittenReported, true)) return;
  const std::optional<Actor>& writer = block.history.lastWriter();
  device::Finding finding{
      device::Kind::UninitializedRead, writer ? writer->site : isa::Site(),
      fmt::format(
          "'{}' {} {}, which {}", reader.name, verb,
          device::describeBytes(device::Space::Global, gap.begin, gap.end),
          writer ? fmt::format("'{}' left unwritten", writer->name) : "nothing has written")};
  finding.notes.push_back({{},
                           "a device does not clear new global memory; write all of an output, or "
                           "clear it first with aclrtMemset"});
  device::publish(finding);
}

void Transfer::run(Lock& lock, const Actor& actor) const {
  if (source) noteUse(*source, GlobalUse::Kind::Read, rows, rows.sourcePitch, actor);
  noteUse(target, GlobalUse::Kind::Write, rows, rows.targetPitch, actor);
  Block* copiedOut =
      source && target.memory != Range::Memory::Device ? source->block.get() : nullptr;
  const bool isOrdered = copiedOut != nullptr && !copiedOut->history.mayBeEarly(actor);

  std::optional<WrittenBytes::Gap> gap;
  {
    const Unlocked unlocked(lock);
    gap = passOnWritten(*this);
    for (uint64_t row = 0; row < rows.height; ++row) {
      void* to = reinterpret_cast<void*>(target.begin + (row * rows.targetPitch));
      if (source) {
        std::memmove(to, reinterpret_cast<void*>(source->begin + (row * rows.sourcePitch)),
                     rows.width);
      } else if (fillsWords) {
        for (uint64_t at = 0; at < rows.width; at += sizeof fill) {
          std::memcpy(static_cast<std::byte*>(to) + at, &fill, sizeof fill);
        }
      } else {
        std::memset(to, fill, rows.width);
      }
    }
  }
  if (gap && isOrdered) reportUnwritten(*copiedOut, *gap, actor, "copies out");
}

}  // namespace foothill::runtime
