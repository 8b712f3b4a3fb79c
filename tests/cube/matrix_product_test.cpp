#include "foothill/device/matrix_product.h"

#include "cube/matrices.h"

namespace foothill::test {
namespace {

using device::MatrixAxis;

/// A matrix in a random one of five layouts, with gaps that must stay as they are.
struct LaidOut {
  LaidOut(const Matrix& values, Random& random) : type(values.type) {
    const size_t tall = ((values.rows + 15) / 16 * 16) + (16 * random.below(2));
    const size_t wide = ((values.columns + 15) / 16 * 16) + (16 * random.below(2));
    const std::pair<MatrixAxis, MatrixAxis> layouts[] = {
        {MatrixAxis::linear(wide + 2), MatrixAxis::linear(1)},
        {MatrixAxis::linear(1), MatrixAxis::linear(tall + 2)},
        {MatrixAxis::linear(8), MatrixAxis::blocked(8, 1, tall * 8)},
        {MatrixAxis::blocked(16, 1, wide * 16), MatrixAxis::linear(16)},
        {MatrixAxis::linear(16), MatrixAxis::blocked(16, 1, tall * 16)}};
    std::tie(rows, columns) = layouts[random.below(std::size(layouts))];
    bytes.resize((tall + 2) * (wide + 2) * 4);
    put(values);
  }

  void put(const Matrix& values) {
    values.store(bytes.data(), [&](size_t row, size_t column) {
      return rows.offsetOf(row) + columns.offsetOf(column);
    });
  }

