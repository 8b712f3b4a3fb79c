// DataCopyPad: rows of any length between global memory and UB.
#include <array>
#include <numeric>

#include "copy/path.h"

namespace foothill::isa {
namespace {

using namespace device;

// A chip that has the call has both.
constexpr Path kPaths[] = {
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector, calls::kDataCopy.support},
    {Space::Ub, Space::Global, Pipe::Mte3, Unit::Vector, calls::kDataCopy.support},
};

struct PadRegister : CoreState {
  uint64_t value = 0;
  bool chosen = false;  ///< by SetPadValue, rather than left behind by another copy
};

const Path* startCopy(const Call& call, const Transfer& transfer, const CopyRows& rows) {
  call.requireSupport(transfer.type);
  const Path* path = choosePath(call, kPaths, transfer);
  if (path == nullptr) return nullptr;
  requireByteRows(call, transfer, rows);
  return rows.count == 0 || rows.length == 0 ? nullptr : path;
}

/// Loads the register as the call does, and says whether the kernel chose what it now holds.
bool loadPadRegister(const Call& call, uint32_t elementBytes, const RowPadding& padding) {
  auto& pad = call.core().state<PadRegister>();
  if (padding.hasValue) {
    pad.value = padding.value;
    pad.chosen = false;
  }
  const bool chosen = padding.hasValue || pad.chosen;
  const bool used = padding.left != 0 || padding.right != 0;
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

}  // namespace

void loadPadded(const Transfer& transfer, const CopyRows& rows, const RowPadding& padding,
                Site at) {
  const Call call(calls::kDataCopyPad, at);
  const Path* path = startCopy(call, transfer, rows);
  if (path == nullptr) return;
  const uint32_t size = elementBytesOf(transfer);
  call.requireRange("leftPadding", padding.left, 0, kBlockBytes / size);
  call.requireRange("rightPadding", padding.right, 0, kBlockBytes / size);
  const bool valueChosen = loadPadRegister(call, size, padding);
  const bool repeatsFirst = padding.left == 0 && padding.right == 0;

  const Run data{uint64_t{padding.left} * size, static_cast<uint64_t>(rows.length)};
  const uint64_t dataEnd = data.offset + data.bytes;
  const uint64_t rowBytes = alignUp(dataEnd + (padding.right * size), kBlockBytes);
  const uint64_t stride = rowBytes + (rows.targetGap * kBlockBytes);
  const Run sides[] = {{0, data.offset}, {dataEnd, rowBytes - dataEnd}};
  const std::span<const Run> filler(sides + (sides[0].bytes == 0 ? 1 : 0),
                                    sides + (sides[1].bytes == 0 ? 1 : 2));

  const Access target =
      bindTarget(call, transfer, Footprint::patterned({&data, 1}, stride, data.bytes * rows.count));
  const Role fillerRole{"dst",
                        repeatsFirst || valueChosen ? AccessKind::Write : AccessKind::Clobber,
                        target.elementBits};
  const Access accesses[] = {
      target, bindSource(call, transfer, spacedRows(rows.count, rows.length, rows.sourceGap)),
      call.local(*transfer.target.local, fillerRole,
                 Footprint::patterned(filler, stride, (rowBytes - data.bytes) * rows.count))};
  call.issue(path->pipe, Flow::InOrder, std::span(accesses).first(filler.empty() ? 2 : 3));

  moveElements(call, target, accesses[1]);
  if (filler.empty()) return;
  const uint32_t period = std::gcd(size, 8U);
  uint64_t element = call.core().state<PadRegister>().value;
  for (int64_t index = 0; index < rows.count; ++index) {
    std::byte* row = target.data + (index * stride);
    if (repeatsFirst) std::memcpy(&element, row, sizeof(element));
    const auto words = repeated(element, period);
    for (const Run& run : filler) std::memcpy(row + run.offset, words.data(), run.bytes);
  }
}

void storeUnaligned(const Transfer& transfer, const CopyRows& rows, Site at) {
  const Call call(calls::kDataCopyPad, at);
  const Path* path = startCopy(call, transfer, rows);
  if (path == nullptr) return;
  runTransfer(call, path->pipe, transfer, spacedRows(rows.count, rows.length, rows.targetGap),
              blockAlignedRows(rows));
}

void setPadValue(uint64_t value, Site at) {
  const Call call(calls::kSetPadValue, at);
  call.requireSupport();
  auto& pad = call.core().state<PadRegister>();
  pad.value = value;
  pad.chosen = true;
}

}  // namespace foothill::isa
