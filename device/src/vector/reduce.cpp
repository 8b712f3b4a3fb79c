// Reductions combine neighbours level by level, as a binary tree, and round at every level.
#include "foothill/isa/reduce.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "foothill/device/simd/pairwise.h"
#include "foothill/device/vector/overlap.h"
#include "memory/run_list.h"
#include "vector/walk.h"

namespace foothill::isa {
namespace {

using namespace device;
using enum ReduceOrder;

// By ReduceGroup, and by ReduceType.
constexpr const Operation* kByGroup[] = {&calls::kReducePairElem, &calls::kReduceDataBlock,
                                         &calls::kReduceRepeat};
constexpr const Operation* kOfAll[] = {&calls::kReduceSum, &calls::kReduceMax, &calls::kReduceMin};

constexpr uint64_t kWordLanes = simd::PairwiseLoops::kWordLanes;
constexpr int64_t kMostStride = UINT16_MAX;

/// The source's repeats, with a neutral element in each inactive lane.
template <class T>
class Reduction {
 public:
  Reduction(const Call& call, const Walk& walk, ReduceType kind, const Access& source)
      : call_(call), walk_(walk), kind_(kind) {
    const uint64_t count = walk.repeats() * walk.lanesPerRepeat();
    const auto* active = reinterpret_cast<const T*>(call.packed(source));
    lanes_ = {active, count};
    if (walk.elements() == count) return;
    const std::span<T> spread = call.scratch<T>(count);
    std::ranges::fill(spread, neutral());
    if ((walk.mask() & (walk.mask() + 1)) == 0) {
      const uint64_t perRepeat = walk.activePerRepeat();
      for (uint64_t at = 0, to = 0; at < walk.elements(); at += perRepeat, to += kLanes) {
        std::copy_n(active + at, std::min(perRepeat, walk.elements() - at), &spread[to]);
      }
    } else {
      walk.forEachLane([&](uint64_t at, uint64_t position) { spread[position] = active[at]; });
    }
    lanes_ = spread;
  }

  T neutral() const {
    if (kind_ == ReduceType::SUM) return 0;
    return kind_ == ReduceType::MAX ? -INFINITY : INFINITY;
  }

  /// One result for each `size` lanes, which is a power of two.
  std::span<T> ofGroups(uint64_t size) const { return fold(lanes_, size); }

  /// One result for all of `values`.
  T ofAll(std::span<const T> values) const {
    if (values.size() == 1) return values[0];
    const std::span<T> padded =
        call_.scratch<T>(std::max(kWordLanes, std::bit_ceil(values.size())));
    std::fill(std::ranges::copy(values, padded.begin()).out, padded.end(), neutral());
    return fold(padded, std::bit_ceil(values.size()))[0];
  }

  T sumInOrder(std::span<const T> values) const {
    T total = values[0];
    for (const T value : values.subspan(1)) {
      total = total + value;
      walk_.saturate(kElementType<T>, &total, 1);
    }
    return std::isnan(static_cast<float>(total)) ? bitCast<T>(kNaN) : total;
  }

  /// The first active lane of a repeat that holds its result.
  uint32_t laneOf(uint64_t repeat, T result) const {
    const std::span<const T> lanes = lanes_.subspan(repeat * kLanes, kLanes);
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      T value = lanes[lane];
      walk_.saturate(kElementType<T>, &value, 1);
      if (same(value, result) && walk_.isActive(lane)) return lane;
    }
    return 0;
  }

  struct Extreme {
    T value;
    uint64_t repeat;
    uint32_t lane;
  };

  /// Finds the extreme of all repeats and its lane, and leaves both in their register.
  Extreme findExtreme(std::span<const T> ofRepeats) const {
    const T value = ofAll(ofRepeats);
    const uint64_t repeat =
        std::ranges::find_if(ofRepeats, [&](T each) { return same(each, value); }) -
        ofRepeats.begin();
    const uint32_t lane = laneOf(repeat, value);
    walk_.registers().result(ResultRegister::Extreme) =
        scalarBits(value) | (((repeat * kLanes) + lane) << 32);
    return {value, repeat, lane};
  }

 private:
  using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  static constexpr uint32_t kLanes = kRepeatBytes / sizeof(T);
  static constexpr Bits kNaN = std::numeric_limits<Bits>::max() / 2;

  static bool same(float one, float other) {
    return one == other || (std::isnan(one) && std::isnan(other));
  }

