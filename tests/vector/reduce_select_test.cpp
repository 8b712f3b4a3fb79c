// Reductions, comparisons and selection.
#include <bit>
#include <cmath>
#include <optional>

#include "foothill/ascendc/basic/reduce.h"
#include "foothill/ascendc/basic/select.h"
#include "vector/random_call.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using enum isa::ReduceOrder;
using enum isa::SELMODE;
using isa::ReduceGroup;
using Values = std::vector<double>;
/// Empty for an inactive lane.
using Slots = std::vector<std::optional<Real>>;

ElementType randomReal(std::mt19937_64& random) {
  return random() % 2 == 0 ? ElementType::Half : ElementType::Float;
}

/// Most random rows would hold a NaN, which hides every other value.
void mostlyDropSpecials(ElementType type, uint32_t index, std::mt19937_64& random) {
  if (random() % 4 == 0) return;
  std::byte* bytes = elementsOf(tile<std::byte>(index));
  for (size_t at = 0; at < kReach; at += sizeOf(type)) {
    if (!(std::fabs(loadNumber(type, bytes + at)) < 100)) storeNumber(type, 3, bytes + at);
  }
}

Slots slotsOf(RandomCall& call) {
  const std::vector<Lane> lanes = call.lanes.activeLanes();
  Slots slots(size_t{lanes.back().repeat + 1} * call.lanes.lanesPerRepeat);
  for (const Lane lane : lanes) {
    slots[(lane.repeat * call.lanes.lanesPerRepeat) + lane.index] = call.value(1, lane);
  }
  return slots;
}

Real tree(ReduceType kind, ElementType type, std::span<const std::optional<Real>> slots) {
  const Real sign = kind == ReduceType::MAX ? 1 : -1;
  if (slots.size() == 1) return slots[0].value_or(kind == ReduceType::SUM ? 0 : -sign * INFINITY);
  const Real a = tree(kind, type, slots.first(slots.size() / 2));
  const Real b = tree(kind, type, slots.last(slots.size() / 2));
  if (kind == ReduceType::SUM || std::isnan(a) || std::isnan(b)) return roundTo(type, a + b);
  return sign * a > sign * b || (a == b && !std::signbit(sign * a)) ? a : b;
}

size_t positionOf(Real result, std::span<const std::optional<Real>> slots) {
  return std::ranges::find_if(slots,
                              [&](const std::optional<Real>& slot) {
                                return slot && (*slot == result || std::isnan(*slot));
                              }) -
         slots.begin();
}

/// Stores one result in the given order, and returns its size.
size_t storeResult(ElementType type, ReduceOrder order, Real value, uint64_t index,
                   std::byte* place) {
  const size_t size = order == ORDER_ONLY_INDEX ? 4 : sizeOf(type);
  if (order != ORDER_ONLY_INDEX)
    storeNumber(type, value, place + (order == ORDER_INDEX_VALUE ? size : 0));
  if (order != ORDER_ONLY_VALUE)
    std::memcpy(place + (order == ORDER_VALUE_INDEX ? size : 0), &index, size);
  return order == ORDER_ONLY_INDEX || order == ORDER_ONLY_VALUE ? size : 2 * size;
}

TEST(Reduce, GroupsMatchAScalarTree) {
  sweep(80, [](std::mt19937_64& random) {
    const ElementType type = randomReal(random);
    const auto group = static_cast<ReduceGroup>(random() % 3);
    const auto kind = static_cast<ReduceType>(group == ReduceGroup::Pair ? 0 : random() % 3);
    const bool indexed = group == ReduceGroup::Repeat && kind != ReduceType::SUM;
    const auto order = indexed ? static_cast<ReduceOrder>(random() % 4) : ORDER_ONLY_VALUE;
    const auto stride = static_cast<int64_t>(random() % 3);
    RandomCall call({type, type}, random);
    mostlyDropSpecials(type, 1, random);
    call.run([&](const isa::Lanes& lanes) {
      isa::reduceGroups({kind, type, lanes, call.operand(0).tensor, call.operand(1), order}, group,
                        stride, {});
    });

    const size_t lanes = call.lanes.lanesPerRepeat;
    const size_t width = std::array{size_t{2}, lanes / 8, lanes}[static_cast<size_t>(group)];
    const Slots slots = slotsOf(call);
    for (size_t first = 0; first < slots.size(); first += width) {
      const auto members = std::span(slots).subspan(first, width);
      if (std::ranges::none_of(members, [](const auto& slot) { return slot.has_value(); }))
        continue;
      const Real value = tree(kind, type, members);
      std::byte result[8];
      const size_t size = storeResult(type, order, value, positionOf(value, members), result);
      const size_t place = ((first / lanes * stride * lanes) + (first % lanes)) / width;
      std::memcpy(call.wanted(0) + (place * size), result, size);
    }
    ASSERT_TRUE(call.matches()) << static_cast<int>(group) << ' ' << static_cast<int>(kind);
  });
}

