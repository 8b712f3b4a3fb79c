// DataCopy of whole 32-byte blocks: contiguous, in rows, or as slices of a tensor.
#include <array>

#include "copy/loop_mode.h"
#include "core/kept_calls.h"
#include "foothill/device/control.h"
#include "foothill/device/settings.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr Path kPaths[] = {
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector, calls::kDataCopy.support},
    {Space::Ub, Space::Global, Pipe::Mte3, Unit::Vector, calls::kDataCopy.support},
    {Space::Ub, Space::Ub, Pipe::V, Unit::Vector, calls::kDataCopy.support},
    {Space::Global, Space::L1, Pipe::Mte2, Unit::Cube, forms::kCopyGmToL1},
    {Space::L1, Space::Global, Pipe::Mte3, Unit::Cube, forms::kCopyL1ToGm},
    {Space::Ub, Space::L1, Pipe::Mte3, Unit::Vector, forms::kCopyUbToL1},
    {Space::L1, Space::BiasTable, Pipe::Mte1, Unit::Cube, forms::kCopyToBiasTable, 64},
    {Space::L1, Space::FixpipeBuffer, Pipe::Fix, Unit::Cube, forms::kCopyToFixpipeBuffer, 128},
};

constexpr Path kSlicePaths[] = {
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector, forms::kCopySlices},
    {Space::Ub, Space::Global, Pipe::Mte3, Unit::Vector, forms::kCopySlices},
};

constexpr uint32_t kMostDimensions = 8;

[[gnu::cold]] void reportTruncation(const Call& call, uint64_t count, uint64_t asked,
                                    uint64_t moved) {
  Finding finding = call.finding(Kind::TruncatedCopy,
                                 "is asked for {} elements ({} bytes), but moves only {} bytes",
                                 count, asked, moved);
  finding.notes.emplace_back().message =
      "a device rounds the length down to 32 bytes; round the count up, or use DataCopyPad";
  call.core().report(std::move(finding));
}

/// How many pieces of `pieceLength` elements one dimension holds.
uint64_t countPieces(const Call& call, const Slice& slice, uint64_t pieceLength) {
  call.requireRange("endIndex", slice.endIndex, slice.startIndex,
                    slice.shapeValue == 0 ? UINT32_MAX : slice.shapeValue);
  const uint64_t span = uint64_t{slice.endIndex} - slice.startIndex + 1;
  return (span + slice.stride) / (pieceLength + slice.stride);
}

Footprint footprintOf(const Call& call, std::span<const Slice> slices, uint64_t elementBytes,
                      bool onChip) {
  // Far beyond any memory, and small enough that no sum of offsets overflows.
  constexpr uint64_t kMostBytes = uint64_t{1} << 48;
  call.requireRange("burstLen", slices[0].burstLen, 1, UINT16_MAX);
  Run first{0, uint64_t{slices[0].burstLen} * kBlockBytes};
  std::array<Axis, kMostDimensions> axes{};
  uint64_t step = elementBytes;
  for (size_t dimension = 0; dimension < slices.size(); ++dimension) {
    const Slice& slice = slices[dimension];
    if (dimension > 0) {
      call.requireRange("burstLen", slice.burstLen, 1, 1);
      call.requireRange("shapeValue", slices[dimension - 1].shapeValue, 1, kMostBytes / step);
      step *= slices[dimension - 1].shapeValue;
    }
    call.requireRange("endIndex", slice.endIndex, 0, kMostBytes / step);
    const uint64_t pieceLength = dimension == 0 ? first.bytes / elementBytes : 1;
    Axis& axis = axes[dimension];
    axis = {countPieces(call, slice, pieceLength), (pieceLength + slice.stride) * step};
    if (onChip && axis.count > 1) requireWholeBlocks(call, "the step between pieces", axis.stride);
    first.offset += slice.startIndex * step;
  }
  if (onChip) requireWholeBlocks(call, "the offset of the first piece", first.offset);
  return gridOf(call, first, std::span(axes).first(slices.size()));
}

