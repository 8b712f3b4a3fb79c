// Matrices in every layout, and their product by the definition. Elements are small whole numbers,
// so every sum is exact.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "foothill/ascendc/highlevel/matmul/matmul.h"
#include "support/kernels.h"
#include "support/numbers.h"
#include "tiling/matmul/matmul_tiling.h"

namespace foothill::test {

namespace host = matmul_tiling;
using AscendC::TPosition;

inline constexpr Launching kMixed{.type = isa::KernelType::Mix1To1};
inline constexpr Launching kCubeOnly{.type = isa::KernelType::Cube};

template <class T, CubeFormat format = CubeFormat::ND, bool mayTranspose = false>
using InGm = AscendC::MatmulType<TPosition::GM, format, T, mayTranspose>;
using Halves = InGm<half>;
using Floats = InGm<float>;
using FloatsInUb = AscendC::MatmulType<TPosition::VECIN, CubeFormat::ND, float>;

constexpr int roundUp(int value, int unit) { return (value + unit - 1) / unit * unit; }

class Matrix {
 public:
  /// `piece` is the width of an NZ fractal, if not 32 bytes.
  Matrix(ElementType type, int rows, int columns, CubeFormat format = CubeFormat::ND,
         bool transposed = false, int piece = 0)
      : type_(type),
        bits_(type == ElementType::Int4 ? 4 : 8 * static_cast<int>(sizeOf(type))),
        rows_(rows),
        columns_(columns),
        transposed_(transposed),
        lines_(transposed ? columns : rows),
        length_(transposed ? rows : columns) {
    if (format == CubeFormat::NZ) {
      piece_ = piece != 0 ? piece : 256 / bits_;
      lines_ = roundUp(lines_, 16);
      length_ = roundUp(length_, piece_);
    } else if (format == CubeFormat::ND_ALIGN) {
      length_ = roundUp(length_, 256 / bits_);
    }
    bytes_.resize(roundUp(lines_ * length_ * bits_, 8) / 8);
  }

  int rows() const { return rows_; }
  int columns() const { return columns_; }

  Matrix& randomise(std::mt19937& random) {
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        set(row, column, static_cast<int>(random() % 9) - 4);
      }
    }
    return *this;
  }

  void set(int row, int column, double value) {
    const size_t at = offsetOf(row, column);
    if (bits_ != 4) return storeNumber(type_, value, &bytes_[at * bits_ / 8]);
    const int shift = at % 2 == 0 ? 0 : 4;
    bytes_[at / 2] =
        (bytes_[at / 2] & (0xF0 >> shift)) | ((static_cast<int>(value) & 0xF) << shift);
  }

  double operator()(int row, int column) const {
    const size_t at = offsetOf(row, column);
    if (bits_ != 4) return static_cast<double>(loadNumber(type_, &bytes_[at * bits_ / 8]));
    return (((bytes_[at / 2] >> (at % 2 == 0 ? 0 : 4)) & 0xF) ^ 8) - 8;
  }

  std::vector<float> rowMajor() const {
    std::vector<float> values(static_cast<size_t>(rows_) * columns_);
    for (int at = 0; at < rows_ * columns_; ++at) {
      values[at] = static_cast<float>((*this)(at / columns_, at % columns_));
    }
    return values;
  }

  template <class T>
  AscendC::GlobalTensor<T> from(int row = 0, int column = 0) {
    AscendC::GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<T*>(&bytes_[offsetOf(row, column) * bits_ / 8]));
    return tensor;
  }

  testing::AssertionResult equals(const std::function<double(int, int)>& expected) const {
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        const auto wanted = static_cast<double>(roundTo(type_, expected(row, column)));
        if ((*this)(row, column) == wanted) continue;
        return testing::AssertionFailure() << "at " << row << ", " << column << " is "
                                           << (*this)(row, column) << ", not " << wanted;
      }
    }
    return testing::AssertionSuccess();
  }

 private:
  size_t offsetOf(int row, int column) const {
    const size_t line = transposed_ ? column : row;
    const size_t place = transposed_ ? row : column;
    if (piece_ == 0) return (line * length_) + place;
    return (((place / piece_ * lines_) + line) * piece_) + (place % piece_);
  }

  ElementType type_;
  int bits_, rows_, columns_;
  bool transposed_;
  int lines_, length_;
  int piece_ = 0;
  std::vector<uint8_t> bytes_;
};

/// Element (row, column) of a * b, over some of K.
class Product {
 public:
  Product(const Matrix& a, const Matrix& b)
      : k_(a.columns()), n_(b.columns()), a_(a.rowMajor()), b_(b.rowMajor()) {}

  double operator()(int row, int column) const { return over(row, column, 0, k_); }
  double over(size_t row, size_t column, size_t first, size_t end) const {
    const float* left = &a_[row * k_];
    const float* right = &b_[column];
    double sum = 0;
    for (size_t step = first; step < end; ++step) sum += left[step] * right[step * n_];
    return sum;
  }

 private:
  size_t k_, n_;
  std::vector<float> a_, b_;
};

inline Matrix randomMatrix(ElementType type, int rows, int columns,
                           CubeFormat format = CubeFormat::ND, bool transposed = false) {
  static std::mt19937 random(1);
  return Matrix(type, rows, columns, format, transposed).randomise(random);
}

/// For a kernel with no other use of UB.
template <class Object>
void giveLocalWorkspace(Object& mm, const TCubeTiling& tiling) {
  mm.SetLocalWorkspace({TPosition::VECCALC, 0, static_cast<uint32_t>(tiling.transLength + 32)});
}

/// Halves into floats on one core, in base blocks of 32 by 32 by 32.
struct Problem {
  Problem(int m, int n, int k)
      : a(randomMatrix(ElementType::Half, m, k)),
        b(randomMatrix(ElementType::Half, k, n)),
        c(ElementType::Float, m, n) {
    host::MatmulApiTiling tiler;
    tiler.SetOrgShape(m, n, k);
    tiler.SetFixSplit(32, 32, 32);
    EXPECT_EQ(tiler.GetTiling(tiling), 0);
  }

  template <class Object>
  void feed(Object& mm) {
    mm.SetTensorA(a.from<half>());
    mm.SetTensorB(b.from<half>());
  }
  testing::AssertionResult isSolved() const { return c.equals(Product(a, b)); }

  Matrix a, b, c;
  TCubeTiling tiling;
};

using Served = AscendC::Matmul<Halves, Halves, Floats>;

/// Runs `body` on an object that has the problem's tiling and inputs.
template <class Object = Served, class Body>
Outcome tryWith(Problem& p, Body body, const Launching& how = kMixed) {
  return tryKernel(
      [&] {
        Object mm;
        REGIST_MATMUL_OBJ(nullptr, nullptr, mm, &p.tiling);
        p.feed(mm);
        body(mm);
      },
      how);
}

}  // namespace foothill::test
