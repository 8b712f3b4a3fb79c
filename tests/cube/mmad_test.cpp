#include "foothill/ascendc/basic/mmad.h"

#include "cube/matrices.h"
#include "foothill/ascendc/basic/cube_intrinsics.h"
#include "foothill/ascendc/basic/state.h"
#include "foothill/ascendc/basic/sync.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using isa::SumStart;

constexpr size_t kWatchedBytes = 16 << 10;

template <class T>
void multiply(const MmadParams& params) {
  using Sum = std::conditional_t<std::is_integral_v<T>, int32_t, float>;
  Mmad(tensorAt<Sum>(TPosition::CO1), tensorAt<T>(TPosition::A2), tensorAt<T>(TPosition::B2),
       params);
}

/// What a device leaves in the padding of the sums means nothing, so that is not compared.
void expectSums(const Matrix& expected) {
  const std::span<std::byte> l0c = onChip(Space::L0C).first(kWatchedBytes);
  std::vector<std::byte> wanted(l0c.begin(), l0c.end());
  expected.storeNz(wanted.data(), 16, padded(expected.rows));
  EXPECT_TRUE(sameBytes(l0c, wanted));
}

void checkRandomProduct(const ProductTypes& types, Random& random) {
  const uint32_t m = random.below(4) == 0 ? 1 : 2 + random.below(35);
  const uint32_t n = 1 + random.below(40);
  const uint32_t k = 1 + random.below(70);
  const bool inSixteens = random.below(2) == 0;
  const bool hasBiasTable = types.left != ElementType::UInt8;
  const auto start = static_cast<SumStart>(random.below(hasBiasTable ? 3 : 2));
  SCOPED_TRACE(testing::Message() << m << " x " << n << " x " << k);
  const Matrix a = Matrix::random(types.left, m, k, random);
  const Matrix b = Matrix::random(types.right, k, n, random);
  const Matrix old = Matrix::random(types.sums, m, n, random);
  const Matrix bias = Matrix::random(types.sums, 1, n, random);
  const Matrix starts[] = {Matrix(types.sums, m, n), old, bias.repeated(m)};
  const Matrix expected = productOf(a, b, starts[static_cast<size_t>(start)]);
  const size_t strip = stripOf(a.type);

  const auto kernel = [&] {
    for (const Space space : {Space::L0A, Space::L0B}) scramble(space, kWatchedBytes, random);
    if (m == 1) {
      a.storeNz(onChip(Space::L0A).data(), k, 0);
    } else {
      a.storeZz(onChip(Space::L0A).data(), padded(inSixteens ? padded(k) : k, strip));
    }
    b.transposed().storeNz(onChip(Space::L0B).data(), strip, padded(n));
    old.storeNz(onChip(Space::L0C).data(), 16, padded(m));
    const isa::LocalAddress biasAt(TPosition::C2, 128, 0);
    if (hasBiasTable) bias.storeNz(&onChip(Space::BiasTable)[biasAt.bufferAddr], n, 0);
    auditFootprints([&] {
      isa::multiplyFractals({{TPosition::CO1, 0, 0}, types.sums}, {{TPosition::A2, 0, 0}, a.type},
                            {{TPosition::B2, 0, 0}, b.type},
                            {m, n, k, start, &biasAt, 0, inSixteens}, {});
    });
    expectSums(expected);
  };
  forEachSimdTarget(
      [&] { runKernel(kernel, hasBiasTable ? kOnCube : Launching{.chip = "Ascend910A"}); });
}

TEST(Mmad, MatchesThePlainProductForEveryType) {
  Random random(2);
  for (const ProductTypes& types : kProductTypes) {
    SCOPED_TRACE(device::nameOf(types.left));
    for (int round = 0; round < 8; ++round) checkRandomProduct(types, random);
  }
}

TEST(Mmad, RoundsSumsOfHalvesOnce) {
  Random random(3);
  const Matrix a = Matrix::random(ElementType::Half, 20, 40, random);
  const Matrix b = Matrix::random(ElementType::Half, 40, 18, random);
  Matrix expected = productOf(a, b, Matrix(ElementType::Float, 20, 18));
  expected.type = ElementType::Half;
  runKernel(
      [&] {
        a.storeZz(onChip(Space::L0A).data(), 48);
        b.transposed().storeNz(onChip(Space::L0B).data(), 16, 32);
        auditFootprints([] {
          Mmad(tensorAt<half>(TPosition::CO1), tensorAt<half>(TPosition::A2),
               tensorAt<half>(TPosition::B2), {20, 18, 40, 0, false, true});
        });
        expectSums(expected);
      },
      kOn310P);
}

