#include <array>
#include <optional>

#include "foothill/ascendc/library/cube_950_calls.h"
#include "foothill/device/call.h"
#include "foothill/isa/cube_copy.h"
#include "foothill/isa/cube_modes.h"

namespace foothill::isa {
namespace {

using namespace device;
using enum CubeRegister;

/// Those that the kernel has not set are empty.
class Registers : public CoreState {
 public:
  std::optional<uint64_t>& operator[](CubeRegister which) {
    return values_.at(static_cast<size_t>(which));
  }

 private:
  std::array<std::optional<uint64_t>, static_cast<size_t>(StoreChannels) + 1> values_;
};

Registers& registers() { return Core::current().state<Registers>(); }

uint32_t bitsFrom(uint64_t word, int first, int width) {
  return (word >> first) & ((uint64_t{1} << width) - 1);
}

[[noreturn]] void refuse(const char* name, std::string_view what, Site at) {
  Core::current().fault({Kind::BadParameter, at, fmt::format("'{}' {}", name, what)});
}

constexpr int64_t kMostSourceStride = int64_t{1} << 40;

uint32_t elementBytesOf(const Transfer& transfer) { return divideUp(transfer.elementBits, 8); }

/// Each `piece` bytes become a block, which the pad register completes.
void widenToBlocks(Transfer transfer, const PitchedRows& rows, int64_t piece, Site at) {
  const uint32_t size = piece == 1 ? 1 : 2;
  transfer.type = size == 1 ? ElementType::UInt8 : ElementType::UInt16;
  transfer.elementBits = 8 * size;
  const auto right = static_cast<uint32_t>((kBlockBytes - piece) / size);
  copyPitchedRows(transfer, {rows.count, piece, piece, rows.targetPitch * kBlockBytes},
                  {true, 0, right, registers()[PadValue].value_or(0)}, at);
}

/// The first `piece` bytes of each block follow each other in L1.
void narrowBlocks(const Call& call, const Transfer& transfer, const PitchedRows& rows,
                  uint64_t piece) {
  const uint64_t bytes = rows.count * rows.length * piece;
  if (bytes == 0) return;
  const Access target =
      call.local(*transfer.target.local, {"dst", AccessKind::Write}, Footprint::contiguous(bytes));
  const std::span<Run> row = call.scratch<Run>(rows.length);
  for (uint64_t block = 0; block < row.size(); ++block) row[block] = {block * kBlockBytes, piece};
  const Access source =
      call.global(transfer.source.global, {"src", AccessKind::Read},
                  Footprint::patterned(row, rows.sourcePitch * kBlockBytes, bytes));
  call.issue(Pipe::Mte2, Flow::InOrder, std::array{target, source});
  pack(source, target.data, 0, bytes);
}

}  // namespace

void setCubeRegister(CubeRegister which, uint64_t value) { registers()[which] = value; }

void loadBlocksToL1(const Transfer& transfer, const PitchedRows& rows, uint32_t mode, Site at) {
  const Call call(calls::kDataCopy, at);
  if (!call.runsOn(Unit::Cube)) return;
  const bool widens = mode >= 1 && mode <= 5;
  call.requireRange("pad_func_mode", mode, 0, 8);
  call.requireRange("n_burst", rows.count, 0, (1 << 21) - 1);
  call.requireRange("len_burst", rows.length, widens ? 1 : 0, widens ? 1 : (1 << 21) - 1);
  call.requireRange("src_stride", rows.sourcePitch, 0, kMostSourceStride / kBlockBytes);
  if (mode > 5) return narrowBlocks(call, transfer, rows, uint64_t{1} << (mode - 4));
  if (rows.count > 1 && rows.targetPitch < rows.length) {
    call.report(Kind::BadParameter,
                "writes rows over each other: dst_stride leads from start to start, and is {} for "
                "len_burst = {}",
                rows.targetPitch, rows.length);
  }
  if (widens) return widenToBlocks(transfer, rows, int64_t{1} << (mode - 1), at);
  const auto gapOf = [&](int64_t pitch) { return rows.count > 1 ? pitch - rows.length : 0; };
  copyBlocks(transfer, {rows.count, rows.length, gapOf(rows.sourcePitch), gapOf(rows.targetPitch)},
             at);
}

void loadPaddedToL1(const Transfer& transfer, const PitchedRows& rows, uint32_t left,
                    uint32_t right, bool fillsFromRegister, Site at) {
  Registers& set = registers();
  const auto loopOf = [&](CubeRegister count, CubeRegister source, CubeRegister target) {
    return CopyLoop{*set[count], set[source].value_or(0), set[target].value_or(0)};
  };
  // The loops hold for this call alone, and not for the other copies into L1.
  const bool hasLoops = set[InnerLoopCount] && set[OuterLoopCount];
  if (hasLoops) {
    setLoopMode(LoopPath::GlobalToL1,
                loopOf(InnerLoopCount, InnerLoopSourceStride, InnerLoopTargetStride),
                loopOf(OuterLoopCount, OuterLoopSourceStride, OuterLoopTargetStride), at);
  }
  copyPitchedRows(transfer, rows, {fillsFromRegister, left, right, set[PadValue].value_or(0)}, at);
  if (hasLoops) resetLoopMode(LoopPath::GlobalToL1, at);
}

void loadTileToL1(const Transfer& transfer, const TileLoad& load, uint32_t decompression, Site at) {
  if (decompression != 0) {
    refuse("asc_copy_gm2l1", "got a decomp_mode other than 0, which is not documented", at);
  }
  loadTile({*transfer.target.local, transfer.type}, transfer.source, load, false, at);
}

void loadAsNz(const Transfer& transfer, const NzSource& source, Site at) {
  const char* name = source.isColumnMajor ? "asc_copy_gm2l1_dn2nz" : "asc_copy_gm2l1_nd2nz";
  const std::optional<uint64_t> shape = registers()[NzShape];
  if (!shape) refuse(name, "needs asc_set_gm2l1_nz_para to describe its target first", at);
  const int64_t matrices = bitsFrom(*shape, 0, 16);
  const uint32_t size = elementBytesOf(transfer);
  const auto elementsOf = [&](uint64_t stride, uint64_t count) -> int64_t {
    if (count <= 1) return 0;
    if (stride % size != 0 || stride > kMostSourceStride) {
      refuse(name, fmt::format("needs strides of whole elements, but got {} bytes", stride), at);
    }
    return static_cast<int64_t>(stride / size);
  };
  copyToNz(transfer,
           {matrices, static_cast<int64_t>(source.rows), static_cast<int64_t>(source.columns),
            elementsOf(source.matrixStride, matrices),
            elementsOf(source.lineStride, source.isColumnMajor ? source.columns : source.rows),
            bitsFrom(*shape, 32, 16), bitsFrom(*shape, 16, 16),
            int64_t{bitsFrom(*shape, 48, 16)} * kBlockBytes / size},
           source.isColumnMajor, source.narrowRows && source.columns <= 4, at);
}

void loadWindowsByRegisters(TypedAddress target, const LocalAddress& source, const WindowLoad& load,
                            Site at) {
  Registers& set = registers();
  const std::optional<uint64_t> padding = set[load.secondMap ? SecondWindowPadding : WindowPadding];
  if (load.secondMap && bitsFrom(padding.value_or(0), 32, 2) != 0) {
    refuse("asc_set_l12l0_padding_val", "chose padding by channel, which is not documented", at);
  }
  if (padding) setWindowPadding(*padding, at);

  constexpr uint64_t kOneRepeat = 1 << 16;
  const uint64_t repeat =
      set[load.secondMap ? SecondWindowRepeat : WindowRepeat].value_or(kOneRepeat);
  const uint32_t targetStride = bitsFrom(repeat, 32, 16);
  setWindowRepeat(bitsFrom(repeat, 0, 16), bitsFrom(repeat, 16, 8), bitsFrom(repeat, 24, 1),
                  targetStride, at);
  LocalAddress first = target.address;
  first.advance(int64_t{bitsFrom(repeat, 48, 16)} * 512);
  (targetStride == 0 ? loadWindows : loadWindowsWithStride)({first, target.type}, source, load, at);
}

void loadBias(uint64_t target, TypedAddress source, const CopyRows& rows, bool widens, Site at) {
  const LocalMemory& memory = Core::current().memory();
  if (memory.spaceAt(reinterpret_cast<const void*>(16 * target)) == Space::BiasTable) {
    target -= reinterpret_cast<uintptr_t>(memory.base(Space::BiasTable)) / 16;
  }
  const LocalAddress table =
      addressOfPointer(reinterpret_cast<const void*>(target), Position::C2, at);
  // A pointer to void stands for half or for float.
  const auto typeOr = [&](ElementType kept, ElementType usual) {
    return source.type == kept ? kept : usual;
  };
  if (widens) {
    return widenBias({table, ElementType::Float},
                     {source.address, typeOr(ElementType::BFloat16, ElementType::Half)}, rows, at);
  }
  copyBlocks({{&table, nullptr},
              {&source.address, nullptr},
              typeOr(ElementType::Int32, ElementType::Float),
              32},
             rows, at);
}

void loadBias(uint64_t target, TypedAddress source, uint32_t bytes, Site at) {
  const CopyRows row{1, bytes / kBlockBytes, 0, 0};
  if (bytes % kBlockBytes != 0) {
    Core::current().report({Kind::TruncatedCopy, at,
                            fmt::format("'asc_copy_l12bt' is asked for {} bytes, but moves only {}",
                                        bytes, row.length * kBlockBytes)});
  }
  loadBias(target, source, row, bitsOf(source.type) == 16, at);
}

void storeByRegisters(const char* name, const Transfer& transfer, ElementType sumType,
                      const SumStoreFields& fields, SumRoute route, Site at) {
  // The reference names these arguments, but not what their values do.
  const std::pair<bool, const char*> undocumented[] = {
      {fields.clip != 0, "clip_relu_pre"},
      {fields.relu > 1, "relu_pre above 1"},
      {fields.secondQuantization != 0, "quant_post"},
      {fields.secondRelu != 0, "relu_post"},
      {fields.secondClip, "clip_relu_post"},
      {fields.elementwise != 0, "eltwise_op"},
      {fields.padChannels, "c0_pad_en"},
      {fields.broadcast, "broadcast_en"},
  };
  for (const auto& [isUsed, argument] : undocumented) {
    if (isUsed) refuse(name, fmt::format("uses {}, which Foothill does not model", argument), at);
  }
  if (fields.rowMajor + fields.columnMajor + fields.splitChannels > 1) {
    refuse(name, "takes only one of nz2nd_en, nz2dn_en and the split of channels", at);
  }
  SumLayout layout = fields.splitChannels ? SumLayout::SplitFractal : SumLayout::Fractal;
  if (fields.rowMajor) layout = SumLayout::RowMajor;
  if (fields.columnMajor) {
    layout = SumLayout::ColumnMajor;
    route.sourceRowStep = bitsFrom(registers()[StoreChannels].value_or(0), 48, 16);
    if (route.sourceRowStep == 0) {
      refuse(name, "needs a stride from asc_set_l0c2gm_channel_para for nz2dn_en", at);
    }
  }
  const QuantMode_t mode = fields.quantization <= VQS322BF16_PRE
                               ? static_cast<QuantMode_t>(fields.quantization)
                               : rawStoreMode(fields.quantization, 0, at);
  if (transfer.type == ElementType::Other) {
    refuse(name,
           "needs a typed target: through void* it stores 4-bit results, which Foothill does not "
           "model",
           at);
  }
  copyRoutedSums(transfer.target, transfer.type, {*transfer.source.local, sumType},
                 {fields.m, fields.n, fields.sourceStride, fields.targetStride, layout, mode,
                  fields.relu != 0, fields.unitFlag},
                 route, at);
}

}  // namespace foothill::isa
