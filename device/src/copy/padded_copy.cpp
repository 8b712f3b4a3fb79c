// DataCopyPad: rows of any length between global memory and UB.
#include <array>
#include <numeric>

#include "copy/loop_mode.h"
#include "foothill/device/block_cores.h"

namespace foothill::isa {
namespace {

using namespace device;

// A chip that has the call has the first two.
constexpr Path kPaths[] = {
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector, calls::kDataCopy.support},
    {Space::Ub, Space::Global, Pipe::Mte3, Unit::Vector, calls::kDataCopy.support},
    {Space::Global, Space::L1, Pipe::Mte2, Unit::Cube, forms::kCopyGmToL1Padded},
};

struct PadRegister : CoreState {
  uint64_t value = 0;
  bool chosen = false;  ///< by SetPadValue, rather than left behind by another copy
};

const Path* startCopy(const Call& call, const Transfer& transfer, const CopyRows& rows) {
  call.requireSupport(transfer.type);
  const bool reachesL1 = !forms::kCopyGmToL1Padded.on(call.family()).empty();
  const Path* path = choosePath(call, std::span(kPaths).first(reachesL1 ? 3 : 2), transfer);
  if (path == nullptr) return nullptr;
  requireByteRows(call, transfer, rows);
  constexpr int64_t kMostGap = (int64_t{1} << 40) - 1;
  if (rows.count > 1 && path->from == Space::Global) {
    call.requireRange("srcStride", rows.sourceGap, -rows.length, kMostGap);
  } else if (rows.count > 1) {
    call.requireRange("dstStride", rows.targetGap, 0, kMostGap);
  }
  const bool isEmpty =
      rows.count == 0 || rows.length == 0 || CopyLoops::of(call, *path).rounds() == 0;
  return isEmpty ? nullptr : path;
}

void requireGapOnChip(const Call& call, const char* name, const CopyRows& rows, int64_t gap) {
  if (rows.count > 1) call.requireRange(name, gap, 0, UINT32_MAX);
}

/// Loads the register as the call does, and says whether the kernel chose what it now holds.
bool loadPadRegister(const Call& call, uint32_t elementBytes, const RowPadding& padding,
                     bool used) {
  auto& pad = call.core().state<PadRegister>();
  if (padding.hasValue) {
    pad.value = padding.value;
    pad.chosen = false;
  }
  const bool chosen = padding.hasValue || pad.chosen;
  if (chosen && used && elementBytes > 4 && pad.value != 0) {
    call.report(Kind::BadParameter, "can pad 64-bit elements only with 0");
  }
  return chosen;
}

/// The low `bytes` of `element` over and over, for the most filler that one side of a row has.
std::array<uint64_t, 8> repeated(uint64_t element, uint32_t bytes) {
  const uint64_t mask = UINT64_MAX >> (64 - (8 * bytes));
  std::array<uint64_t, 8> words{};
  words.fill((element & mask) * (UINT64_MAX / mask));
  return words;
}

/// What a load writes in one round of its loops: rows, each with data amid filler.
struct PaddedRows {
  uint64_t count;
  Run data;
  uint64_t rowBytes;
  uint64_t stride;
};

/// `fillerKind` is `Clobber` if the kernel cannot know the filler's value.
void load(const Call& call, const Path& path, const Transfer& transfer, const Footprint& read,
          const PaddedRows& rows, bool repeatsFirst, AccessKind fillerKind) {
  const uint64_t dataEnd = rows.data.offset + rows.data.bytes;
  const Run sides[] = {{0, rows.data.offset}, {dataEnd, rows.rowBytes - dataEnd}};
  const std::span<const Run> filler(sides + (sides[0].bytes == 0 ? 1 : 0),
                                    sides + (sides[1].bytes == 0 ? 1 : 2));
  const CopyLoops& loops = CopyLoops::of(call, path);
  const auto ofRows = [&](std::span<const Run> runs, uint64_t bytes) {
    return loops.ofTarget(call, Footprint::patterned(runs, rows.stride, bytes * rows.count));
  };

  const Access target = bindTarget(call, transfer, ofRows({&rows.data, 1}, rows.data.bytes));
  const Access accesses[] = {
      target, bindSource(call, transfer, loops.ofSource(call, read)),
      call.local(*transfer.target.local, {"dst", fillerKind, target.elementBits},
                 ofRows(filler, rows.rowBytes - rows.data.bytes))};
  call.issue(path.pipe, Flow::InOrder, std::span(accesses).first(filler.empty() ? 2 : 3));

  moveElements(call, target, accesses[1]);
  const uint32_t period = std::gcd(elementBytesOf(transfer), 8U);
  uint64_t element = call.core().state<PadRegister>().value;
  for (uint64_t round = 0; round < (filler.empty() ? 0 : loops.rounds()); ++round) {
    std::byte* row = target.data + loops.targetOffset(round);
    for (uint64_t index = 0; index < rows.count; ++index, row += rows.stride) {
      if (repeatsFirst) std::memcpy(&element, row + rows.data.offset, period);
      const auto words = repeated(element, period);
      for (const Run& run : filler) std::memcpy(row + run.offset, words.data(), run.bytes);
    }
  }
  if (target.space != Space::L1) return;
  handOver(call, path.pipe, target);
  if (!filler.empty()) handOver(call, path.pipe, accesses[2]);
}

/// With a `pitch` on the chip, that counts in place of the gap, and `padding.hasValue` alone
/// chooses the filler.
void loadRows(const Call& call, const Transfer& transfer, const CopyRows& rows,
              const RowPadding& padding, std::optional<uint64_t> pitch) {
  const Path* path = startCopy(call, transfer, rows);
  if (path == nullptr) return;
  requireGapOnChip(call, "dstStride", rows, rows.targetGap);
  const uint32_t size = elementBytesOf(transfer);
  call.requireRange("leftPadding", padding.left, 0, kBlockBytes / size);
  call.requireRange("rightPadding", padding.right, 0, kBlockBytes / size);
  const bool onlyAligns = padding.left == 0 && padding.right == 0;
  const bool valueChosen = loadPadRegister(call, size, padding, !onlyAligns);
  const bool alignsWithValue = valueChosen && call.family().alignsRowsWithPadValue;
  const bool repeatsFirst = pitch ? !padding.hasValue : onlyAligns && !alignsWithValue;

  const Run data{uint64_t{padding.left} * size, static_cast<uint64_t>(rows.length)};
  const uint64_t rowBytes = alignUp(data.offset + data.bytes + (padding.right * size), kBlockBytes);
  load(call, *path, transfer, spacedRows(rows.count, rows.length, rows.sourceGap),
       {static_cast<uint64_t>(rows.count), data, rowBytes,
        pitch.value_or(rowBytes + (static_cast<uint64_t>(rows.targetGap) * kBlockBytes))},
       repeatsFirst, repeatsFirst || valueChosen ? AccessKind::Write : AccessKind::Clobber);
}

/// If `heedsRegister`, a value that SetPadValue chose is as good as one in `padding`.
void loadAsOneRow(const Call& call, const Transfer& transfer, const CopyRows& rows,
                  const RowPadding& padding, bool heedsRegister) {
  call.requireForm(forms::kCopyCompactly, "with PaddingMode::Compact");
  const Path* path = startCopy(call, transfer, rows);
  if (path == nullptr) return;
  const Footprint read = spacedRows(rows.count, rows.length, rows.sourceGap);
  const uint64_t bytes = alignUp(read.bytes(), kBlockBytes);
  const bool valueChosen =
      loadPadRegister(call, elementBytesOf(transfer), padding, bytes != read.bytes());
  load(call, *path, transfer, read, {1, {0, read.bytes()}, bytes, bytes},
       !(heedsRegister ? valueChosen : padding.hasValue), AccessKind::Write);
}

}  // namespace

