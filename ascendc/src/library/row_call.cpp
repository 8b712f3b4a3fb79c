#include "library/row_call.h"

#include <algorithm>
#include <cstring>

namespace foothill::library {
namespace {

constexpr uint32_t kStripColumns = 16;
constexpr uint32_t kBasicBlockColumns = 64;
/// Far beyond any UB, and small enough that no product overflows.
constexpr int64_t kLongestAxis = 1 << 24;

/// Columns [first, end) of each row, in row order for either layout.
Footprint columnsOf(const Call& call, const RowShape& shape, uint64_t size, uint64_t first,
                    uint64_t end) {
  const uint64_t strip = shape.isNz ? kStripColumns : shape.stride;
  const std::span<Run> runs = call.scratch<Run>(divideUp(end, strip) - (first / strip));
  uint64_t column = first;
  for (Run& run : runs) {
    const uint64_t next = std::min(end, alignDown(column, strip) + strip);
    run = {((alignDown(column, strip) * shape.rows) + (column % strip)) * size,
           (next - column) * size};
    column = next;
  }
  return Footprint::patterned(runs, strip * size, shape.rows * (end - first) * size);
}

}  // namespace

bool RowCall::begin(ElementType type, const RowShape& shape) const {
  if (!runsOn(Unit::Vector)) return false;
  requireSupport(type);
  requireRange("the number of rows", shape.rows, 0, kLongestAxis);
  requireRange("the padded row length", shape.stride, 1, kLongestAxis);
  requireRange("the row length", shape.columns, 1, shape.stride);
  const auto requireMultiple = [&](uint32_t unit, const char* why) {
    if (shape.stride % unit == 0) return;
    fault(Kind::BadParameter, "needs rows padded to a multiple of {} elements{}, but they have {}",
          unit, why, shape.stride);
  };
  requireMultiple(elementsPerBlock(type), " (32 bytes)");
  if (shape.isBasicBlock) requireMultiple(kBasicBlockColumns, " with 'isBasicBlock'");
  if (shape.isNz) {
    if (!family().rowCallsTakeNz) {
      report(Kind::UnsupportedOnSoc, "has no NZ form on {}", core().chip().name);
    }
    requireMultiple(kStripColumns, " in the NZ layout");
  }
  return shape.rows != 0;
}

RowCall::Bound& RowCall::bindColumns(const LocalAddress& tensor, Role role, ElementType type,
                                     const RowShape& shape, uint32_t first, uint32_t end) {
  const LibraryOperand operand =
      bind(tensor, role, type, columnsOf(*this, shape, bitsOf(type) / 8, first, end));
  return bound_[count_++] = {&tensor, operand, {}};
}

Matrix RowCall::source(const LocalAddress* tensor, const char* name, ElementType type,
                       const RowShape& shape) {
  if (tensor == nullptr) return {};
  const Bound& input =
      bindColumns(*tensor, {name, AccessKind::Read}, type, shape, 0, shape.columns);
  return {load(input.operand), shape.columns};
}

void RowCall::result(const LocalAddress* tensor, const char* name, ElementType type,
                     const RowShape& shape, const Matrix& values) {
  if (tensor == nullptr) return;
  bindColumns(*tensor, {name, AccessKind::Write}, type, shape, 0, shape.columns).values =
      values.values;
  if (shape.columns == shape.stride) return;
  bindColumns(*tensor, {name, AccessKind::Clobber}, type, shape, shape.columns, shape.stride);
}

Matrix RowCall::result(const LocalAddress* tensor, const char* name, ElementType type,
                       const RowShape& shape) {
  const Matrix values{scratch<float>(size_t{shape.rows} * shape.columns), shape.columns};
  result(tensor, name, type, shape, values);
  return values;
}

RowCall::Bound& RowCall::find(const LocalAddress* tensor, AccessKind kind) {
  return *std::ranges::find_if(bound(), [&](const Bound& each) {
    return each.tensor == tensor && each.operand.access.kind == kind;
  });
}

void RowCall::requireApart(const LocalAddress* target, const LocalAddress* source) {
  // `finish` reports the other overlaps.
  if (target->bufferAddr != source->bufferAddr) return;
  checkApart(find(target, AccessKind::Write).operand, find(source, AccessKind::Read).operand);
}

void RowCall::overwriteReusedSource(const LocalAddress* source) {
  find(source, AccessKind::Read).isGivenUp = true;
}

void RowCall::finish(const LocalAddress* scratchSpace, ScratchSize size) {
  for (const Bound& target : bound()) {
    if (target.operand.access.kind != AccessKind::Write) continue;
    for (const Bound& other : bound()) {
      if (other.operand.access.kind != AccessKind::Read) continue;
      checkSameOrApart(target.operand, other.operand);
    }
  }
  run(Flow::InOrder, scratchSpace, size);
  for (const Bound& each : bound()) {
    const Access& access = each.operand.access;
    if (access.kind == AccessKind::Write) store(each.operand, each.values);
    // On a device padding comes out finite, and kernels multiply it by zero.
    if (access.kind == AccessKind::Clobber) {
      access.footprint.forEachRun(
          [&](uint64_t offset, uint64_t bytes) { std::memset(access.data + offset, 0, bytes); });
    }
    if (each.isGivenUp) overwriteSource(each.operand);
  }
}

}  // namespace foothill::library
