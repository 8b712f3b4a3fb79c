// Loads, stores, masks and the calls that move lanes, against the index formulas of the documents.
#include <numeric>

#include "bench.h"

namespace foothill::test {
namespace {

using Shorts = RegTensor<uint16_t>;
using Numbers = std::vector<uint16_t>;
using enum Reg::PostLiteral;

constexpr uint32_t kArea = 4096;

Numbers made(size_t count, const std::function<size_t(size_t)>& element) {
  Numbers numbers(count);
  for (size_t at = 0; at < count; ++at) numbers[at] = element(at);
  return numbers;
}

/// Fills a part of UB that the helpers leave alone.
uint16_t* areaWith(const Numbers& numbers) {
  std::ranges::copy(numbers, inUb<uint16_t>(kArea));
  return inUb<uint16_t>(kArea);
}

Numbers area(size_t count) { return {inUb<uint16_t>(kArea), inUb<uint16_t>(kArea) + count}; }

TEST(RegisterMovement, EachLoadDistribution) {
  sweep([](std::mt19937_64& random) {
    const Numbers memory = made(1024, [&](size_t) { return random(); });
    uint16_t* start = areaWith(memory);
    Shorts lanes, odd;
#define EXPECT_LOAD(dist, element)                                                           \
  Reg::LoadAlign<uint16_t, Reg::LoadDist::dist>(lanes, start);                               \
  EXPECT_EQ(valuesOf(lanes), made(128, [&]([[maybe_unused]] size_t at) { return element; })) \
      << #dist
    EXPECT_LOAD(DIST_NORM, memory[at]);
    EXPECT_LOAD(DIST_BRC_B16, memory[0]);
    EXPECT_LOAD(DIST_BRC_B32, memory[at % 2]);
    EXPECT_LOAD(DIST_US_B16, memory[at / 2]);
    EXPECT_LOAD(DIST_DS_B16, memory[2 * at]);
    EXPECT_LOAD(DIST_BLK, memory[at % 16]);
    EXPECT_LOAD(DIST_E2B_B16, memory[at / 16]);
    EXPECT_LOAD(DIST_UNPACK_B8, (memory[at / 2] >> (8 * (at % 2))) & 0xFF);
    EXPECT_LOAD(DIST_UNPACK_B16, at % 2 == 0 ? memory[at / 2] : 0);
    EXPECT_LOAD(DIST_UNPACK4_B8, at % 2 == 0 ? (memory[at / 4] >> (4 * (at % 4))) & 0xFF : 0);
    Reg::LoadAlign<uint16_t, Reg::LoadDist::DIST_DINTLV_B16>(
        lanes, odd, start, Reg::CreateAddrReg<uint16_t>(1, 16, 2, 32));
    EXPECT_EQ(valuesOf(odd), made(128, [&](size_t at) { return memory[80 + (2 * at) + 1]; }));

    const Flags flags = anyFlags(random);
    uint16_t* moving = start;
    Reg::LoadAlign<uint16_t, Reg::DataCopyMode::DATA_BLOCK_COPY, POST_MODE_UPDATE>(
        lanes, moving, 3, 2, maskOf(flags));
    EXPECT_EQ(moving, start + 32);
    EXPECT_EQ(valuesOf(lanes), made(128, [&](size_t at) {
                bool isWanted = false;
                for (size_t lane = 0; lane < 16; ++lane)
                  isWanted |= flags[2 * ((at / 16 * 16) + lane)];
                return isWanted ? memory[(at / 16 * 48) + (at % 16)] : 0;
              }));
  });
}

TEST(RegisterMovement, EachStoreDistributionSkipsDisabledLanes) {
  sweep([](std::mt19937_64& random) {
    const Numbers a = anyValues<Shorts>(random), b = anyValues<Shorts>(random);
    const Shorts first = holding<Shorts>(a), second = holding<Shorts>(b);
    const Flags flags = anyFlags(random);
    const MaskReg mask = maskOf(flags);
    const auto cleared = [] { return areaWith(Numbers(512, 7)); };
    Reg::StoreAlign(cleared(), first, mask);
    EXPECT_EQ(area(256),
              made(256, [&](size_t at) { return at < 128 && flags[2 * at] ? a[at] : 7; }));
    Reg::StoreAlign<uint16_t, Reg::StoreDist::DIST_PACK_B32>(cleared(), first, mask);
    EXPECT_EQ(area(128),
              made(128, [&](size_t at) { return at < 64 && flags[4 * at] ? a[2 * at] : 7; }));
    Reg::DataCopy<uint16_t, Reg::StoreDist::DIST_FIRST_ELEMENT_B16>(cleared() + 1, first, mask);
    EXPECT_EQ(area(3), (Numbers{7, a[0], 7}));
    Reg::StoreAlign<uint16_t, Reg::StoreDist::DIST_INTLV_B16>(cleared(), first, second, mask);
    EXPECT_EQ(area(256), made(256, [&](size_t at) { return (at % 2 == 0 ? a : b)[at / 2]; }));
    Reg::StoreAlign<uint16_t, Reg::DataCopyMode::DATA_BLOCK_COPY>(cleared(), first, 2, mask);
    EXPECT_EQ(area(256), made(256, [&](size_t at) {
                const size_t lane = (at / 32 * 16) + (at % 16);
                return at % 32 < 16 && flags[2 * lane] ? a[lane] : 7;
              }));
  });
}

TEST(RegisterMovement, UnalignedStreamsCopyAnyRun) {
  sweep([](std::mt19937_64& random) {
    const size_t from = random() % 16, to = 512 + (random() % 16), step = 1 + (random() % 128);
    const Numbers memory = made(1024, [&](size_t) { return random(); });
    uint16_t* source = areaWith(memory) + from;
    uint16_t* target = inUb<uint16_t>(kArea) + to;
    __VEC_SCOPE__ {
      Reg::UnalignRegForLoad loads;
      Reg::UnalignRegForStore stores;
      Shorts lanes;
      Reg::LoadUnAlignPre(loads, source);
      for (int round = 0; round < 3; ++round) {
        Reg::LoadUnAlign(lanes, loads, source, step);
        Reg::StoreUnAlign(target, lanes, stores, step);
      }
      Reg::StoreUnAlignPost(target, stores, 0);
    }
    EXPECT_EQ(area(1024), made(1024, [&](size_t at) {
                return memory[at - to < 3 * step ? at - to + from : at];
              }));
  });
}

TEST(RegisterMovement, SqueezedLanesAreStoredOneAfterAnother) {
  sweep([](std::mt19937_64& random) {
    const Numbers values = anyValues<Shorts>(random);
    const Shorts source = holding<Shorts>(values);
    const Flags flags[] = {anyFlags(random), anyFlags(random)};
    const MaskReg masks[] = {maskOf(flags[0]), maskOf(flags[1])};
    Numbers expected;
    Shorts kept;
    __VEC_SCOPE__ {
      Reg::UnalignRegForStore stores;
      Reg::ClearSpr<AscendC::SpecialPurposeReg::AR>();
      for (size_t round = 0; round < 2; ++round) {
        Reg::Squeeze<uint16_t, Reg::GatherMaskMode::STORE_REG>(kept, source, masks[round]);
        Reg::StoreUnAlign(inUb<uint16_t>(kArea), kept, stores);
        for (size_t at = 0; at < 128; ++at) {
          if (flags[round][2 * at]) expected.push_back(values[at]);
        }
      }
      Reg::StoreUnAlignPost(inUb<uint16_t>(kArea), stores);
    }
    EXPECT_EQ(AscendC::GetSpr<AscendC::SpecialPurposeReg::AR>(), 2 * expected.size());
    EXPECT_EQ(area(expected.size()), expected);
    Reg::Unsqueeze(kept, masks[0]);
    size_t before = 0;
    EXPECT_EQ(valuesOf(kept), made(128, [&](size_t at) {
                return std::exchange(before, before + (flags[0][2 * at] ? 1 : 0));
              }));
  });
}

TEST(RegisterMovement, GathersAndScattersFollowTheirIndices) {
  sweep([](std::mt19937_64& random) {
    const Numbers memory = made(1024, [&](size_t) { return random(); });
    Numbers places = made(1024, [](size_t at) { return at; });
    std::ranges::shuffle(places, random);
    places.resize(128);
    const Shorts indices = holding<Shorts>(places);
    const Flags flags = anyFlags(random);
    Shorts lanes;
    Reg::Gather(lanes, areaWith(memory), indices, maskOf(flags));
    EXPECT_EQ(valuesOf(lanes),
              made(128, [&](size_t at) { return flags[2 * at] ? memory[places[at]] : 0; }));
    Reg::Gather(lanes, indices, indices);
    EXPECT_EQ(valuesOf(lanes), made(128, [&](size_t at) { return places[places[at] % 128]; }));
    const auto blocks = holding<RegTensor<uint32_t>>({96, 0, 0, 64, 32, 1024, 96, 160});
    Reg::GatherB(lanes, inUb<uint16_t>(kArea), blocks, Reg::CreateMask<uint32_t>());
    EXPECT_EQ(valuesOf(lanes)[(5 * 16) + 3], memory[512 + 3]);

    Reg::Scatter(inUb<uint16_t>(kArea), indices, indices, maskOf(flags));
    Numbers expected = memory;
    for (size_t at = 0; at < 128; ++at) {
      if (flags[2 * at]) expected[places[at]] = places[at];
    }
    EXPECT_EQ(area(1024), expected);
  });
}

TEST(RegisterMovement, LanesAreRearranged) {
  sweep([](std::mt19937_64& random) {
    const Numbers a = anyValues<Shorts>(random), b = anyValues<Shorts>(random);
    const Shorts first = holding<Shorts>(a), second = holding<Shorts>(b);
    const Flags flags = anyFlags(random);
    Shorts low, high;
    Reg::Interleave(low, high, first, second);
    EXPECT_EQ(valuesOf(high),
              made(128, [&](size_t at) { return (at % 2 == 0 ? a : b)[64 + (at / 2)]; }));
    Reg::DeInterleave(low, high, low, high);
    EXPECT_EQ(valuesOf(low), a);
    EXPECT_EQ(valuesOf(high), b);
    Reg::Select(low, first, second, maskOf(flags));
    EXPECT_EQ(valuesOf(low), made(128, [&](size_t at) { return (flags[2 * at] ? a : b)[at]; }));
    Reg::Move(high, first, maskOf(flags));
    EXPECT_EQ(valuesOf(high), valuesOf(low));
    Reg::Duplicate(low, first, maskOf(flags));
    EXPECT_EQ(valuesOf(low), made(128, [&](size_t at) { return flags[2 * at] ? a[0] : 0; }));

    RegTensor<int32_t> wide;
    Reg::UnPack<int32_t, int16_t, Reg::HighLowPart::HIGHEST>(
        wide, reinterpret_cast<const RegTensor<int16_t>&>(first));
    EXPECT_EQ(valuesOf(wide),
              std::vector<int32_t>(reinterpret_cast<const int16_t*>(a.data()) + 64,
                                   reinterpret_cast<const int16_t*>(a.data()) + 128));
    Reg::Pack<uint16_t, int32_t, Reg::HighLowPart::HIGHEST>(low, wide);
    EXPECT_EQ(valuesOf(low), made(128, [&](size_t at) { return at < 64 ? 0 : a[at]; }));
    Reg::Arange<int32_t, Reg::IndexOrder::DECREASE_ORDER>(wide, -3);
    EXPECT_EQ(valuesOf(wide)[1], 59);

    const auto bytes = anyValues<RegTensor<uint8_t>>(random);
    low = first;
    Reg::Histograms<uint8_t, uint16_t, Reg::HistogramsBinType::BIN1,
                    Reg::HistogramsType::ACCUMULATE>(low, holding<RegTensor<uint8_t>>(bytes),
                                                     maskOf(flags));
    EXPECT_EQ(valuesOf(low), made(128, [&](size_t at) {
                size_t count = a[at];
                for (size_t lane = 0; lane < 256; ++lane)
                  count += flags[lane] && bytes[lane] <= 128 + at ? 1 : 0;
                return count;
              }));
  });
}

Flags flagsWhere(const std::function<bool(size_t)>& isSet) {
  Flags flags(256);
  for (size_t bit = 0; bit < 256; ++bit) flags[bit] = isSet(bit);
  return flags;
}

#define EXPECT_FLAGS(mask, isSet) \
  EXPECT_EQ(flagsOf(mask), flagsWhere([&](size_t bit) { return isSet; }))

TEST(RegisterMovement, MasksHaveABitForEachByte) {
  sweep([](std::mt19937_64& random) {
    uint32_t left = 70;
    EXPECT_FLAGS(Reg::UpdateMask<float>(left), bit % 4 == 0);
    EXPECT_FLAGS(Reg::UpdateMask<half>(left), bit % 2 == 0 && bit < 12);
    EXPECT_EQ(left, 0);
    EXPECT_FLAGS((Reg::CreateMask<half, Reg::MaskPattern::M3>()), bit % 6 == 0);
    EXPECT_FLAGS((Reg::CreateMask<int8_t, Reg::MaskPattern::Q>()), bit < 64);

    const Flags a = anyFlags(random), b = anyFlags(random), c = anyFlags(random);
    MaskReg low, high;
    Reg::Xor(low, maskOf(a), maskOf(b), maskOf(c));
    EXPECT_FLAGS(low, a[bit] != b[bit] && c[bit]);
    Reg::MaskNot(low, maskOf(a), maskOf(c));
    EXPECT_FLAGS(low, !a[bit] && c[bit]);
    Reg::Select(low, maskOf(a), maskOf(b), maskOf(c));
    EXPECT_FLAGS(low, (c[bit] ? a : b)[bit]);
    Reg::Interleave<half>(low, high, maskOf(a), maskOf(b));
    EXPECT_FLAGS(high, (bit / 2 % 2 == 0 ? a : b)[128 + (bit / 4 * 2) + (bit % 2)]);
    Reg::UnPack<Reg::HighLowPart::HIGHEST>(low, maskOf(a));
    EXPECT_FLAGS(low, bit % 2 == 0 && a[128 + (bit / 2)]);
    Reg::Pack(low, maskOf(a));
    EXPECT_FLAGS(low, bit < 128 && a[2 * bit]);

    Reg::StoreAlign<uint16_t, Reg::MaskDist::DIST_PACK>(inUb<uint16_t>(kArea), maskOf(a));
    Reg::LoadAlign<uint16_t, Reg::MaskDist::DIST_US>(low, inUb<uint16_t>(kArea));
    EXPECT_FLAGS(low, a[bit / 2 * 2]);
    const Numbers words = anyValues<Shorts>(random);
    Reg::MaskGenWithRegTensor<uint16_t, 3>(low, holding<Shorts>(words));
    EXPECT_FLAGS(low, ((words[24 + (bit / 32)] >> (bit / 2 % 16)) & 1) != 0);
    AscendC::SetVectorMask<float>(0, 0b101);
    EXPECT_FLAGS(Reg::MoveMask<float>(), bit / 4 == 0 || bit / 4 == 2);
    AscendC::ResetMask();
  });
}

}  // namespace
}  // namespace foothill::test