  /// `values` holds whole words. Later levels may run past their data, in the same buffer.
  std::span<T> fold(std::span<const T> values, uint64_t size) const {
    const auto loop = simd::pairwiseLoops(kElementType<T>).fold[static_cast<size_t>(kind_)];
    uint64_t count = values.size();
    const std::span<T> results = call_.scratch<T>(alignUp(count / 2, kWordLanes));
    std::fill(results.begin() + (count / 2), results.end(), T(0));
    for (const T* level = values.data(); size > 1; size /= 2, level = results.data()) {
      loop(std::as_writable_bytes(results).data(), reinterpret_cast<const std::byte*>(level),
           divideUp(count, kWordLanes));
      count /= 2;
      walk_.saturate(kElementType<T>, results.data(), count);
    }
    return results.first(count);
  }

  const Call& call_;
  const Walk& walk_;
  ReduceType kind_;
  std::span<const T> lanes_;
};

/// The size of one result, which is also its alignment.
uint16_t resultBytes(const ReduceCall& request) {
  const auto size = static_cast<uint16_t>(bitsOf(request.type) / 8);
  if (request.kind == ReduceType::SUM || request.order == ORDER_ONLY_VALUE) return size;
  return request.order == ORDER_ONLY_INDEX ? sizeof(uint32_t) : 2 * size;
}

/// An index is stored as an integer as wide as the value.
template <class T>
uint64_t encodeResult(ReduceOrder order, T value, uint32_t index) {
  constexpr int kBits = kElementBits<T>;
  switch (order) {
    case ORDER_VALUE_INDEX: return scalarBits(value) | (uint64_t{index} << kBits);
    case ORDER_INDEX_VALUE: return index | (scalarBits(value) << kBits);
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
  return request.kind == ReduceType::SUM ? request.type : ElementType::Other;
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

  const uint32_t size = target.elementBits / 8;
  std::byte* const packed = call.scratch((layout.results * size) + sizeof(uint64_t)).data();
  for (uint64_t at = 0, repeat = 0; at < layout.results; ++repeat) {
    for (size_t index = 0; index < layout.stored.size() && at < layout.results; ++index, ++at) {
      const uint32_t group = layout.stored[index];
      T value = values[(repeat * layout.groups) + group];
      if (call.family().emptyHalfReductionsAreFinite && sizeof(T) == 2 &&
          layout.isEmpty(walk, repeat, group)) {
        value = std::clamp<float>(value, -65504, 65504);
      }
      const uint32_t lane = order == ORDER_ONLY_VALUE ? 0 : reduction.laneOf(repeat, value);
      const uint64_t result = encodeResult(order, value, lane);
      std::memcpy(packed + (at * size), &result, sizeof result);
    }
  }
  unpack(target, packed);
}

template <class T>
uint64_t computeAll(const Call& call, const Walk& walk, const ReduceCall& request,
                    const Access& source, bool inOrder) {
  const Reduction<T> reduction(call, walk, request.kind, source);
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
  const auto compute =
      request.type == ElementType::Half ? computeGroups<Half> : computeGroups<float>;
  compute(call, walk, request, layout, target, source);
}

void reduceAll(const ReduceCall& request, const LocalAddress* work, Site at) {
  const Call call(*kOfAll[static_cast<size_t>(request.kind)], at);
  if (!runsOnVector(call, request.type)) return;
  const Walk walk(call, request.lanes, bitsOf(request.type), Stepping::AnyRepeats);
  if (walk.elements() == 0) return;
  const bool inRegister =
      request.dst == nullptr ||
      (request.kind == ReduceType::SUM && call.family().sumsByCountInRegister &&
       (request.lanes.form == Lanes::Form::Count || request.lanes.form == Lanes::Form::Preset));
  const bool usesScratch =
      !inRegister && (request.kind == ReduceType::SUM || call.family().extremesUseScratch);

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
  if (wantsIndex(request) && request.type == ElementType::Half &&
      source.footprint.extent() > (UINT16_MAX + 1) * sizeof(Half)) {
    call.warn(Kind::BadParameter,
              "spans {} halves, but their index has only 16 bits; reduce them in parts",
              source.footprint.extent() / sizeof(Half));
  }
  call.issue(Pipe::V, Flow::InOrder, {operands, count});

  const auto compute = request.type == ElementType::Half ? computeAll<Half> : computeAll<float>;
  const uint64_t result = compute(call, walk, request, source, inRegister);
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
