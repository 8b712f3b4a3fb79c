// The widening copy into the bias table, and the older chips' ways between L0C and UB.
#include "foothill/isa/cube_copy.h"

#include "copy/path.h"
#include "cube/fractal.h"
#include "foothill/device/convert.h"
#include "foothill/device/sum_conversion.h"

namespace foothill::isa {
namespace {

using namespace device;

struct ModeRow {
  TypeSet from;
  TypeSet to;
  uint64_t scaleBytes;  ///< for each column; zero where one scale serves all
};

// By DeqScale.
constexpr ModeRow kModes[] = {
    {kFloat, kHalf, 0},          {kInt32 | kHalf, kHalf, 0}, {kInt32, kHalf, 2},
    {kInt32, kInteger8, 0},      {kInt32, kInteger8, 8},     {kInt32, kHalf | kInt16, 0},
    {kInt32, kHalf | kInt16, 8},
};

uint64_t rowBytesOf(ElementType type) { return kFractalRows * bitsOf(type) / 8; }

/// A row counts fractals: all of each, or only its first line.
Footprint inL0c(const Call& call, ElementType type, bool wholeFractals, const CopyRows& rows,
                int64_t gap) {
  const uint64_t fractalBytes = kFractalRows * rowBytesOf(type);
  const Axis axes[] = {{static_cast<uint64_t>(rows.length), fractalBytes},
                       {static_cast<uint64_t>(rows.count), (rows.length + gap) * fractalBytes}};
  return gridOf(call, {0, wholeFractals ? fractalBytes : rowBytesOf(type)}, axes);
}

Footprint inUb(const Call& call, ElementType type, uint64_t lines, const CopyRows& rows,
               int64_t gap, uint32_t halfOfBlock) {
  const bool spread = bitsOf(type) == 8 && halfOfBlock < 2;
  const uint64_t lineStride = spread ? kBlockBytes : rowBytesOf(type);
  const Axis axes[] = {
      {lines, lineStride},
      {static_cast<uint64_t>(rows.count), (lines * lineStride) + (gap * kBlockBytes)}};
  return gridOf(call, {spread ? halfOfBlock * kFractalRows : 0, rowBytesOf(type)}, axes);
}

/// The conversion of one sum on its way to UB.
struct Dequantizer {
  ElementType from;
  ElementType to;
  const SumExchange& exchange;

