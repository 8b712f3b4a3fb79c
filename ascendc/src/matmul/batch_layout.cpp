#include "matmul/batch_layout.h"

#include <algorithm>

namespace foothill::matmul {
namespace {

using namespace device;

Batches completed(const Call& call, const Object& object, Batches batches) {
  const TCubeTiling& tiling = object.tiling;
  if (batches.a == 0 && batches.b == 0 && object.type->a.layout == LayoutMode::NORMAL) {
    batches.a = tiling.ALayoutInfoB;
    batches.b = tiling.BLayoutInfoB;
  } else if (batches.a == 0 && batches.b == 0) {
    const int32_t groups = std::max({tiling.ALayoutInfoG, tiling.BLayoutInfoG, 1});
    batches.a = divideUp(int64_t{tiling.BatchNum} * tiling.ALayoutInfoG, groups);
    batches.b = divideUp(int64_t{tiling.BatchNum} * tiling.BLayoutInfoG, groups);
  }
  call.requireRange("batchA", batches.a, 1, UINT16_MAX);
  call.requireRange("batchB", batches.b, 1, UINT16_MAX);
  if (std::max(batches.a, batches.b) % std::min(batches.a, batches.b) != 0) {
    call.fault(Kind::BadParameter, "needs batchA = {} and batchB = {} to divide one another",
               batches.a, batches.b);
  }
  if (batches.partialSum) call.fault(Kind::BadParameter, "does not implement enPartialSum");
  return batches;
}

}  // namespace

BatchLayout::Series BatchLayout::seriesOf(const Call& call, const char* name,
                                          const Location& location, const StoredMatrix& dense,
                                          LayoutMode layout, Axes axes, uint32_t stride) {
  if (layout != LayoutMode::BSNGD && layout != LayoutMode::SBNGD) {
    return {dense, 0, 1, stride != 0 ? stride : dense.elementsSpanned()};
  }
  if (std::min({axes.b, axes.s, axes.n, axes.g, axes.d}) <= 0 || dense.storage().piece != 0) {
    call.fault(Kind::BadParameter, "needs '{}' to be ND, and its LayoutInfo fields to be set",
               name);
  }
  const uint64_t groupSize = axes.n * axes.g * (layout == LayoutMode::SBNGD ? axes.b : 1);
  Storage storage = dense.storage();
  storage.stride = groupSize * axes.d;
  return {{call, name, location, storage, dense.rows(), dense.columns()},
          stride != 0 ? stride : static_cast<uint64_t>(axes.d),
          groupSize,
          storage.stride * axes.s};
}

BatchLayout::BatchLayout(const Call& call, const Object& object, const Batches& batches,
                         const Output& output)
    : operands_(denseOperandsOf(call, object)),
      batches_(completed(call, object, batches)),
      products_(std::max(batches_.a, batches_.b)),
      biasStride_(object.type->config.isBiasBatch ? object.tiling.singleCoreN : 0),
      a_(seriesOf(
          call, "a", object.a, operands_.a, object.type->a.layout,
          {object.tiling.ALayoutInfoB, object.tiling.ALayoutInfoS, object.tiling.ALayoutInfoN,
           object.tiling.ALayoutInfoG, object.tiling.ALayoutInfoD},
          batches.strideA)),
      b_(seriesOf(
          call, "b", object.b, operands_.b, object.type->b.layout,
          {object.tiling.BLayoutInfoB, object.tiling.BLayoutInfoS, object.tiling.BLayoutInfoN,
           object.tiling.BLayoutInfoG, object.tiling.BLayoutInfoD},
          batches.strideB)),
      c_(seriesOf(
          call, "dst", output.target, denseResultOf(call, object, output.target, wholeOf(object)),
          output.sequential ? LayoutMode::NORMAL : object.type->c.layout,
          {object.tiling.CLayoutInfoB, object.tiling.CLayoutInfoS1, object.tiling.CLayoutInfoN,
           object.tiling.CLayoutInfoG, object.tiling.CLayoutInfoS2},
          0)) {
  const TCubeTiling& tiling = object.tiling;
  if (tiling.CLayoutInfoG != 1) return;
  const uint32_t groups = std::max({tiling.ALayoutInfoG, tiling.BLayoutInfoG, 1});
  productsPerResult_ = std::min(groups, products_);
}

Operands BatchLayout::operands(uint32_t product) const {
  Operands one = operands_;
  one.a = a_.at(product / (products_ / batches_.a));
  one.b = b_.at(product / (products_ / batches_.b));
  if (one.bias && product % productsPerResult_ == 0) {
    one.bias = one.bias->advanced(uint64_t{product} / productsPerResult_ * biasStride_);
  } else {
    one.bias.reset();
  }
  return one;
}

StoredMatrix BatchLayout::result(uint32_t number) const { return c_.at(number); }

}  // namespace foothill::matmul