TEST(Mmad, PutsSparseWeightsBackInTheirPlaces) {
  constexpr size_t kM = 19;
  constexpr size_t kN = 32;
  constexpr size_t kK = 128;
  Random random(4);
  const Matrix a = Matrix::random(ElementType::Int8, kM, kK, random);
  const Matrix kept = Matrix::random(ElementType::Int8, kN, kK / 2, random);
  Matrix b(ElementType::Int8, kK, kN);
  Matrix indices(ElementType::UInt8, kN, kK / 8);
  for (size_t pair = 0; pair < kN * kK / 4; ++pair) {
    const size_t line = pair % kN;
    const size_t group = pair / kN;
    const size_t first = random.below(3);
    const size_t second = first + 1 + random.below(3 - first);
    b((4 * group) + first, line) = kept(line, 2 * group);
    b((4 * group) + second, line) = kept(line, (2 * group) + 1);
    indices(line, group / 2) += static_cast<double>((first | (second - 1) << 2) << (group % 2 * 4));
  }
  runKernel(
      [&] {
        a.storeZz(onChip(Space::L0A).data(), kK);
        kept.storeNz(&onChip(Space::L1)[512], 32, kN);
        indices.storeNz(&onChip(Space::L1)[8192 + 128], 8, kN);
        const auto weights = tensorAt<int8_t>(TPosition::B2, 1024);
        auditFootprints([&] {
          LoadDataWithSparse(weights, tensorAt<int8_t>(TPosition::B1),
                             tensorAt<uint8_t>(TPosition::B1, 8192), {1, 4, 0, 0, 0, false, 0});
          PipeBarrier<PIPE_ALL>();
          MmadWithSparse(tensorAt<int32_t>(TPosition::CO1), tensorAt<int8_t>(TPosition::A2),
                         weights, {kM, kN, kK, 0, false, true});
        });
        expectSums(productOf(a, b, Matrix(ElementType::Int32, kM, kN)));
      },
      kOnCube);
}

/// The first sum of a product with one step.
float firstSum(float a, float b, const MmadParams& params) {
  std::memcpy(onChip(Space::L0A).data(), &a, sizeof(a));
  std::memcpy(onChip(Space::L0B).data(), &b, sizeof(b));
  multiply<float>(params);
  PipeBarrier<PIPE_ALL>();
  return *elementsOf(tensorAt<float>(TPosition::CO1));
}

TEST(Mmad, ObeysItsParametersAndModes) {
  runKernel(
      [] {
        const MmadParams fresh{1, 1, 1, 0, false, true};
        *elementsOf(tensorAt<float>(TPosition::C2)) = 100;
        EXPECT_EQ(firstSum(2, 3, fresh), 6);
        EXPECT_EQ(firstSum(2, 3, {1, 1, 1, 0, false, false}), 12);
        EXPECT_EQ(firstSum(2, 3, {1, 1, 1, true, 0, false, false, false}), 18);
        EXPECT_EQ(firstSum(2, 3, {1, 1, 1, 0, true, false}), 106);
        EXPECT_EQ(firstSum(2, 3, {1, 1, 0, 0, false, true}), 106);

        const float tie = 1 + 0x3p-12F;
        EXPECT_EQ(firstSum(tie, 1, fresh), tie);
        SetHF32Mode(HF32Mode::ENABLE);
        EXPECT_EQ(firstSum(tie, 1, fresh), 1 + 0x4p-12F);
        SetHF32TransMode(HF32TransMode::NEAREST_ZERO);
        EXPECT_EQ(firstSum(tie, 1, fresh), 1 + 0x2p-12F);

        EXPECT_EQ(firstSum(0x1p100F, -0x1p100F, fresh), -INFINITY);
        isa::writeControl(isa::kKeepsInfinity, 0, {});
        EXPECT_EQ(firstSum(0x1p100F, -0x1p100F, fresh), -0x1.FFFFFEp127F);
        isa::writeControl(isa::kKeepsInfinity, 1, {});
      },
      kOnCube);
}