  ElementType type;
  MatrixAxis rows = MatrixAxis::linear(0);
  MatrixAxis columns = MatrixAxis::linear(0);
  std::vector<std::byte> bytes;
};

void checkProduct(const ProductTypes& types, size_t m, size_t n, size_t k, Random& random) {
  SCOPED_TRACE(testing::Message() << m << " x " << n << " x " << k);
  const Matrix a = Matrix::random(types.left, m, k, random);
  const Matrix b = Matrix::random(types.right, k, n, random);
  const Matrix old = Matrix::random(types.sums, m, n, random);
  const Matrix bias = Matrix::random(types.sums, 1, n, random);
  const size_t start = random.below(3);
  const Matrix starts[] = {Matrix(types.sums, m, n), old, bias.repeated(m)};
  const LaidOut left(a, random);
  const LaidOut right(b, random);
  const LaidOut before(old, random);
  LaidOut expected = before;
  expected.put(productOf(a, b, starts[start]));
  const std::vector<std::byte> biasRow = bias.rowMajor();

  forEachSimdTarget([&] {
    LaidOut sums = before;
    device::multiply({static_cast<uint32_t>(m),
                      static_cast<uint32_t>(n),
                      static_cast<uint32_t>(k),
                      {left.bytes.data(), left.type, left.rows, left.columns},
                      {right.bytes.data(), right.type, right.rows, right.columns},
                      {sums.bytes.data(), sums.type, sums.rows, sums.columns},
                      start == 1,
                      start == 2 ? biasRow.data() : nullptr});
    EXPECT_TRUE(sameBytes(sums.bytes, expected.bytes));
  });
}

TEST(MatrixProduct, AddsProductsInOrderInEveryLayout) {
  Random random(1);
  for (const ProductTypes& types : kProductTypes) {
    SCOPED_TRACE(device::nameOf(types.left));
    for (int round = 0; round < 8; ++round) {
      checkProduct(types, 1 + random.below(20), 1 + random.below(70), 1 + random.below(40), random);
    }
    checkProduct(types, 3, 17, 530, random);
    checkProduct(types, 270, 5, 9, random);
    checkProduct(types, 2, 270, 35, random);
  }
}

// Such sums stay in place, though the last tile is not whole; and whole fractals are read as one.
TEST(MatrixProduct, AddsWholeVectorsInEveryLayout) {
  Random random(2);
  for (const ProductTypes& types : kProductTypes) {
    SCOPED_TRACE(device::nameOf(types.left));
    const auto some = [&] { return 16 * (1 + random.below(3)); };
    for (int round = 0; round < 12; ++round) {
      const size_t m = round % 2 == 0 ? some() : 1 + random.below(20);
      const size_t n = some();
      checkProduct(types, m, n, some(), random);
    }
    checkProduct(types, 304, 16, 16, random);
    checkProduct(types, 16, 16, 272, random);
  }
}

// No other types take pairs of 16 bits on a CPU that can multiply four bytes at once.
TEST(MatrixProduct, AddsUnsignedBytesToSignedSums) {
  Random random(3);
  for (const size_t k : {1, 34, 67, 259}) {
    checkProduct({ElementType::UInt8, ElementType::UInt8, ElementType::Int32}, 9, 40, k, random);
  }
}

TEST(MatrixProduct, GivesOneNaNAnywhereInATile) {
  constexpr uint32_t kRows = 8;
  constexpr uint32_t kColumns = 32;
  constexpr uint32_t kOne = 0x3F800000;
  const float zero = 0;
  const device::InputMatrix zeros{reinterpret_cast<const std::byte*>(&zero), ElementType::Float,
                                  MatrixAxis::linear(0), MatrixAxis::linear(0)};
  forEachSimdTarget([&] {
    for (uint32_t at = 0; at < kRows * kColumns; at += 3) {
      std::vector<uint32_t> sums(size_t{kRows} * kColumns, kOne);
      std::vector<uint32_t> expected = sums;
      sums[at] = 0xFFC00123;
      expected[at] = 0x7FFFFFFF;
      const device::OutputMatrix c{reinterpret_cast<std::byte*>(sums.data()), ElementType::Float,
                                   MatrixAxis::linear(kColumns), MatrixAxis::linear(1)};
      device::multiply({kRows, kColumns, 1, zeros, zeros, c, true});
      ASSERT_EQ(sums, expected);
    }
  });
}

template <class T>
T productOfTwo(T a, T b, T start, ElementType input, ElementType sums, device::Hf32 hf32) {
  const MatrixAxis unit = MatrixAxis::linear(1);
  device::multiply({1,
                    1,
                    1,
                    {reinterpret_cast<std::byte*>(&a), input, unit, unit},
                    {reinterpret_cast<std::byte*>(&b), input, unit, unit},
                    {reinterpret_cast<std::byte*>(&start), sums, unit, unit},
                    true,
                    nullptr,
                    hf32});
  return start;
}

TEST(MatrixProduct, RoundsFloatsToHf32) {
  using device::Hf32;
  constexpr float kStep = 0x1p-11F;
  const struct {
    Hf32 mode;
    float steps;
    float rounded;
  } cases[] = {{Hf32::Off, 0.5, 0.5},      {Hf32::TiesToEven, 0.5, 0},  {Hf32::TiesToEven, 1.5, 2},
               {Hf32::TiesToZero, 1.5, 1}, {Hf32::TiesToZero, 1.75, 2}, {Hf32::TiesAway, 0.5, 1},
               {Hf32::TiesAway, 0.25, 0}};
  forEachSimdTarget([&] {
    for (const auto& [mode, steps, rounded] : cases) {
      const auto times = [mode = mode](float a, float b) {
        return productOfTwo(a, b, 0.0F, ElementType::Float, ElementType::Float, mode);
      };
      EXPECT_EQ(times(1 + (steps * kStep), -1), -1 - (rounded * kStep));
      EXPECT_EQ(times(1, -1 - (steps * kStep)), -1 - (rounded * kStep));
    }
  });
}

TEST(MatrixProduct, SaturatesIntegerSumsAndGivesOneNaN) {
  forEachSimdTarget([] {
    EXPECT_EQ(productOfTwo(9, 9, INT32_MAX - 5, ElementType::Int8, ElementType::Int32, {}),
              INT32_MAX);
    // A whole vector of sums: every second one meets a limit.
    std::vector<int8_t> factors;
    std::vector<int32_t> sums, expected;
    for (int lane = 0; lane < 8; ++lane) {
      factors.insert(factors.end(), {9, 9, -9, -9});
      sums.insert(sums.end(), {INT32_MAX - 5, -5, INT32_MIN + 5, 5});
      expected.insert(expected.end(), {INT32_MAX, 76, INT32_MIN, -76});
    }
    const MatrixAxis unit = MatrixAxis::linear(1);
    const device::InputMatrix row{reinterpret_cast<std::byte*>(factors.data()), ElementType::Int8,
                                  unit, unit};
    device::multiply({1,
                      32,
                      1,
                      row,
                      row,
                      {reinterpret_cast<std::byte*>(sums.data()), ElementType::Int32, unit, unit},
                      true});
    EXPECT_EQ(sums, expected);
    EXPECT_EQ(productOfTwo(0x7C00, 0, 0, ElementType::Half, ElementType::Float, {}), 0x7FFFFFFF);
  });
}

}  // namespace
}  // namespace foothill::test