TEST(Reduce, WholeTensorsMatchTheDocumentedOrder) {
  sweep(60, [](std::mt19937_64& random) {
    const ElementType type = randomReal(random);
    const auto kind = static_cast<ReduceType>(random() % 3);
    const auto order =
        kind != ReduceType::SUM && random() % 2 == 0 ? ORDER_VALUE_INDEX : ORDER_ONLY_VALUE;
    RandomCall call({type, type, type}, random);
    call.setStrides(1, {1, 8});
    mostlyDropSpecials(type, 1, random);
    call.run([&](const isa::Lanes& lanes) {
      isa::reduceAll({kind, type, lanes, call.operand(0).tensor, call.operand(1), order},
                     call.operand(2).tensor, {});
    });

    Slots slots = slotsOf(call);
    Real value = 0;
    if (kind == ReduceType::SUM && call.lanes.form == LaneChoice::Form::Count) {
      const size_t lanes = call.lanes.lanesPerRepeat;
      for (size_t first = 0; first < slots.size(); first += lanes) {
        value = roundTo(type, value + tree(kind, type, std::span(slots).subspan(first, lanes)));
      }
    } else {
      slots.resize(std::bit_ceil(slots.size()));
      value = tree(kind, type, slots);
      call.ignore(2);
    }
    storeResult(type, order, value, positionOf(value, slots), call.wanted(0));
    ASSERT_TRUE(call.matches()) << static_cast<int>(kind);
  });
}

TEST(Reduce, OlderNamesTakeTheirOwnOrderOfArguments) {
  runKernel([] {
    const auto dst = tile<float>(0);
    const auto src = countingTile<float>(1);
    WholeReduceSum(dst, src, 3, 2, 1, 1, 8);
    EXPECT_EQ(firstOf(dst, 2), (Values{3, 195}));
    RepeatReduceSum(dst, src, 2, 4, 0, 1, 1, 1);
    EXPECT_EQ(firstOf(dst, 2), (Values{6, 38}));
    BlockReduceMax(dst, src, 1, 10, 1, 1, 8);
    EXPECT_EQ(firstOf(dst, 3), (Values{7, 9, 0}));
    PairReduceSum(dst, src, 1, 4, 1, 1, 8);
    EXPECT_EQ(firstOf(dst, 3), (Values{1, 5, 0}));
  });
}

TEST(Reduce, LeavesResultsInRegisters) {
  runKernel([] {
    const auto src = countingTile<float>(1);
    ReduceSum(tile<float>(0), src, tile<float>(2), 100);
    EXPECT_EQ(GetAccVal<float>(), 4950);
    ReduceRepeat<ReduceType::MAX>(tile<float>(0), src, 64, 3, 1, 1, 8);
    float value = 0;
    float index = 0;
    GetReduceRepeatMaxMinSpr(value, index);
    EXPECT_EQ(value, 191);
    EXPECT_EQ(std::bit_cast<uint32_t>(index), 191);
  });
}

TEST(Reduce, DiffersBetweenChips) {
  runKernel(
      [] {
        ReduceDataBlock<ReduceType::MAX>(tile<half>(0), countingTile<half>(1), 16, 1, 1, 1, 8);
        EXPECT_EQ(firstOf(tile<half>(0), 2), (Values{15, -65504}));
      },
      {.chip = "Ascend310B4"});
  const auto onlyValues = [] {
    WholeReduceMax(tile<half>(0), tile<half>(1), 8, 1, 1, 1, 8, ORDER_ONLY_VALUE);
  };
  EXPECT_TRUE(
      found(tryKernel(onlyValues, {.chip = "Ascend310P3"}), "unsupported-on-soc", {"ReduceOrder"}));
  EXPECT_TRUE(
      found(tryKernel([] { WholeReduceMax(tile<float>(0)[1], tile<float>(1), 8, 1, 1, 1, 8); }),
            "misaligned", {"8-byte"}));
}

bool holds(CMPMODE mode, Real a, Real b) {
  const bool outcomes[] = {(a < b), (a > b), a == b, a <= b, a >= b, a < b || a > b};
  return outcomes[static_cast<size_t>(mode)];
}

