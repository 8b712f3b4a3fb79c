// DataCopy of whole 32-byte blocks, contiguous or in rows.
#include "foothill/device/global_store.h"
#include "foothill/isa/copy.h"

namespace foothill::isa {
namespace {

using namespace device;

const Operation kDataCopy{"DataCopy"};

constexpr int64_t kMostRows = 4095;

struct Path {
  Space from;
  Space to;
  Pipe pipe;
  Unit unit;
};

constexpr Path kPaths[] = {
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector},
    {Space::Ub, Space::Global, Pipe::Mte3, Unit::Vector},
    {Space::Ub, Space::Ub, Pipe::V, Unit::Vector},
    {Space::Global, Space::L1, Pipe::Mte2, Unit::Cube},
};

const Path& findPath(const Call& call, CopyEnd target, CopyEnd source) {
  const Space from = source.local == nullptr ? Space::Global : call.spaceOf(*source.local, "src");
  const Space to = target.local == nullptr ? Space::Global : call.spaceOf(*target.local, "dst");
  for (const Path& path : kPaths) {
    if (path.from == from && path.to == to) return path;
  }
  call.fault(Kind::UnsupportedOnSoc, "cannot copy from {} to {} on {}", nameOf(from), nameOf(to),
             call.core().chip().name);
}

Access bind(const Call& call, CopyEnd end, Role role, const Footprint& footprint) {
  if (end.local != nullptr) return call.local(*end.local, role, footprint);
  return writes(role.kind) ? bindGlobalTarget(call, end.global, role.elementBits, footprint)
                           : call.global(end.global, role, footprint);
}

void transfer(const Call& call, const Path& path, ElementType type, CopyEnd target,
              const Footprint& written, CopyEnd source, const Footprint& read) {
  if (read.bytes() == 0) return;
  const auto bits = static_cast<uint16_t>(bitsOf(type));
  const Access accesses[] = {bind(call, target, {"dst", AccessKind::Write, bits}, written),
                             bind(call, source, {"src", AccessKind::Read, bits}, read)};
  call.issue(path.pipe, Flow::InOrder, accesses);
  if (path.to == Space::Global) return storeGlobal(call, accesses[0], call.packed(accesses[1]));
  uint64_t done = 0;
  read.forEachRun([&](uint64_t offset, uint64_t bytes) {
    unpack(accesses[0], accesses[1].data + offset, done, bytes);
    done += bytes;
  });
}

[[gnu::cold]] void reportTruncation(const Call& call, uint64_t count, uint64_t asked,
                                    uint64_t moved) {
  Finding finding = call.finding(Kind::TruncatedCopy,
                                 "is asked for {} elements ({} bytes), but moves only {} bytes",
                                 count, asked, moved);
  finding.notes.push_back({{},
                           "a device rounds the length down to 32 bytes; round the count up, or "
                           "use DataCopyPad"});
  call.core().report(std::move(finding));
}

}  // namespace

void copyElements(CopyEnd target, CopyEnd source, ElementType type, uint32_t elementBits,
                  uint64_t count, Site at) {
  const Call call(kDataCopy, at);
  const Path& path = findPath(call, target, source);
  if (!call.runsOn(path.unit)) return;
  call.requireRange("count", static_cast<int64_t>(count), 0, UINT32_MAX);
  const uint64_t asked = divideUp(count * elementBits, 8);
  const Footprint moved = Footprint::contiguous(alignDown(asked, kBlockBytes));
  if (moved.bytes() != asked) reportTruncation(call, count, asked, moved.bytes());
  transfer(call, path, type, target, moved, source, moved);
}

void copyBlocks(CopyEnd target, CopyEnd source, ElementType type, const BlockRows& rows, Site at) {
  const Call call(kDataCopy, at);
  const Path& path = findPath(call, target, source);
  if (!call.runsOn(path.unit)) return;
  call.requireRange("blockCount", rows.count, 0, kMostRows);
  call.requireRange("blockLen", rows.length, 0, UINT16_MAX);
  call.requireRange("srcGap", rows.sourceGap, 0, UINT16_MAX);
  call.requireRange("dstGap", rows.targetGap, 0, UINT16_MAX);
  const uint64_t rowBytes = rows.length * kBlockBytes;
  const auto withGap = [&](int64_t gap) {
    return Footprint::rows(rowBytes, rowBytes + (gap * kBlockBytes), rowBytes * rows.count);
  };
  transfer(call, path, type, target, withGap(rows.targetGap), source, withGap(rows.sourceGap));
}

}  // namespace foothill::isa
