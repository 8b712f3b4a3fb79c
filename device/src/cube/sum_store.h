// One store of sums out of L0C.
#pragma once

#include <optional>

#include "cube/fractal.h"
#include "foothill/device/sum_conversion.h"
#include "foothill/isa/fixpipe.h"

namespace foothill::device {

enum class Combine : uint8_t { None, Add, Subtract };

/// The target has the columns in groups, and the rows of a group one after another.
class Store {
 public:
  /// Here the batch's source stride always counts rows of a fractal. `route` is null for the forms
  /// that older chips have too.
  Store(const Call& call, isa::CopyEnd target, ElementType targetType, isa::TypedAddress source,
        const isa::SumStore& store, const isa::MatrixBatch& batch, uint64_t scale,
        const isa::SumRoute* route);

  bool isEmpty() const { return store_.m == 0 || store_.n == 0 || batch_.count == 0; }

  void readScales(const LocalAddress& scales, Space space);
  void clipTo(uint16_t limit) { clipLimit_ = limit; }
  void combineWith(Combine how, const LocalAddress& operand, uint64_t stride);
  void run();

 private:
  bool isRowMajor() const { return store_.layout == isa::SumLayout::RowMajor; }
  bool isColumnMajor() const { return store_.layout == isa::SumLayout::ColumnMajor; }
  bool isInFractals() const { return !isRowMajor() && !isColumnMajor(); }
  uint64_t strips() const { return divideUp(store_.n, kFractalRows); }
  uint64_t offsetOf(uint64_t column) const;
  const std::byte* add(const Access& access) { return (accesses_[accessCount_++] = access).data; }

  void requireTargetSpace();
  void requireRoute() const;
  void requireSplit() const;
  template <class Visit>
  void forEachGroup(Visit visit) const;
  Footprint targetFootprint() const;
  Access bindTarget() const;
  void checkTarget(const Access& written) const;
  Access bindSource() const;
  void runHalves();
  void runPart(const Access& sums, uint64_t firstColumn);
  void gather(const std::byte* matrix, uint64_t first, uint64_t columns, std::byte* out,
              uint64_t outStride) const;
  void clip(std::byte* values, uint64_t count) const;
  void combine(isa::Half* values, uint64_t first, uint64_t columns) const;

  const Call& call_;
  isa::CopyEnd target_;
  LocalAddress source_;
  isa::SumStore store_;
  isa::MatrixBatch batch_;
  isa::SumRoute route_;
  SumConversion conversion_;
  uint64_t elementBytes_;
  uint64_t columns_;  ///< without those that complete a fractal
  uint64_t groupColumns_ = 0;
  uint64_t targetStrideBytes_ = 0;
  uint64_t sourceRowBytes_ = kSumRowBytes;  ///< from one row to the next
  bool usesBuffer_ = false;
  std::optional<uint16_t> clipLimit_;
  Combine combine_ = Combine::None;
  const std::byte* operand_ = nullptr;
  uint64_t operandStride_ = 0;
  Access accesses_[4]{};  ///< the target and the sums come first
  size_t accessCount_ = 2;
};

}  // namespace foothill::device
