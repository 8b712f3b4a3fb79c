#include "foothill/isa/reduce.h"

#include <algorithm>
#include <numeric>

#include "foothill/device/vector/overlap.h"
#include "memory/run_list.h"
#include "vector/reduction.h"

namespace foothill::isa {
namespace {

using namespace device;
using enum ReduceOrder;

// By ReduceGroup, and by ReduceType.
constexpr const Operation* kByGroup[] = {&calls::kReducePairElem, &calls::kReduceDataBlock,
                                         &calls::kReduceRepeat};
constexpr const Operation* kOfAll[] = {&calls::kReduceSum, &calls::kReduceMax, &calls::kReduceMin};

constexpr int64_t kMostStride = UINT16_MAX;

/// A value and its index.
__extension__ using Result = unsigned __int128;

/// Calls `visit` with a value of a type that some reduction takes.
template <class Visit>
auto withReducedType(ElementType type, Visit visit) {
  switch (type) {
    case ElementType::Half: return visit(Half{});
    case ElementType::Int16: return visit(int16_t{});
    case ElementType::UInt16: return visit(uint16_t{});
    case ElementType::Int32: return visit(int32_t{});
    case ElementType::UInt32: return visit(uint32_t{});
    case ElementType::Int64: return visit(int64_t{});
    case ElementType::UInt64: return visit(uint64_t{});
    default: return visit(float{});
  }
}

/// A sum of 16-bit integers has 32 bits.
bool widens(const ReduceCall& request) {
  return request.kind == ReduceType::SUM && kInteger16.has(request.type);
}

/// The size of one result, which is also its alignment.
uint16_t resultBytes(const ReduceCall& request) {
  const auto size = static_cast<uint16_t>(bitsOf(request.type) / 8);
  if (widens(request)) return 2 * size;
  if (request.kind == ReduceType::SUM || request.order == ORDER_ONLY_VALUE) return size;
  return request.order == ORDER_ONLY_INDEX ? sizeof(uint32_t) : 2 * size;
}

/// An index is stored as an integer as wide as the value.
template <class T>
Result encodeResult(ReduceOrder order, T value, uint32_t index) {
  constexpr int kBits = kElementBits<T>;
  switch (order) {
    case ORDER_VALUE_INDEX: return scalarBits(value) | (Result{index} << kBits);
    case ORDER_INDEX_VALUE: return index | (Result{scalarBits(value)} << kBits);
    case ORDER_ONLY_INDEX: return index;
    default: return scalarBits(value);
  }
}

void requireOrder(const Call& call, ReduceOrder order) {
  call.requireRange("order", static_cast<int>(order), 0, static_cast<int>(ORDER_ONLY_INDEX));
  if (((call.family().reduceOrders >> static_cast<int>(order)) & 1) == 0) {
    call.report(Kind::UnsupportedOnSoc, "lacks this ReduceOrder on {}", call.core().chip().name);
  }
}

Access bindSource(const Call& call, const Walk& walk, const ReduceCall& request) {
  call.requireRange("srcBlkStride", static_cast<int32_t>(request.src.blockStride), 0, kMostStride);
  call.requireRange("srcRepStride", static_cast<int32_t>(request.src.repeatStride), 0, kMostStride);
  return walk.bind(request.src, reading("src", request.type));
}

/// Which results of each repeat are stored.
struct Layout {
  uint32_t groupLanes;
  uint32_t groups;            ///< in a repeat
  std::span<uint8_t> stored;  ///< of those groups
  uint64_t results;           ///< stored in all repeats
  bool storesEmpty;           ///< even for a group without an active lane