void loadPadded(const Transfer& transfer, const CopyRows& rows, const RowPadding& padding,
                Site at) {
  loadRows({calls::kDataCopyPad, at}, transfer, rows, padding, std::nullopt);
}

void loadCompactly(const Transfer& transfer, const CopyRows& rows, const RowPadding& padding,
                   Site at) {
  loadAsOneRow({calls::kDataCopyPad, at}, transfer, rows, padding, true);
}

void storeUnaligned(const Transfer& transfer, const CopyRows& rows, Site at) {
  const Call call(calls::kDataCopyPad, at);
  const Path* path = startCopy(call, transfer, rows);
  if (path == nullptr) return;
  requireGapOnChip(call, "srcStride", rows, rows.sourceGap);
  runInLoops(call, *path, transfer, spacedRows(rows.count, rows.length, rows.targetGap),
             blockAlignedRows(rows));
}

void storeCompactly(const Transfer& transfer, const CopyRows& rows, Site at) {
  const Call call(calls::kDataCopyPad, at);
  call.requireForm(forms::kCopyCompactly, "with PaddingMode::Compact");
  const Path* path = startCopy(call, transfer, rows);
  if (path == nullptr) return;
  const Footprint written = spacedRows(rows.count, rows.length, rows.targetGap);
  runInLoops(call, *path, transfer, written, Footprint::contiguous(written.bytes()));
}

void copyPitchedRows(const Transfer& transfer, const PitchedRows& pitched,
                     const RowPadding& padding, Site at) {
  const auto [count, length, sourcePitch, targetPitch] = pitched;
  const bool loads = transfer.target.local != nullptr;
  const int64_t onChip = loads ? targetPitch : sourcePitch;
  // A wild pitch wraps round, and is refused below.
  const auto gap =
      static_cast<int64_t>(static_cast<uint64_t>(loads ? sourcePitch : targetPitch) - length);
  const CopyRows rows{count, length, loads ? gap : 0, loads ? 0 : gap};
  if (onChip == length && (!loads || padding.left + padding.right == 0)) {
    return loads ? loadAsOneRow({calls::kDataCopyPad, at}, transfer, rows, padding, false)
                 : storeCompactly(transfer, rows, at);
  }
  const Call call(calls::kDataCopyPad, at);
  if (count > 1) {
    call.requireRange("the stride on the chip", onChip, 0, UINT32_MAX);
    requireWholeBlocks(call, "the stride", onChip);
  }
  if (loads) return loadRows(call, transfer, rows, padding, onChip);
  const Path* path = startCopy(call, transfer, rows);
  if (path == nullptr) return;
  runInLoops(call, *path, transfer, spacedRows(count, length, rows.targetGap),
             Footprint::rows(length, onChip, count * length));
}

void setPadValue(uint64_t value, Site at) {
  const Call call(calls::kSetPadValue, at);
  call.requireSupport();
  auto& pad = call.core().state<PadRegister>();
  pad.value = value;
  pad.chosen = true;
}

}  // namespace foothill::isa