void checkCompare(ElementType type, bool withScalar, bool masked, std::mt19937_64& random) {
  const auto mode = static_cast<CMPMODE>(random() % 6);
  RandomCall call({ElementType::UInt8, type, type}, random);
  LaneChoice& choice = call.lanes;
  if (choice.form == LaneChoice::Form::Count) choice.count = choice.repeats * choice.lanesPerRepeat;
  uint64_t scalar = 0;
  fillRandom(type, std::as_writable_bytes(std::span(&scalar, 1)), random);
  call.run([&](const isa::Lanes& lanes) {
    isa::runCompare({mode, type, lanes, call.operand(0).tensor, call.operand(1),
                     withScalar ? isa::VectorOperand{} : call.operand(2), scalar},
                    {});
  });
  const bool counted = choice.form == LaneChoice::Form::Counter;
  if (!counted) std::memset(call.wanted(0), 0, choice.repeats * choice.lanesPerRepeat / 8);
  if (counted) std::memset(call.wanted(0), 0, (choice.count + 7) / 8);
  if (!counted && !masked) {
    choice.form = LaneChoice::Form::Continuous;
    choice.count = choice.lanesPerRepeat;
  }
  for (const Lane lane : choice.activeLanes()) {
    const Real other = withScalar ? loadNumber(type, &scalar) : call.value(2, lane);
    const uint32_t bit = (lane.repeat * choice.lanesPerRepeat) + lane.index;
    if (holds(mode, call.value(1, lane), other))
      call.wanted(0)[bit / 8] |= std::byte{1} << (bit % 8);
  }
  ASSERT_TRUE(call.matches()) << static_cast<int>(mode);
}

TEST(Compare, MatchesAScalarOracleAndObeysItsMaskOnlyOnThe310B) {
  sweep(30, [](std::mt19937_64& random) {
    const ElementType type = randomReal(random);
    checkCompare(type, random() % 2 == 0, false, random);
  });
  sweep(
      10,
      [](std::mt19937_64& random) {
        checkCompare(randomReal(random), false, true, random);
        checkCompare(random() % 2 == 0 ? ElementType::Int16 : ElementType::UInt32, true, true,
                     random);
      },
      "Ascend310B4");
}

TEST(Compare, ReportsWhatItWouldLeaveOut) {
  EXPECT_TRUE(
      found(tryKernel([] { CompareScalar(tile<uint8_t>(0), tile<float>(1), 0, CMPMODE::LT, 100); }),
            "bad-parameter", {"last 36 elements", "up to 128"}));
  EXPECT_TRUE(found(tryKernel([] {
                      Compare(tile<uint8_t>(0), tile<int32_t>(1), tile<int32_t>(2), CMPMODE::LT,
                              64);
                    }),
                    "unsupported-on-soc", {"only CMPMODE::EQ"}));
}

TEST(Select, MatchesAScalarOracleInEveryMode) {
  sweep(40, [](std::mt19937_64& random) {
    const ElementType type = randomReal(random);
    const auto mode = static_cast<SELMODE>(random() % 3);
    const bool withScalar = mode == VSEL_TENSOR_SCALAR_MODE;
    const uint64_t scalar = random();
    RandomCall call({type, type, type, ElementType::UInt8}, random);
    call.run([&](const isa::Lanes& lanes) {
      isa::runSelect(
          {mode,
           type,
           lanes,
           call.operand(3).tensor,
           withScalar ? &scalar : nullptr,
           {call.operand(0), call.operand(1), withScalar ? isa::VectorOperand{} : call.operand(2)}},
          {});
    });
    for (const Lane lane : call.lanes.activeLanes()) {
      const uint32_t bit =
          lane.index + (mode == VSEL_CMPMASK_SPR ? 0 : lane.repeat * call.lanes.lanesPerRepeat);
      const void* source = withScalar ? static_cast<const void*>(&scalar) : call.wanted(2, lane);
      if (((std::to_integer<int>(call.wanted(3)[bit / 8]) >> (bit % 8)) & 1) != 0)
        source = call.wanted(1, lane);
      std::memcpy(call.wanted(0, lane), source, sizeOf(type));
    }
    ASSERT_TRUE(call.matches()) << static_cast<int>(mode);
  });
}

TEST(Select, TakesBitsScalarsAndAddressesFromTheRegister) {
  runKernel([] {
    const auto dst = tile<float>(0);
    const auto a = tileOf<float>(1, {1, 5, 2, 7});
    const auto b = tileOf<float>(2, {4, 3, 6, 0});
    const auto bits = tile<uint8_t>(3);
    Compare(a, b, CMPMODE::GT, 4, {});
    Select<float, VSEL_CMPMASK_SPR>(dst, a, b, 1, {});
    EXPECT_EQ(firstOf(dst, 4), (Values{4, 5, 6, 7}));
    GetCmpMask(bits);
    SetCmpMask(b);
    Select(dst, bits, a, 1, {});
    EXPECT_EQ(firstOf(dst, 4), (Values{4, 5, 4, 7}));
    SetCmpMask(tileOf<uint32_t>(4, {static_cast<uint32_t>(bits.GetPhyAddr())}));
    Select<float, VSEL_TENSOR_TENSOR_MODE>(dst, b, a, 1, {});
    EXPECT_EQ(firstOf(dst, 4), (Values{1, 3, 2, 0}));
  });
}

}  // namespace
}  // namespace foothill::test
