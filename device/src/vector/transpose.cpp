#include "foothill/isa/transpose.h"

#include <array>

#include "foothill/device/simd/transpose.h"
#include "foothill/device/vector/overlap.h"
#include "vector/walk.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr TypeSet kShort = kHalf | kInteger16;

constexpr uint32_t kAddressesPerRegister = 8;
constexpr uint32_t kAddressRegisterCount = 8;

struct AddressRegisters : CoreState {
  /// With room to read a whole list from the last register.
  std::array<uint64_t, size_t{kAddressRegisterCount + 1} * kAddressesPerRegister> addresses{};
};

template <class T>
void transposeAs(std::byte* target, const std::byte* source, uint64_t rows, uint64_t columns) {
  simd::transposeMatrix(reinterpret_cast<const T*>(source), reinterpret_cast<T*>(target), rows,
                        rows, columns);
}

void transpose(ElementType type, std::byte* target, const std::byte* source, uint64_t rows,
               uint64_t columns) {
  constexpr std::array kBySize = {transposeAs<uint8_t>, transposeAs<uint16_t>,
                                  transposeAs<uint32_t>};
  kBySize[bitsOf(type) / 16](target, source, rows, columns);
}

uint64_t workBytes(const Call& call, const ImageTranspose& request) {
  if (!call.family().imageTransposeUsesScratch) return 0;
  const uint64_t tileBytes = (bitsOf(request.type) == 8 ? 32 : 16) * uint64_t{kBlockBytes};
  return tileBytes * (request.channelsLast ? (2 * request.channels) + 1 : request.channels + 2);
}

void transposeListed(const Call& call, BlockTranspose request, const LocalAddress* dst,
                     const LocalAddress* src) {
  request.repeats = repeatsOnDevice(call, request.repeats);
  if (request.repeats == 0) return;
  const uint32_t size = bitsOf(request.type) / 8;
  const uint32_t rowBytes = size == 1 ? kBlockBytes / 2 : kBlockBytes;
  const auto bind = [&](LocalAddress tensor, Role role, uint32_t blocks, bool highHalf) {
    // A single repeat starts one stride in.
    if (request.repeats == 1) tensor.advance(blocks * kBlockBytes);
    if (size == 1 && highHalf) tensor.advance(rowBytes);
    return inUb(
        call, tensor, role,
        Footprint::rows(rowBytes, uint64_t{blocks} * kBlockBytes, rowBytes * request.repeats));
  };
  const std::span<Access> operands = call.scratch<Access>(size_t{2} * kListedBlocks);
  const std::span<Access> targets = operands.first(kListedBlocks);
  const std::span<Access> sources = operands.last(kListedBlocks);
  for (uint32_t row = 0; row < kListedBlocks; ++row) {
    targets[row] = bind(dst[row], writing("dstList", request.type, rowBytes),
                        request.dstRepeatStride, request.dstHighHalf);
    sources[row] = bind(src[row], reading("srcList", request.type, rowBytes),
                        request.srcRepeatStride, request.srcHighHalf);
  }
  call.issue(Pipe::V, Flow::Mixed, operands);
  for (const Access& target : targets) {
    for (const Access& source : sources) {
      if (spansMeet(target, source)) checkOverlap(call, target, source, {rowBytes, rowBytes});
    }
  }

  const auto rowOf = [&](const Access& operand, int64_t repeat) {
    const Footprint& rows = operand.footprint;
    return operand.data + (repeat * (rows.isContiguous() ? rowBytes : rows.stride()));
  };
  alignas(kBlockBytes) std::byte before[kListedBlocks * kBlockBytes];
  alignas(kBlockBytes) std::byte after[kListedBlocks * kBlockBytes];
  for (int64_t repeat = 0; repeat < request.repeats; ++repeat) {
    for (size_t row = 0; row < kListedBlocks; ++row) {
      moveBytes(before + (row * rowBytes), rowOf(sources[row], repeat), rowBytes);
    }
    transpose(request.type, after, before, kListedBlocks, rowBytes / size);
    for (size_t row = 0; row < kListedBlocks; ++row) {
      moveBytes(rowOf(targets[row], repeat), after + (row * rowBytes), rowBytes);
    }
  }
}

void transposeAt(const Call& call, const BlockTranspose& request, const uint64_t* dst,
                 const uint64_t* src) {
  LocalAddress targets[kListedBlocks];
  LocalAddress sources[kListedBlocks];
  for (uint32_t row = 0; row < kListedBlocks; ++row) {
    targets[row] = addressInWord(dst[row], call.site());
    sources[row] = addressInWord(src[row], call.site());
  }
  transposeListed(call, request, targets, sources);
}

}  // namespace

