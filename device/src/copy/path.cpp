#include "copy/path.h"

#include "foothill/device/block_cores.h"
#include "foothill/device/global_store.h"

namespace foothill::device {
namespace {

Space spaceOf(const Call& call, CopyEnd end, const char* role) {
  return end.local == nullptr ? Space::Global : call.spaceOf(*end.local, role);
}

/// A vector core fills TSCM by asking its cube core to.
bool fillsSharedMemory(const Transfer& transfer) {
  return transfer.target.local != nullptr &&
         transfer.target.local->logicPos == static_cast<uint8_t>(isa::Position::TSCM);
}

/// These stand in for the paths of the same ends, on a family that counts in their smaller units.
constexpr Path kFinerPaths[] = {
    {Space::L1, Space::BiasTable, Pipe::Mte1, Unit::Cube, forms::kCopyToBiasTable, 32},
    {Space::L1, Space::FixpipeBuffer, Pipe::Fix, Unit::Cube, forms::kCopyToFixpipeBuffer, 64},
};

const Path* inUnitsOf(const Family& family, const Path& path) {
  if (path.blockBytes == kBlockBytes) return &path;
  const uint32_t unit =
      path.to == Space::BiasTable ? family.biasBlockBytes : family.fixpipeBlockBytes;
  for (const Path& finer : kFinerPaths) {
    if (finer.to == path.to && finer.blockBytes == unit) return &finer;
  }
  return &path;
}

}  // namespace

const Path* choosePath(const Call& call, std::span<const Path> paths, const Transfer& transfer,
                       const char* manner) {
  const Space from = spaceOf(call, transfer.source, "src");
  const Space to = spaceOf(call, transfer.target, "dst");
  for (const Path& path : paths) {
    if (path.from != from || path.to != to) continue;
    const bool onEitherCore = from == Space::Global && fillsSharedMemory(transfer);
    if (!onEitherCore && !call.runsOn(path.unit)) return nullptr;
    if (!path.support.on(call.family()).documented().has(transfer.type)) {
      call.requireForm(path.support,
                       fmt::format("{}from {} to {}", manner, nameOf(from), nameOf(to)),
                       transfer.type);
    }
    return inUnitsOf(call.family(), path);
  }
  call.fault(Kind::UnsupportedOnSoc, "in this form cannot copy from {} to {} on {}", nameOf(from),
             nameOf(to), call.core().chip().name);
}

Access bindSource(const Call& call, const Transfer& transfer, const Footprint& footprint) {
  const Role role = roleIn(transfer, AccessKind::Read);
  const CopyEnd end = transfer.source;
  return end.local == nullptr ? call.global(end.global, role, footprint)
                              : call.local(*end.local, role, footprint);
}

Access bindTarget(const Call& call, const Transfer& transfer, const Footprint& footprint) {
  const Role role = roleIn(transfer, AccessKind::Write);
  const CopyEnd end = transfer.target;
  return end.local == nullptr
             ? bindGlobalTarget(call, end.global, role.elementBits, footprint, transfer.type)
             : call.local(*end.local, role, footprint);
}

void moveElements(const Call& call, const Access& target, const Access& source) {
  if (isAtomic(target.kind)) return storeGlobal(call, target, call.packed(source));
  if (target.footprint.isContiguous() && source.footprint.isContiguous()) {
    std::memmove(target.data, source.data, source.footprint.bytes());
    return;
  }
  if (target.footprint.isContiguous())
    return pack(source, target.data, 0, source.footprint.bytes());
  // Finding a place in a patterned row takes a search, which is too slow to repeat for each run.
  if (!target.footprint.pattern().empty()) return unpack(target, call.packed(source));
  uint64_t done = 0;
  source.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    unpack(target, source.data + offset, done, bytes);
    done += bytes;
  });
}

void runTransfer(const Call& call, Pipe pipe, const Transfer& transfer, const Footprint& written,
                 const Footprint& read) {
  if (read.bytes() == 0) return;
  const Access accesses[] = {bindTarget(call, transfer, written), bindSource(call, transfer, read)};
  call.issue(pipe, Flow::InOrder, accesses);
  moveElements(call, accesses[0], accesses[1]);
  if (accesses[0].space == Space::L1) handOver(call, pipe, accesses[0]);
}

Footprint gridOf(const Call& call, Run first, std::span<const Axis> axes) {
  while (!axes.empty() && (axes.front().count == 1 || axes.front().stride == first.bytes)) {
    first.bytes *= axes.front().count;
    axes = axes.subspan(1);
  }
  while (!axes.empty() && axes.back().count == 1) axes = axes.first(axes.size() - 1);

  // The outermost axis is the footprint's own stride, and the others are spelled out as its row.
  const Axis outer = axes.empty() ? Axis{1, 0} : axes.back();
  std::span<Run> row = call.scratch<Run>(1);
  row[0] = first;
  for (const Axis& axis : axes.first(axes.empty() ? 0 : axes.size() - 1)) {
    const std::span<Run> wider = call.scratch<Run>(row.size() * axis.count);
    auto next = wider.begin();
    for (uint64_t step = 0; step < axis.count; ++step) {
      for (const Run& run : row) *next++ = {run.offset + (step * axis.stride), run.bytes};
    }
    row = wider;
  }
  return Footprint::patterned(row, outer.stride, first.bytes * row.size() * outer.count);
}

void requireWholeBlocks(const Call& call, const char* parameter, uint64_t bytes) {
  if (bytes % kBlockBytes == 0) return;
  call.fault(Kind::Misaligned, "needs {} to be a multiple of 32 bytes on the chip, but it is {}",
             parameter, bytes);
}

void requireByteRows(const Call& call, const Transfer& transfer, const CopyRows& rows) {
  constexpr int64_t kMostRowBytes = (1 << 21) - 1;
  call.checkField("blockCount", rows.count, 0, kMostCopyRows);
  call.requireRange("blockLen", rows.length, 0, kMostRowBytes);
  if (rows.length % elementBytesOf(transfer) != 0) {
    call.report(Kind::BadParameter, "got blockLen = {} bytes, which is no whole number of {}",
                rows.length, nameOf(transfer.type));
  }
}

}  // namespace foothill::device