  void run(const std::byte* sum, Scale scale, std::byte* out) const {
    const DeqScale mode = exchange.quantization;
    const bool hasWord = mode >= DeqScale::DEQ8;
    const bool isVector = kModes[static_cast<size_t>(mode)].scaleBytes != 0;
    const bool relu = exchange.relu || (hasWord && !isVector && scale.hasRelu());
    float value = 0;
    if (hasWord) {
      const int32_t whole = *reinterpret_cast<const int32_t*>(sum);
      value = to == ElementType::Int16
                  ? static_cast<float>(whole >> scale.shift())
                  : scale.prepare(whole) * bitCast<float>(static_cast<uint32_t>(scale.bits));
    } else {
      toFloats(from, sum, &value, 1);
      if (mode != DeqScale::DEQ_NONE) value *= Half::fromBits(static_cast<uint16_t>(scale.bits));
    }
    if (relu && value < 0) value = 0;
    if (bitsOf(to) == 8) {
      *out = std::byte{scale.toByte(value)};
    } else {
      fromFloats(to, &value, out, 1);
    }
  }
};

void dequantize(const Call& call, const Dequantizer& how, std::span<const Access> accesses,
                uint64_t rowElements) {
  const std::byte* sums = call.packed(accesses[1]);
  const std::span<std::byte> results = call.scratch(accesses[0].footprint.bytes());
  const uint64_t scaleBytes = kModes[static_cast<size_t>(how.exchange.quantization)].scaleBytes;
  const size_t resultBytes = bitsOf(how.to) / 8;
  const size_t count = results.size() / resultBytes;
  if (how.exchange.quantization == DeqScale::DEQ_NONE) {
    const std::span<std::byte> own = call.scratch(accesses[1].footprint.bytes());
    std::memcpy(own.data(), sums, own.size());
    if (how.exchange.relu) applyRelu(how.from, own.data(), count);
    convert({how.to, how.from}, results.data(), own.data(), count);
  } else {
    for (size_t at = 0; at < count; ++at) {
      Scale scale{how.exchange.scale};
      if (scaleBytes != 0) {
        const uint64_t group = scaleBytes == sizeof(Scale) ? at / rowElements : 0;
        const uint64_t index = (group * kFractalRows) + (at % kFractalRows);
        std::memcpy(&scale, accesses[2].data + (index * scaleBytes), scaleBytes);
      }
      how.run(sums + (at * bitsOf(how.from) / 8), scale, &results[at * resultBytes]);
    }
  }
  unpack(accesses[0], results.data());
}

void requireConversion(const Call& call, const Dequantizer& how, bool leavesL0c) {
  const auto mode = static_cast<size_t>(how.exchange.quantization);
  call.requireRange("deqScale", static_cast<int64_t>(mode), 0,
                    leavesL0c ? std::ssize(kModes) - 1 : 0);
  call.requireRange("sidStoreMode", how.exchange.halfOfBlock, 0, 2);
  const bool converts = leavesL0c && kModes[mode].from.has(how.from) && kModes[mode].to.has(how.to);
  if (!converts && (mode != 0 || how.from != how.to)) {
    call.fault(Kind::BadParameter, "cannot turn {} into {} with this deqScale", nameOf(how.from),
               nameOf(how.to));
  }
}

}  // namespace

void widenBias(TypedAddress target, TypedAddress source, const CopyRows& rows, Site at) {
  const Call call(calls::kWidenBias, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(source.type);
  call.requireSpace(target.address, "dst", Space::BiasTable);
  call.requireSpace(source.address, "src", Space::L1);
  call.checkField("blockCount", rows.count, 0, kMostCopyRows);
  const uint64_t unit = call.family().biasBlockBytes;
  const uint64_t rowBytes = rows.length * unit;
  if (rows.count * rowBytes == 0) return;
  const Access accesses[] = {
      call.local(target.address, roleOf("dst", AccessKind::Write, target.type),
                 spacedRows(rows.count, 2 * rowBytes, rows.targetGap * unit)),
      call.local(source.address, roleOf("src", AccessKind::Read, source.type),
                 spacedRows(rows.count, rowBytes, rows.sourceGap * kBlockBytes))};
  call.issue(Pipe::Mte1, Flow::InOrder, accesses);
  const std::span<float> values = call.scratch<float>(rows.count * rowBytes / sizeof(Half));
  toFloats(source.type, call.packed(accesses[1]), values.data(), values.size());
  unpack(accesses[0], std::as_bytes(values).data());
}

void exchangeSums(const Transfer& transfer, ElementType sourceType, const CopyRows& rows,
                  const SumExchange& exchange, Site at) {
  const Call call(calls::kCopyBetweenL0CAndUb, at);
  const auto isInL0c = [&](CopyEnd end, const char* role) {
    return end.local != nullptr && call.spaceOf(*end.local, role) == Space::L0C;
  };
  const bool leavesL0c = isInL0c(transfer.source, "src");
  const bool staysOnChip = transfer.source.local != nullptr && transfer.target.local != nullptr;
  if (!staysOnChip || (!leavesL0c && !isInL0c(transfer.target, "dst"))) {
    if (sourceType != transfer.type) call.fault(Kind::BadParameter, "converts only out of L0C");
    copyBlocks(transfer, rows, at);
    return;
  }
  call.requireSupport(sourceType);
  const LocalAddress& target = *transfer.target.local;
  const LocalAddress& source = *transfer.source.local;
  call.requireSpace(leavesL0c ? target : source, leavesL0c ? "dst" : "src", Space::Ub);
  const bool whole = exchange.blockMode == BlockMode::BLOCK_MODE_MATRIX;
  if (!whole && exchange.blockMode != BlockMode::BLOCK_MODE_VECTOR) {
    call.fault(Kind::BadParameter, "needs BLOCK_MODE_MATRIX or BLOCK_MODE_VECTOR to reach L0C");
  }
  const Dequantizer how{sourceType, transfer.type, exchange};
  requireConversion(call, how, leavesL0c);
  call.checkField("blockCount", rows.count, 0, kMostCopyRows);
  if (rows.count * rows.length == 0) return;

  const uint64_t lines = rows.length * (whole ? kFractalRows : 1);
  const auto bind = [&](const LocalAddress& tensor, Role role, ElementType type, int64_t gap) {
    role.elementBits = static_cast<uint16_t>(bitsOf(type));
    role.type = type;
    return call.local(tensor, role,
                      call.spaceOf(tensor, role.name) == Space::L0C
                          ? inL0c(call, type, whole, rows, gap)
                          : inUb(call, type, lines, rows, gap, exchange.halfOfBlock));
  };
  Access accesses[] = {bind(target, {"dst", AccessKind::Write}, how.to, rows.targetGap),
                       bind(source, {"src", AccessKind::Read}, how.from, rows.sourceGap),
                       {}};
  const uint64_t scaleBytes = kModes[static_cast<size_t>(exchange.quantization)].scaleBytes;
  if (scaleBytes != 0) {
    const uint64_t groups = scaleBytes == sizeof(Scale) ? rows.count : 1;
    accesses[2] = call.local(addressOfPointer(reinterpret_cast<const void*>(exchange.scalesAddress),
                                              Position::VECCALC, at),
                             {"deqTensorAddr", AccessKind::Read},
                             Footprint::contiguous(groups * kFractalRows * scaleBytes));
  }
  call.issue(Pipe::V, Flow::InOrder, {accesses, scaleBytes != 0 ? 3U : 2U});
  if (how.from == how.to && exchange.quantization == DeqScale::DEQ_NONE && !exchange.relu) {
    moveElements(call, accesses[0], accesses[1]);
  } else {
    dequantize(call, how, accesses, lines * kFractalRows);
  }
}

void broadcastSums(TypedAddress target, const LocalAddress& source, const CopyRows& rows, Site at) {
  const Call call(calls::kBroadCastVecToMM, at);
  call.requireSupport(target.type);
  call.requireSpace(target.address, "dst", Space::L0C);
  call.requireSpace(source, "src", Space::Ub);
  call.requireRange("blockCount", rows.count, 1, 255);
  call.requireRange("blockLen", rows.length, 1, 255);
  const uint64_t lineBytes = rowBytesOf(target.type);
  Role written = roleOf("dst", AccessKind::Write, target.type);
  written.alignment = static_cast<uint16_t>(kFractalRows * lineBytes);
  const Access accesses[] = {
      call.local(target.address, written, inL0c(call, target.type, true, rows, rows.targetGap)),
      call.local(source, roleOf("src", AccessKind::Read, target.type),
                 spacedRows(rows.count, rows.length * lineBytes, rows.sourceGap * kBlockBytes))};
  call.issue(Pipe::V, Flow::InOrder, accesses);
  const std::byte* lines = call.packed(accesses[1]);
  for (uint64_t line = 0; line < accesses[0].footprint.bytes() / lineBytes; ++line) {
    unpack(accesses[0], lines + (line / kFractalRows * lineBytes), line * lineBytes, lineBytes);
  }
}

}  // namespace foothill::isa