TEST(Mmad, NamesWhatIsWrong) {
  const MmadParams square{16, 16, 16, 0, false, true};
  const auto halves = [](TPosition position, uint32_t at = 0) {
    return tensorAt<half>(position, at);
  };
  const auto into = [&](TPosition left, uint32_t sumsAt) {
    return tryKernel(
        [&] {
          Mmad(tensorAt<float>(TPosition::CO1, sumsAt), halves(left), halves(TPosition::B2),
               square);
        },
        kOnCube);
  };
  EXPECT_TRUE(found(into(TPosition::A1, 0), "bad-parameter", {"'fm' in L0A"}));
  EXPECT_TRUE(found(into(TPosition::A2, 512), "misaligned", {"1024-byte"}));
  EXPECT_TRUE(found(tryKernel([] { multiply<half>({4096, 16, 16, 0, false, true}); }, kOnCube),
                    "bad-parameter", {"m = 4096"}));
  EXPECT_TRUE(found(tryKernel([] { multiply<half>({256, 16, 144, 0, false, true}); }, kOnCube),
                    "local-out-of-bounds", {"'fm'"}));
  EXPECT_TRUE(
      found(tryKernel([&] { multiply<float>(square); }, kOn310P), "unsupported-on-soc", {"float"}));
  EXPECT_TRUE(found(tryKernel(
                        [&] {
                          Mmad(halves(TPosition::CO1), halves(TPosition::A2), halves(TPosition::B2),
                               square);
                        },
                        kOnCube),
                    "unsupported-on-soc", {"half by half into half"}));
  EXPECT_TRUE(
      found(tryKernel([&] { multiply<half>(square); }), "unsupported-on-soc", {"cube core"}));
}

/// Runs products (m) and stores (f) of 64 by 64 sums, each followed by its unit flag.
Outcome withUnitFlags(std::string_view steps) {
  std::vector<float> output(steps.size() * 64 * 64);
  return tryKernel(
      [&] {
        for (const Space space : {Space::L0A, Space::L0B}) onChip(space);
        for (size_t at = 0; at < steps.size(); at += 2) {
          const auto flag = static_cast<uint8_t>(steps[at + 1] - '0');
          if (steps[at] == 'm') {
            multiply<half>({64, 64, 16, flag, false, true});
            continue;
          }
          Fixpipe(globalOf(output)[at * 64 * 64], tensorAt<float>(TPosition::CO1),
                  {64, 64, 64, 64, false, NoQuant, 0, 1, 0, 0, flag});
        }
      },
      kOnCube);
}

TEST(Mmad, UnitFlagsReplaceEvents) {
  const Outcome handedOver = withUnitFlags("m2m2m3f2f3m3f3");
  EXPECT_TRUE(handedOver.kinds.empty()) << handedOver.text;
  EXPECT_TRUE(found(withUnitFlags("m0f0"), "pipe-hazard", {"'Fixpipe'"}));
  EXPECT_TRUE(found(withUnitFlags("m3f3m0"), "pipe-hazard", {"'Mmad'"}));
  EXPECT_TRUE(found(withUnitFlags("m2f3"), "event-mismatch", {"'Fixpipe' would wait for ever"}));
  EXPECT_TRUE(found(withUnitFlags("m3m3"), "event-mismatch", {"'Mmad' would wait for ever"}));
}

TEST(Mmad, OnlySmallProductsNeedABarrier) {
  const auto twice = [](uint16_t n) {
    return tryKernel(
        [n] {
          for (const Space space : {Space::L0A, Space::L0B}) onChip(space);
          for (const bool fresh : {true, false}) multiply<half>({16, n, 16, 0, false, fresh});
        },
        kOnCube);
  };
  EXPECT_TRUE(twice(160).kinds.empty());
  EXPECT_TRUE(found(twice(144), "fragile-sync", {"PipeBarrier<PIPE_M>"}));
}

TEST(CubeIntrinsics, CopyThroughRawPointers) {
  runKernel(
      [] {
        half* const l1 = elementsOf(tensorAt<half>(TPosition::C1));
        float* const sums = elementsOf(tensorAt<float>(TPosition::CO1));
        l1[31] = 1.5;
        copy_cbuf_to_bt(64, l1, 1, 1, 1, 0, 0);
        EXPECT_EQ(elementsOf(tensorAt<float>(TPosition::C2))[16 + 31], 1.5);
        sums[255] = 2.5;
        copy_matrix_cc_to_cbuf(l1 + 256, sums, 0, 16, 16, 16, 16, 0, F322F16, 0, false, false);
        EXPECT_EQ(l1[511], 2.5);
      },
      kOnCube);
}

}  // namespace
}  // namespace foothill::test
