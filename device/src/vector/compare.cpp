#include "vector/bit_row.h"
#include "vector/lanewise.h"
#include "vector/scalar_operand.h"

namespace foothill::isa {
namespace {

using namespace device;

// By CMPMODE. On most chips, a NaN is not even unequal to anything.
constexpr simd::Outcomes kOutcomes[] = {{true, false, false}, {false, false, true},
                                        {false, true, false}, {true, true, false},
                                        {false, true, true},  {true, false, true}};

// By CMPMODE: the mode that gives the same bits once the operands are swapped.
constexpr CMPMODE kMirrored[] = {CMPMODE::GT, CMPMODE::LT, CMPMODE::EQ,
                                 CMPMODE::GE, CMPMODE::LE, CMPMODE::NE};

template <class T>
void comparePlainly(const CompareCall& request, const std::byte* first, const std::byte* second,
                    uint64_t count, const BitRow& results) {
  const auto load = [](const void* element) {
    T value;
    std::memcpy(&value, element, sizeof(T));
    return value;
  };
  const T scalar = load(&request.scalar);
  const auto [less, equal, greater] = kOutcomes[static_cast<size_t>(request.mode)];
  for (uint64_t at = 0; at < count; ++at) {
    const T a = load(first + (at * sizeof(T)));
    const T b = second != nullptr ? load(second + (at * sizeof(T))) : scalar;
    results.add(at, (less && a < b) || (equal && a == b) || (greater && a > b));
  }
}

auto plainComparisonOf(ElementType type) {
  switch (type) {
    case ElementType::Int8: return &comparePlainly<int8_t>;
    case ElementType::UInt8: return &comparePlainly<uint8_t>;
    case ElementType::Int16: return &comparePlainly<int16_t>;
    case ElementType::UInt16: return &comparePlainly<uint16_t>;
    case ElementType::Int32: return &comparePlainly<int32_t>;
    case ElementType::UInt32: return &comparePlainly<uint32_t>;
    case ElementType::Int64: return &comparePlainly<int64_t>;
    case ElementType::UInt64: return &comparePlainly<uint64_t>;
    case ElementType::BFloat16: return &comparePlainly<BFloat16>;
    default: return &comparePlainly<double>;
  }
}

/// A bit for each lane of each repeat, clear for an inactive one.
BitRow compare(const Call& call, const Walk& walk, CompareCall request, const std::byte* first,
               const std::byte* second) {
  const bool inverts = request.mode == CMPMODE::NE && call.family().nanIsUnequal;
  if (inverts) request.mode = CMPMODE::EQ;
  const uint64_t count = walk.elements();
  const BitRow results(call, count);
  if (kReal.has(request.type)) {
    const uint32_t size = bitsOf(request.type) / 8;
    simd::pairwiseLoops(request.type)
        .compare(results.words(), inWholeWords(call, first, count, size),
                 inWholeWords(call, second, count, size), request.scalar,
                 kOutcomes[static_cast<size_t>(request.mode)], divideUp(count, kWordLanes));
  } else {
    plainComparisonOf(request.type)(request, first, second, count, results);
  }
  if (inverts) results.invert();
  if (walk.isDense() && count % kWordLanes == 0) return results;
  const BitRow spread(call, walk.repeats() * walk.lanesPerRepeat());
  walk.forEachLane([&](uint64_t at, uint64_t position) { spread.add(position, results.get(at)); });
  return spread;
}

/// A device leaves out the elements after the last whole repeat of a comparison by count.
Lanes inWholeRepeats(const Call& call, Lanes lanes, ElementType type) {
  const uint32_t perRepeat = 8 * kRepeatBytes / bitsOf(type);
  if (lanes.form != Lanes::Form::Count || lanes.low > INT32_MAX || lanes.low % perRepeat == 0)
    return lanes;
  if (call.family().compareObeysMask) {
    // Kernels that passed on a 310B count on the mask to take in the rest.
    call.warn(Kind::BadParameter, "is documented for multiples of {} elements, and got count = {}",
              perRepeat, lanes.low);
    return lanes;
  }
  static constexpr char kRule = 0;
  call.reportMade(&kRule, [&] {
    Finding finding =
        call.finding(Kind::BadParameter,
                     "got count = {}, and leaves out the last {} elements, because it "
                     "works on multiples of {} bytes",
                     lanes.low, lanes.low % perRepeat, kRepeatBytes);
    finding.notes.push_back(
        {{}, fmt::format("round the count up to {}", alignUp(lanes.low, perRepeat))});
    return finding;
  });
  lanes.low = alignDown(lanes.low, perRepeat);
  return lanes;
}

/// If `given` has a tensor, that holds the scalar.
void compareLanes(CompareCall request, const ScalarOperand& given, Site at) {
  const bool withScalar = request.src1.tensor == nullptr;
  const Call call(withScalar ? calls::kCompares : calls::kCompare, at);
  if (!runsOnVector(call, request.type)) return;
  call.requireRange("cmpMode", static_cast<int64_t>(request.mode), 0, std::ssize(kOutcomes) - 1);
  if (!kReal.has(request.type) && request.mode != CMPMODE::EQ &&
      call.family().comparesIntegersOnlyForEquality) {
    call.report(Kind::UnsupportedOnSoc, "has only CMPMODE::EQ for {} on {}", nameOf(request.type),
                call.core().chip().name);
  }
  if (request.type == ElementType::Double && withScalar && request.mode != CMPMODE::EQ) {
    call.report(Kind::UnsupportedOnSoc, "has only CMPMODE::EQ for double");
  }
  if (given.isFirst) request.mode = kMirrored[static_cast<size_t>(request.mode)];
  checkTypeByMask(call, request.lanes, request.type);
  const bool toRegister = request.dst == nullptr;
  if (toRegister)
    call.requireForm(forms::kCompareIntoRegister, "without a destination", request.type);
  const bool obeysMask = toRegister || call.family().compareObeysMask;
  const Walk walk(call, inWholeRepeats(call, request.lanes, request.type), bitsOf(request.type),
                  obeysMask ? Stepping::Usual : Stepping::IgnoresMask);
  if (walk.elements() == 0) return;

  Access operands[3] = {walk.bind(request.src0, reading("src0", request.type))};
  size_t count = 1;
  if (!withScalar) operands[count++] = walk.bind(request.src1, reading("src1", request.type));
  const BoundScalar scalar(call, given, request.type);
  request.scalar = scalar.bits;
  if (scalar.access) operands[count++] = *scalar.access;
  if (!toRegister) {
    const uint64_t lanes =
        walk.isDense() ? walk.elements() : walk.repeats() * walk.lanesPerRepeat();
    operands[count++] = inUb(call, *request.dst, {"dst", AccessKind::Write, 1},
                             Footprint::contiguous(divideUp(lanes, 8)));
  }
  call.issue(Pipe::V, Flow::InOrder, {operands, count});

  const BitRow results = compare(call, walk, request, call.packed(operands[0]),
                                 withScalar ? nullptr : call.packed(operands[1]));
  if (toRegister) {
    std::memcpy(&walk.registers().comparison, results.bytes(), kRegisterBytes);
    return;
  }
  const Access& target = operands[count - 1];
  if (scalar.access) checkApart(call, target, *scalar.access);
  for (const Access& source : std::span(operands, withScalar ? 1 : 2)) {
    checkOverlap(
        call, target, source,
        {walk.lanesPerRepeat() / 8, uint64_t{walk.activePerRepeat()} * source.elementBits / 8});
  }
  unpack(target, results.bytes());
}

}  // namespace

void runCompare(const CompareCall& request, Site at) {
  compareLanes(request, {request.scalar, nullptr, false}, at);
}

void compareWithScalar(const CompareCall& request, const ScalarOperand& scalar, Site at) {
  compareLanes(request, scalar, at);
}

}  // namespace foothill::isa
