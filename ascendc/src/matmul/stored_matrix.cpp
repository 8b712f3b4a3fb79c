#include "matmul/stored_matrix.h"

#include <algorithm>
#include <utility>

#include "foothill/device/global_store.h"

namespace foothill::matmul {

using namespace device;

StoredMatrix::StoredMatrix(const Call& call, const char* name, const Location& location,
                           const Storage& storage, uint32_t rows, uint32_t columns)
    : name_(name),
      storage_(storage),
      rows_(rows),
      columns_(columns),
      isScalar_(location.kind == Location::Kind::Scalar),
      local_(location.local),
      data_(static_cast<std::byte*>(
          const_cast<void*>(isScalar_ ? &location.scalar : location.global))) {
  if (location.kind != Location::Kind::Local) return;
  space_ = call.spaceOf(local_, name);
  data_ = call.core().memory().base(space_) + local_.bufferAddr;
}

uint64_t StoredMatrix::bytesOf(uint64_t elements) const {
  return divideUp(elements * bitsOf(storage_.type), 8);
}

StoredMatrix StoredMatrix::advanced(uint64_t elements) const {
  StoredMatrix rest = *this;
  if (isScalar_ || elements == 0) return rest;
  rest.data_ += bytesOf(elements);
  // Far past any on-chip memory, but short of wrapping round.
  rest.local_.advance(static_cast<uint32_t>(std::min<uint64_t>(bytesOf(elements), 1 << 28)));
  rest.isInside_ = true;
  return rest;
}

StoredMatrix StoredMatrix::part(Range rows, Range columns) const {
  StoredMatrix inner = advanced(view().offsetOf(rows.first, columns.first));
  inner.rows_ = rows.count;
  inner.columns_ = columns.count;
  if (columns.first + columns.count != columns_) inner.storage_.padding = 0;
  return inner;
}

uint64_t StoredMatrix::paddedLine() const {
  const uint64_t length = storage_.transposed ? rows_ : columns_;
  return storage_.piece == 0 ? length + storage_.padding : alignUp(length, storage_.piece);
}

Footprint StoredMatrix::footprint() const {
  if (isScalar_ || rows_ == 0 || columns_ == 0) return {};
  const bool isNd = storage_.piece == 0;
  const uint64_t run = bytesOf(isNd ? paddedLine() : lines() * storage_.piece);
  const uint64_t runs = isNd ? lines() : paddedLine() / storage_.piece;
  return Footprint::rows(run, bytesOf(storage_.stride), run * runs);
}

uint64_t StoredMatrix::elementsSpanned() const {
  return storage_.stride * (storage_.piece == 0 ? lines() : paddedLine() / storage_.piece);
}

Access StoredMatrix::bind(const Call& call, AccessKind kind) const {
  const auto bits = static_cast<uint16_t>(bitsOf(storage_.type));
  const Role role{name_,        kind, bits, static_cast<uint16_t>(isInside_), ElementType::Other,
                  storage_.type};
  Access bound = space_ != Space::Global ? call.local(local_, role, footprint())
                 : kind == AccessKind::Read
                     ? call.global(data_, role, footprint())
                     : bindGlobalTarget(call, data_, bits, footprint(), storage_.type);
  bound.type = storage_.type;
  return bound;
}

Access StoredMatrix::access(AccessKind kind) const {
  const uint64_t address =
      space_ == Space::Global ? reinterpret_cast<uintptr_t>(data_) : local_.bufferAddr;
  return {space_,      kind, static_cast<uint16_t>(bitsOf(storage_.type)), 0, address, data_,
          footprint(), name_};
}

OutputMatrix StoredMatrix::view() const {
  if (isScalar_) return {data_, storage_.type, MatrixAxis::linear(0), MatrixAxis::linear(0)};
  const bool isNd = storage_.piece == 0;
  const OutputMatrix stored{
      data_, storage_.type, MatrixAxis::linear(isNd ? storage_.stride : storage_.piece),
      isNd ? MatrixAxis::linear(1) : MatrixAxis::blocked(storage_.piece, 1, storage_.stride)};
  return storage_.transposed ? stored.transposed() : stored;
}

InputMatrix StoredMatrix::inputView() const {
  const OutputMatrix matrix = view();
  return {matrix.data, matrix.type, matrix.rows, matrix.columns};
}

}  // namespace foothill::matmul