void transposeSquare(ElementType type, const LocalAddress& dst, const LocalAddress& src, Site at) {
  const Call call(calls::kTranspose, at);
  if (!runsOnVector(call, type)) return;
  if (!kShort.has(type)) {
    call.fault(Kind::UnsupportedOnSoc, "takes {} for a 16 by 16 square, not {}", namesOf(kShort),
               nameOf(type));
  }
  constexpr uint64_t kSide = 16;
  constexpr uint64_t kBytes = kSide * kBlockBytes;
  const Access operands[] = {inUb(call, dst, writing("dst", type), Footprint::contiguous(kBytes)),
                             inUb(call, src, reading("src", type), Footprint::contiguous(kBytes))};
  call.issue(Pipe::V, Flow::Mixed, operands);
  checkOverlap(call, operands[0], operands[1], {kBytes, kBytes, Pairing::LaneForLane});
  std::byte* result = call.scratch(kBytes).data();
  transpose(type, result, operands[1].data, kSide, kSide);
  unpack(operands[0], result);
}

void transposeImages(const ImageTranspose& given, Site at) {
  const Call call(calls::kTranspose, at);
  if (!runsOnVector(call, given.type)) return;
  ImageTranspose request = given;
  if (bitsOf(request.type) == 4) request.type = ElementType::UInt8;  // a pair moves as one
  if (!call.family().transposesImages) {
    call.report(Kind::UnsupportedOnSoc, "takes only a 16 by 16 square on {}",
                call.core().chip().name);
  }
  constexpr int64_t kMostSide = 4095;
  call.requireRange("cSize", request.channels, 0, kMostSide);
  call.requireRange("hSize * wSize", request.pixels, 0, kMostSide);
  const uint64_t planeBytes = uint64_t{request.pixels} * bitsOf(request.type) / 8;
  if (planeBytes % kBlockBytes != 0) {
    call.report(Kind::BadParameter,
                "needs hSize * wSize to fill whole {}-byte blocks, not {} bytes", kBlockBytes,
                planeBytes);
  }
  const uint64_t imageBytes = planeBytes * request.channels;
  const Footprint all = Footprint::contiguous(imageBytes * request.images);
  if (all.bytes() == 0) return;
  const uint64_t work = workBytes(call, request);
  const Access operands[] = {
      inUb(call, *request.dst, writing("dst", request.type), all),
      inUb(call, *request.src, reading("src", request.type), all),
      work == 0 ? Access{}
                : inUb(call, *request.work, {"sharedTmpBuffer", AccessKind::Clobber},
                       Footprint::contiguous(work))};
  call.issue(Pipe::V, Flow::Mixed, std::span(operands, work == 0 ? 2 : 3));
  checkApart(call, operands[0], operands[1]);

  std::byte* result = call.scratch(all.bytes()).data();
  const auto [rows, columns] = request.channelsLast ? std::pair(request.pixels, request.channels)
                                                    : std::pair(request.channels, request.pixels);
  for (uint64_t start = 0; start < all.bytes(); start += imageBytes) {
    transpose(request.type, result + start, operands[1].data + start, rows, columns);
  }
  if (work != 0) std::memset(operands[2].data, 0xFF, work);
  unpack(operands[0], result);
}

void rejectTransposeType(int64_t type, Site at) {
  Call(calls::kTranspose, at)
      .fault(Kind::BadParameter,
             "got transposeType = {}, but takes only TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC and "
             "TRANSPOSE_NHWC2NCHW",
             type);
}

void transposeBlocks(const BlockTranspose& request, const LocalAddress* dst,
                     const LocalAddress* src, Site at) {
  const Call call(calls::kTransDataTo5HD, at);
  if (runsOnVector(call, request.type)) transposeListed(call, request, dst, src);
}

void transposeBlocksAt(const BlockTranspose& request, const uint64_t* dst, const uint64_t* src,
                       Site at) {
  const Call call(calls::kTransDataTo5HD, at);
  if (runsOnVector(call, request.type)) transposeAt(call, request, dst, src);
}

void transposeBlocksListedIn(const BlockTranspose& request, const LocalAddress& dst,
                             const LocalAddress& src, Site at) {
  const Call call(calls::kTransDataTo5HD, at);
  if (!runsOnVector(call, request.type)) return;
  const Footprint list = Footprint::contiguous(kListedBlocks * sizeof(uint64_t));
  const Access lists[] = {inUb(call, dst, reading("dst", ElementType::UInt64), list),
                          inUb(call, src, reading("src", ElementType::UInt64), list)};
  call.issue(Pipe::V, Flow::Mixed, lists);
  transposeAt(call, request, reinterpret_cast<const uint64_t*>(lists[0].data),
              reinterpret_cast<const uint64_t*>(lists[1].data));
}

uint64_t* addressRegister(uint32_t index, Site at) {
  const Call call(calls::kTransDataTo5HD, at);
  call.requireRange("an address register", index, 0, kAddressRegisterCount - 1);
  return &call.core().state<AddressRegisters>().addresses[size_t{index} * kAddressesPerRegister];
}

}  // namespace foothill::isa