/// The pages of these copies ask for this, though the general table lets GM be any address.
void checkGlobalAlignment(const Call& call, const Path& path, const Transfer& transfer) {
  const bool loads = path.from == Space::Global && path.to == Space::Ub;
  if (!loads && (path.from != Space::Ub || path.to != Space::Global)) return;
  const auto address =
      reinterpret_cast<uintptr_t>((loads ? transfer.source : transfer.target).global);
  const uint32_t mask = alignmentMaskOf(transfer);
  if ((address & mask) == 0) return;
  call.warn(Kind::Misaligned,
            "needs '{}' to start on a {}-byte boundary in GM, as its {} elements do; DataCopyPad "
            "takes any address",
            loads ? "src" : "dst", mask + 1, nameOf(transfer.type));
}

[[gnu::noinline]] void copyOnAnyPath(const Transfer& transfer, uint64_t count, Site at) {
  const Call call(calls::kDataCopy, at);
  const Path* path = choosePath(call, kPaths, transfer);
  if (path == nullptr) return;
  checkGlobalAlignment(call, *path, transfer);
  call.requireRange("count", static_cast<int64_t>(count), 0, UINT32_MAX);
  const uint64_t asked = divideUp(count * transfer.elementBits, 8);
  const Footprint moved = Footprint::contiguous(alignDown(asked, kBlockBytes));
  if (moved.bytes() != asked) reportTruncation(call, count, asked, moved.bytes());
  runInLoops(call, *path, transfer, moved, moved);
}

/// Nearly every copy loads or stores whole blocks of UB, which any chip can do for any type.
template <Pipe pipe>
struct PlainCopy {
  static constexpr bool kLoads = pipe == Pipe::Mte2;
  static constexpr size_t kLocal = kLoads ? 0 : 1;  ///< among the accesses
  static constexpr size_t kGlobal = 1 - kLocal;

  static const LocalAddress& localOf(const Transfer& transfer) {
    return *(kLoads ? transfer.target : transfer.source).local;
  }
  static const void* globalOf(const Transfer& transfer) {
    return (kLoads ? transfer.source : transfer.target).global;
  }
  static CallKey keyOf(const Transfer& transfer, uint64_t count, Site at) {
    return {&calls::kDataCopy, at.file, at.line, count, transfer.elementBits, transfer.type, pipe};
  }
  static bool isAtomic(const Core& core) {
    const auto* control = kLoads ? nullptr : core.stateOrNull<ControlRegister>();
    return control != nullptr && control->isAtomic();
  }

  static bool isInLoops(const Core& core) {
    const auto [from, to] =
        kLoads ? std::pair(Space::Global, Space::Ub) : std::pair(Space::Ub, Space::Global);
    return CopyLoops::of(core, from, to).rounds() != 1;
  }

  static void issue(const Core& core, const KeptCall& kept) {
    core.emit(*kept.instruction);
    std::memmove(kept.accesses[0].data, kept.accesses[1].data, kept.accesses[0].footprint.bytes());
  }

  [[gnu::noinline]] static void runFirst(const Transfer& transfer, uint64_t count, Site at) {
    Core& core = Core::current();
    const LocalAddress& tensor = localOf(transfer);
    const uint64_t bits = count * transfer.elementBits;
    if (!settings().fastPaths || core.id().type == AIC ||
        core.memory().spaceOf(tensor.logicPos) != Space::Ub || count > UINT32_MAX || bits == 0 ||
        bits % (8 * kBlockBytes) != 0 || isAtomic(core) || isInLoops(core) ||
        (reinterpret_cast<uintptr_t>(globalOf(transfer)) & alignmentMaskOf(transfer)) != 0) {
      return copyOnAnyPath(transfer, count, at);
    }
    const Call call(calls::kDataCopy, at);
    const CallKey key = keyOf(transfer, count, at);
    auto& calls = core.state<KeptCalls>();
    KeptCall& kept = calls.makeRoom(core, key, tensor);
    const Role roles[] = {roleIn(transfer, AccessKind::Write), roleIn(transfer, AccessKind::Read)};
    const Footprint moved = Footprint::contiguous(bits / 8);
    for (size_t index = 0; index < 2; ++index) {
      kept.accesses[index] = index == kLocal
                                 ? bindLocal(call, tensor, Space::Ub, roles[index], moved)
                                 : bindGlobal(call, globalOf(transfer), roles[index], moved);
    }
    const auto& view = core.state<GlobalView>();
    const GlobalView::Range* allocation = view.find(kept.accesses[kGlobal].address, bits / 8);
    kept.memory = &view.memory;
    kept.allocation = allocation == nullptr ? GlobalView::Range{} : *allocation;
    kept.generation = view.generation;
    kept.alignmentMask = alignmentMaskOf(transfer);
    calls.keep(core, kept, key, 2, tensor);
    issue(core, kept);
  }