  bool isEmpty(const Walk& walk, uint64_t repeat, uint32_t group) const {
    const uint64_t first = uint64_t{group} * groupLanes;
    if (walk.isCounted()) return (repeat * walk.lanesPerRepeat()) + first >= walk.elements();
    return ((walk.mask() >> first) << (128 - groupLanes)) == 0;
  }
};

Layout layOut(const Call& call, const Walk& walk, ReduceGroup group) {
  const uint32_t lanes = walk.lanesPerRepeat();
  const uint32_t sizes[] = {2, lanes / kBlocksPerRepeat, lanes};
  const uint32_t size = sizes[static_cast<size_t>(group)];
  Layout layout{size, lanes / size, call.scratch<uint8_t>(lanes / size), 0,
                call.family().storesEmptyReductions};
  size_t count = 0;
  for (uint32_t each = 0; each < layout.groups; ++each) {
    if (layout.storesEmpty || !layout.isEmpty(walk, 0, each)) layout.stored[count++] = each;
  }
  layout.stored = layout.stored.first(count);
  layout.results = walk.isCounted() && !layout.storesEmpty ? divideUp(walk.elements(), size)
                                                           : count * walk.repeats();
  return layout;
}

/// An extreme is only chosen, and its index is no number of that type.
ElementType computedType(const ReduceCall& request) {
  return request.kind == ReduceType::SUM && !widens(request) ? request.type : ElementType::Other;
}

Access bindResults(const Call& call, const ReduceCall& request, const Layout& layout,
                   int64_t repeatStride) {
  const uint16_t size = resultBytes(request);
  RunList runs(call, layout.stored.size());
  for (const uint64_t group : layout.stored) runs.add(group * size, size);
  const uint32_t repeatBytes = layout.groups * size;
  const Role role{"dst", AccessKind::Write, static_cast<uint16_t>(8 * size),
                  static_cast<uint16_t>(std::min(repeatBytes, kBlockBytes)), computedType(request)};
  return inUb(call, *request.dst, role,
              runs.repeated(repeatStride * repeatBytes, layout.results * size));
}

template <class T>
void computeGroups(const Call& call, const Walk& walk, const ReduceCall& request,
                   const Layout& layout, const Access& target, const Access& source) {
  const Reduction<T> reduction(call, walk, request.kind, source);
  const std::span<T> values = reduction.ofGroups(layout.groupLanes);
  const bool findsExtreme = layout.groups == 1 && request.kind != ReduceType::SUM;
  const ReduceOrder order = findsExtreme ? request.order : ORDER_ONLY_VALUE;
  if (findsExtreme) reduction.findExtreme(values);

  const bool isEveryLaneActive = walk.elements() == walk.repeats() * walk.lanesPerRepeat();
  if (isEveryLaneActive && order == ORDER_ONLY_VALUE && !widens(request)) {
    return unpack(target, std::as_bytes(values).data());
  }

  const uint32_t size = target.elementBits / 8;
  std::byte* const packed = call.scratch((layout.results * size) + sizeof(uint64_t)).data();
  for (uint64_t at = 0, repeat = 0; at < layout.results; ++repeat) {
    for (size_t index = 0; index < layout.stored.size() && at < layout.results; ++index, ++at) {
      const uint32_t group = layout.stored[index];
      T value = values[(repeat * layout.groups) + group];
      if constexpr (std::is_same_v<T, Half>) {
        if (call.family().emptyHalfReductionsAreFinite && layout.isEmpty(walk, repeat, group)) {
          value = std::clamp<float>(value, -65504, 65504);
        }
      }
      const uint32_t lane = order == ORDER_ONLY_VALUE ? 0 : reduction.laneOf(repeat, value);
      auto result = static_cast<uint64_t>(encodeResult(order, value, lane));
      if constexpr (std::is_integral_v<T> && sizeof(T) == 2) {
        const std::span<const T> lanes = reduction.lanesOf(repeat);
        if (widens(request)) result = std::accumulate(lanes.begin(), lanes.end(), 0);
      }
      std::memcpy(packed + (at * size), &result, sizeof result);
    }
  }
  unpack(target, packed);
}

bool sumsByLane(const Call& call, const Walk& walk, const ReduceCall& request) {
  constexpr uint64_t kMostRepeatsByLane = 4;
  return request.kind == ReduceType::SUM && call.family().sumsFewRepeatsByLane &&
         walk.isCounted() &&
         (kInteger64.has(request.type) ||
          (walk.repeats() > 1 && walk.repeats() <= kMostRepeatsByLane));
}

template <class T>
Result computeAll(const Call& call, const Walk& walk, const ReduceCall& request,
                  const Access& source, bool inOrder) {
  const Reduction<T> reduction(call, walk, request.kind, source);
  if (sumsByLane(call, walk, request)) {
    return walk.registers().result(ResultRegister::Sum) = scalarBits(reduction.sumByLane());
  }
  const std::span<const T> ofRepeats = reduction.ofGroups(walk.lanesPerRepeat());
  if (request.kind == ReduceType::SUM) {
    const T total = inOrder ? reduction.sumInOrder(ofRepeats) : reduction.ofAll(ofRepeats);
    return walk.registers().result(ResultRegister::Sum) = scalarBits(total);
  }
  const auto [value, repeat, lane] = reduction.findExtreme(ofRepeats);
  const uint64_t repeatStart = repeat * request.src.repeatStride * kBlockBytes / sizeof(T);
  return encodeResult(request.order, value, repeatStart + lane);
}

bool wantsIndex(const ReduceCall& request) {
  return request.kind != ReduceType::SUM && request.order != ORDER_ONLY_VALUE;
}

/// Each round leaves a result for each repeat of the one before. Tracing an index back needs all
/// of them, each from a block of its own; otherwise a round overwrites the last.
uint64_t scratchBytesOf(const ReduceCall& request, uint64_t repeats) {
  const uint64_t resultBytes = (request.kind == ReduceType::SUM ? 1 : 2) * bitsOf(request.type) / 8;
  uint64_t earlier = 0;
  for (; wantsIndex(request) && repeats > 1;
       repeats = divideUp(repeats * resultBytes, kRepeatBytes)) {
    earlier += alignUp(repeats * resultBytes, kBlockBytes);
  }
  return earlier + (repeats * resultBytes);
}

/// The result may lie in the scratch space, and is written last.
Footprint scratchAround(const Call& call, const Access& scratch, const Access& result) {
  if (!spansMeet(scratch, result)) return scratch.footprint;
  const uint64_t bytes = scratch.footprint.extent();
  const uint64_t begin = result.address - scratch.address;
  const uint64_t end = begin + result.footprint.bytes();
  RunList runs(call, 2);
  if (begin != 0) runs.add(0, begin);
  if (end < bytes) runs.add(end, bytes - end);
  return runs.bytes() == 0 ? Footprint::contiguous(0) : runs.footprint();
}

}  // namespace

void reduceGroups(const ReduceCall& given, ReduceGroup group, int64_t dstRepeatStride, Site at) {
  const Call call(*kByGroup[static_cast<size_t>(group)], at);
  if (!runsOnVector(call, given.type)) return;
  ReduceCall request = given;
  if (group != ReduceGroup::Repeat) {
    request.order = ORDER_ONLY_VALUE;
  } else if (request.kind != ReduceType::SUM) {
    requireOrder(call, request.order);
  }
  call.checkField("dstRepStride", dstRepeatStride, call.family().leastReduceRepeatStride,
                  kMostStride);
  const Walk walk(call, request.lanes, bitsOf(request.type));
  if (walk.elements() == 0) return;

  const Layout layout = layOut(call, walk, group);
  const Access operands[] = {bindResults(call, request, layout, dstRepeatStride),
                             bindSource(call, walk, request)};
  const auto& [target, source] = operands;
  call.issue(Pipe::V, Flow::InOrder, operands);
  checkOverlap(call, target, source,
               {layout.stored.size() * target.elementBits / 8,
                uint64_t{walk.activePerRepeat()} * source.elementBits / 8});
  withReducedType(request.type, [&]<class T>(T /*type*/) {
    if constexpr (sizeof(T) <= 4) {
      computeGroups<T>(call, walk, request, layout, operands[0], operands[1]);
    }
  });
}

void reduceAll(const ReduceCall& request, const LocalAddress* work, Site at) {
  const Call call(*kOfAll[static_cast<size_t>(request.kind)], at);
  if (!runsOnVector(call, request.type)) return;
  checkTypeByMask(call, request.lanes, request.type);
  const Walk walk(call, request.lanes, bitsOf(request.type), Stepping::AnyRepeats);
  if (walk.elements() == 0) return;
  const bool inRegister =
      request.dst == nullptr ||
      (request.kind == ReduceType::SUM && call.family().sumsByCountInRegister &&
       (request.lanes.form == Lanes::Form::Count || request.lanes.form == Lanes::Form::Preset));
  const bool usesScratch = !inRegister && !sumsByLane(call, walk, request) &&
                           (request.kind == ReduceType::SUM || call.family().extremesUseScratch);

  // The scratch space comes last, since it may be the source.
  Access operands[3] = {bindSource(call, walk, request)};
  const Access& source = operands[0];
  const Access& target = operands[1];
  Access& scratch = operands[2];
  size_t count = 1;
  const uint16_t size = resultBytes(request);
  if (request.dst != nullptr) {
    operands[count++] =
        inUb(call, *request.dst, writing("dst", request.type, size), Footprint::contiguous(size));
    operands[count - 1].type = computedType(request);
  }
  if (usesScratch) {
    scratch = inUb(call, *work, {"sharedTmpBuffer", AccessKind::Clobber},
                   Footprint::contiguous(scratchBytesOf(request, walk.repeats())));
    scratch.footprint = scratchAround(call, scratch, target);
    if (scratch.footprint.bytes() != 0) ++count;
  }
  if (wantsIndex(request) && bitsOf(request.type) == 16 &&
      source.footprint.extent() > (UINT16_MAX + 1) * sizeof(Half)) {
    call.warn(Kind::BadParameter,
              "spans {} elements, but their index has only 16 bits; reduce them in parts",
              source.footprint.extent() / sizeof(Half));
  }
  call.issue(Pipe::V, Flow::InOrder, {operands, count});

  const Result result = withReducedType(request.type, [&]<class T>(T /*type*/) {
    return computeAll<T>(call, walk, request, source, inRegister);
  });
  if (request.dst == nullptr) return;
  scratch.footprint.forEachRun(
      [&](uint64_t offset, uint64_t bytes) { std::memset(scratch.data + offset, 0xFF, bytes); });
  std::memcpy(target.data, &result, size);
  // The scalar unit has a part in these, so they wait for it and it waits for them.
  if (inRegister || wantsIndex(request)) {
    call.core().order({Pipe::V, Pipe::S}, at);
    call.core().order({Pipe::S, Pipe::V}, at);
    call.core().order({Pipe::S, Pipe::Mte3}, at);
  }
}

}  // namespace foothill::isa
