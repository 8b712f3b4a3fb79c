#include "vector/dequant.h"

#include <algorithm>
#include <cmath>

#include "foothill/device/convert.h"
#include "foothill/device/simd/elementwise.h"
#include "foothill/device/sum_conversion.h"
#include "vector/lanewise.h"

namespace foothill::device {
namespace {

uint64_t dequantRegister(const Call& call) {
  const std::optional<uint64_t>& bits = call.core().state<VectorRegisters>().dequant;
  if (!bits) call.report(Kind::BadParameter, "needs a scale, but SetDeqScale has not been called");
  return bits.value_or(0);
}

}  // namespace

float dequantScale(const Call& call) {
  return isa::Half::fromBits(static_cast<uint16_t>(dequantRegister(call)));
}

void dequantise(const Call& call, float scale, std::byte* halves, const std::byte* integers,
                size_t count) {
  const std::span<float> values = call.scratch<float>(count);
  std::byte* bytes = std::as_writable_bytes(values).data();
  toFloats(ElementType::Int32, integers, values.data(), count);
  simd::findElementwise(isa::Elementwise::Muls, ElementType::Float)
      .run(bytes, bytes, nullptr, isa::scalarBits(scale), values.size_bytes());
  fromFloats(ElementType::Half, values.data(), halves, count);
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

constexpr uint32_t kTableBytes = kDequantTableSize * sizeof(uint64_t);

std::byte quantise(int16_t value, Scale scale) {
  const double least = scale.isSigned() ? -128 : 0;
  const double result = std::nearbyint((value * double{scale.factor()}) + scale.offset());
  if (std::isnan(result)) return {};
  return static_cast<std::byte>(static_cast<int>(std::clamp(result, least, least + 255)));
}

void castToBytes(const Call& call, const Walk& walk, const CastCall& request, bool byTable,
                 bool upperHalf) {
  const uint64_t bits = dequantRegister(call);
  LocalAddress half = *request.dst.tensor;
  half.advance(upperHalf ? kBlockBytes / 2 : 0);
  const LocalAddress table(Position::VECCALC, (bits & 0x3FFF) * kBlockBytes, kTableBytes);
  const Access accesses[] = {
      walk.bindSpread({&half, request.dst.blockStride, request.dst.repeatStride},
                      writing("dst", request.to, kBlockBytes / 2), kDequantTableSize),
      walk.bind(request.src, reading("src", request.from)),
      call.local(table, reading("vdeq", ElementType::UInt64),
                 Footprint::contiguous(byTable ? kTableBytes : 0))};
  call.issue(Pipe::V, Flow::InOrder, std::span(accesses, byTable ? 3 : 2));

  uint64_t factors[kDequantTableSize];
  std::ranges::fill(factors, bits);
  if (byTable) std::memcpy(factors, accesses[2].data, kTableBytes);
  const std::span<uint8_t> slots = call.scratch<uint8_t>(walk.elements());
  walk.forEachLane(
      [&](uint64_t at, uint64_t position) { slots[at] = position % kDequantTableSize; });
  mapLanes(call, walk, std::span(accesses, 2), [&](const LaneBatch& batch) {
    const auto* values = reinterpret_cast<const int16_t*>(batch.sources[0]);
    for (uint64_t at = 0; at < batch.count; ++at) {
      batch.target[at] = quantise(values[at], {factors[slots[batch.first + at]]});
    }
  });
}

void castToHalves(const Call& call, const Walk& walk, const CastCall& request) {
  const float scale = dequantScale(call);
  const Access operands[] = {walk.bind(request.dst, writing("dst", request.to)),
                             walk.bind(request.src, reading("src", request.from))};
  call.issue(Pipe::V, Flow::InOrder, operands);
  mapLanes(call, walk, operands, [&](const LaneBatch& batch) {
    dequantise(call, scale, batch.target, batch.sources[0], batch.count);
    walk.saturate(request.to, batch.target, batch.count);
  });
}

}  // namespace

void setDequantRegister(uint64_t bits, Site at) {
  const Call call(calls::kSetDeqScale, at);
  call.requireSupport();
  call.core().state<VectorRegisters>().dequant = bits;
}

void setDequantTable(const LocalAddress& table, const uint64_t* factors, Site at) {
  const Call call(calls::kSetDeqScale, at);
  if (!runsOnVector(call, ElementType::UInt64)) return;
  const Access access =
      inUb(call, table, writing("vdeq", ElementType::UInt64), Footprint::contiguous(kTableBytes));
  // The scalar unit fills the table, between the vector instructions that use it.
  call.core().order({Pipe::V, Pipe::S}, at);
  call.issue(Pipe::S, Flow::InOrder, {&access, 1});
  std::memcpy(access.data, factors, kTableBytes);
  call.core().order({Pipe::S, Pipe::V}, at);
  call.core().state<VectorRegisters>().dequant = table.bufferAddr / kBlockBytes;
}

void runCastDequant(const CastCall& request, bool byTable, bool upperHalf, Site at) {
  const Call call(calls::kCastDequant, at);
  if (!runsOnVector(call, request.from)) return;
  const TypeSet targets = request.from == ElementType::Int32 ? kHalf : kInteger8;
  if (!targets.has(request.to)) {
    call.fault(Kind::UnsupportedOnSoc, "turns {} into {}, not into {}", nameOf(request.from),
               namesOf(targets), nameOf(request.to));
  }
  const Walk walk(call, request.lanes, bitsOf(request.from));
  if (walk.elements() == 0) return;
  if (request.from == ElementType::Int32) return castToHalves(call, walk, request);
  castToBytes(call, walk, request, byTable, upperHalf);
}

}  // namespace foothill::isa