  static void run(const Transfer& transfer, uint64_t count, Site at) {
    Core* core = Core::currentOrNull();
    const LocalAddress& tensor = localOf(transfer);
    KeptCall* kept =
        core == nullptr ? nullptr : KeptCalls::find(*core, keyOf(transfer, count, at), tensor);
    const auto address = reinterpret_cast<uintptr_t>(globalOf(transfer));
    if (kept == nullptr || !kept->tensors[0].standsFor(tensor) || isAtomic(*core) ||
        kept->generation != kept->memory->generation() || (address & kept->alignmentMask) != 0 ||
        !kept->allocation.holds(address, kept->accesses[kGlobal].footprint.bytes())) [[unlikely]] {
      return runFirst(transfer, count, at);
    }
    kept->accesses[kGlobal].address = address;
    kept->accesses[kGlobal].data = reinterpret_cast<std::byte*>(address);
    if (const uint64_t bytes = kept->accesses[kGlobal].footprint.bytes();
        bytes <= Lookahead::kSmallBytes) {
      Lookahead::afterSmallCopy(address, bytes);
    } else if (!kLoads) {
      core->state<KeptCalls>().lookahead.afterLargeStore(address, bytes);
    }
    countGlobalAccess(*core, kLoads ? AccessKind::Read : AccessKind::Write, at);
    issue(*core, *kept);
  }
};

}  // namespace

void copyElements(const Transfer& transfer, uint64_t count, Site at) {
  const bool toChip = transfer.target.local != nullptr;
  const bool fromChip = transfer.source.local != nullptr;
  if (toChip && !fromChip) return PlainCopy<Pipe::Mte2>::run(transfer, count, at);
  if (fromChip && !toChip) return PlainCopy<Pipe::Mte3>::run(transfer, count, at);
  copyOnAnyPath(transfer, count, at);
}

void copyBlocks(const Transfer& transfer, const CopyRows& rows, Site at) {
  const Call call(calls::kDataCopy, at);
  const Path* path = choosePath(call, kPaths, transfer);
  if (path == nullptr) return;
  checkGlobalAlignment(call, *path, transfer);
  call.checkField("blockCount", rows.count, 0, kMostCopyRows);
  const auto withGap = [&](uint64_t gapBytes) {
    return spacedRows(rows.count, rows.length * path->blockBytes, gapBytes);
  };
  runInLoops(call, *path, transfer, withGap(rows.targetGap * path->blockBytes),
             withGap(rows.sourceGap * kBlockBytes));
}

void copySlices(const Transfer& transfer, const Slice* target, const Slice* source,
                uint32_t dimensions, Site at) {
  const Call call(calls::kDataCopy, at);
  const Path* path = choosePath(call, kSlicePaths, transfer, "in slices ");
  if (path == nullptr) return;
  call.requireRange("dimValue", dimensions, 1, kMostDimensions);
  const uint32_t size = elementBytesOf(transfer);
  const Footprint written = footprintOf(call, {target, dimensions}, size, path->to == Space::Ub);
  const Footprint read = footprintOf(call, {source, dimensions}, size, path->from == Space::Ub);
  if (written.bytes() != read.bytes() || target->burstLen != source->burstLen) {
    call.fault(
        Kind::BadParameter,
        "slices {} bytes with burstLen = {} from 'src', but {} with burstLen = {} from 'dst'",
        read.bytes(), source->burstLen, written.bytes(), target->burstLen);
  }
  runTransfer(call, path->pipe, transfer, written, read);
}

}  // namespace foothill::isa
