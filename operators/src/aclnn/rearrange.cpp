// The l0op functions that only move elements. Each is another view, or one strided copy.
#include "aclnn_kernels/rearrange.h"

#include <algorithm>
#include <numeric>

#include "data_types.h"
#include "executor.h"

using namespace foothill::aclnn;

namespace {

/// Runs `body` on the view of `x`, and makes a tensor of the view that it returns.
template <class Body>
const aclTensor* derive(const aclTensor* x, aclOpExecutor* executor, const Body& body,
                        const char* call = __builtin_FUNCTION()) {
  if (x == nullptr) return nullptr;
  return resultOf(
      [&]() -> const aclTensor* {
        Executor& steps = Executor::of(executor);
        const View view = viewOf(x);
        const View result = body(view, steps);
        if (result == view) return x;
        const bool sameRank = result.shape.GetDimNum() == view.shape.GetDimNum();
        return steps.tensor(result, sameRank ? x->GetViewFormat() : ge::FORMAT_ND);
      },
      call);
}

View compact(const View& view, Executor& steps) {
  return view.isDense() ? view : steps.copyOf(view, view.type);
}

std::vector<int64_t> numbersOf(const aclIntArray* array) { return elementsOf(live(array)); }

View reshaped(const View& view, std::vector<int64_t> dims, Executor& steps) {
  const int64_t count = view.shape.GetShapeSize();
  if (const auto open = std::ranges::find(dims, -1); open != dims.end()) {
    *open = 1;
    *open = count / std::max<int64_t>(shapeOf(dims.data(), dims.size()).GetShapeSize(), 1);
  }
  const op::Shape shape = shapeOf(dims.data(), dims.size());
  if (shape.GetShapeSize() != count) {
    refuse("the shapes {} and {} differ in size", describe(view.shape), describe(shape));
  }
  if (shape == view.shape) return view;
  const View dense = compact(view, steps);
  return View::dense(dense.storage, dense.type, shape, dense.offset);
}

View unsqueezed(const View& view, std::vector<int64_t> axes, Executor& steps) {
  std::vector<int64_t> dims = op::ToShapeVector(view.shape);
  const size_t rank = dims.size() + axes.size();
  for (int64_t& axis : axes) axis = axisAt(axis, rank);
  std::ranges::sort(axes);
  if (std::ranges::adjacent_find(axes) != axes.end()) refuse("an axis is named twice");
  for (const int64_t axis : axes) dims.insert(dims.begin() + axis, 1);
  return reshaped(view, dims, steps);
}

View squeezed(const View& view, const std::vector<int64_t>& axes, Executor& steps) {
  const size_t rank = view.shape.GetDimNum();
  if (rank == 0) return view;
  std::vector<bool> named(rank, axes.empty());
  for (const int64_t axis : axes) named[axisAt(axis, rank)] = true;
  std::vector<int64_t> dims;
  for (size_t axis = 0; axis < rank; ++axis) {
    if (!named[axis] || view.shape[axis] != 1) dims.push_back(view.shape[axis]);
  }
  return reshaped(view, dims, steps);
}

View repeated(const View& view, const aclIntArray* dims, Executor& steps) {
  const op::Shape shape = shapeOf(live(dims).GetData(), dims->Size());
  return compact(shape == view.shape ? view : view.broadcastTo(shape), steps);
}

const aclTensor* castBlocked(const aclTensor* x, op::DataType type, Executor& steps) {
  aclTensor* result = steps.tensor(steps.copyOf(storedView(x), type), x->GetStorageFormat());
  result->SetViewShape(x->GetViewShape());
  result->SetViewFormat(x->GetViewFormat());
  result->SetOriginalShape(x->GetOriginalShape());
  result->SetOriginalFormat(x->GetOriginalFormat());
  return result;
}

}  // namespace

namespace l0op {

const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor) {
  return derive(x, executor, compact);
}

const aclTensor* Cast(const aclTensor* self, op::DataType dstDtype, aclOpExecutor* executor) {
  if (isBlocked(self) && self->GetDataType() != dstDtype) {
    return resultOf([&] { return castBlocked(self, dstDtype, Executor::of(executor)); });
  }
  return derive(self, executor, [&](const View& view, Executor& steps) {
    return view.type == dstDtype ? view : steps.copyOf(view, dstDtype);
  });
}

const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor) {
  if (x == nullptr) return nullptr;
  return derive(y, executor, [&](const View& target, Executor& steps) {
    if (x->GetDataType() != target.type) {
      refuse("ViewCopy cannot store {} in {}", describe(x->GetDataType()), describe(target.type));
    }
    if ((isBlocked(x) || isBlocked(y)) && x->GetStorageFormat() != y->GetStorageFormat()) {
      refuse("ViewCopy cannot turn the format {} into {}", describe(x->GetStorageFormat()),
             describe(y->GetStorageFormat()));
    }
    const View to = storedView(y);
    steps.copy(reshaped(storedView(x), op::ToShapeVector(to.shape), steps), to);
    return target;
  });
}

const aclTensor* Reshape(const aclTensor* x, const op::Shape& shape, aclOpExecutor* executor) {
  return derive(x, executor, [&](const View& view, Executor& steps) {
    return reshaped(view, op::ToShapeVector(shape), steps);
  });
}

const aclTensor* Reshape(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
  return derive(x, executor, [&](const View& view, Executor& steps) {
    return reshaped(view, numbersOf(shape), steps);
  });
}

const aclTensor* UnsqueezeNd(const aclTensor* x, const aclIntArray* axes, aclOpExecutor* executor) {
  return derive(x, executor, [&](const View& view, Executor& steps) {
    return unsqueezed(view, numbersOf(axes), steps);
  });
}

const aclTensor* UnsqueezeNd(const aclTensor* x, int64_t axis, aclOpExecutor* executor) {
  return derive(x, executor,
                [&](const View& view, Executor& steps) { return unsqueezed(view, {axis}, steps); });
}

const aclTensor* SqueezeNd(const aclTensor* x, const aclIntArray* axes, aclOpExecutor* executor) {
  return derive(x, executor, [&](const View& view, Executor& steps) {
    return squeezed(view, numbersOf(axes), steps);
  });
}

const aclTensor* SqueezeNd(const aclTensor* x, int64_t axis, aclOpExecutor* executor) {
  return derive(x, executor,
                [&](const View& view, Executor& steps) { return squeezed(view, {axis}, steps); });
}

const aclTensor* ReFormat(const aclTensor* x, const op::Format& format, aclOpExecutor* executor) {
  if (x == nullptr) return nullptr;
  return resultOf([&] {
    aclTensor* result =
        executor == nullptr ? const_cast<aclTensor*>(x) : Executor::of(executor).tensor(viewOf(x));
    result->SetViewFormat(format);
    result->SetStorageFormat(format);
    result->SetOriginalFormat(format);
    return result;
  });
}

const aclTensor* Transpose(const aclTensor* x, const aclIntArray* perm, aclOpExecutor* executor) {
  return derive(x, executor, [&](const View& view, Executor& steps) {
    std::vector<int64_t> order = numbersOf(perm);
    for (int64_t& axis : order) axis = axisAt(axis, view.strides.size());
    std::vector<int64_t> all(view.strides.size());
    std::iota(all.begin(), all.end(), 0);
    if (!std::ranges::is_permutation(order, all)) {
      refuse("{} does not name each of {} axes once", describe(order), all.size());
    }
    View turned = view;
    for (const int64_t axis : all) {
      turned.shape[axis] = view.shape[order[axis]];
      turned.strides[axis] = view.strides[order[axis]];
    }
    return compact(turned, steps);
  });
}

const aclTensor* Slice(const aclTensor* x, const aclIntArray* offsets, const aclIntArray* sizes,
                       aclOpExecutor* executor) {
  return derive(x, executor, [&](const View& view, Executor& steps) {
    const std::vector<int64_t> starts = numbersOf(offsets);
    const std::vector<int64_t> lengths = numbersOf(sizes);
    View part = view;
    bool inside = starts.size() == view.strides.size() && lengths.size() == starts.size();
    for (size_t axis = 0; inside && axis < starts.size(); ++axis) {
      const int64_t rest = view.shape[axis] - starts[axis];
      part.shape[axis] = lengths[axis] == -1 ? rest : lengths[axis];
      inside = starts[axis] >= 0 && part.shape[axis] >= 0 && part.shape[axis] <= rest;
      if (inside) part.offset += starts[axis] * view.strides[axis];
    }
    if (!inside) {
      refuse("the shape {} has no slice of the sizes {} at {}", describe(view.shape),
             describe(lengths), describe(starts));
    }
    return compact(part, steps);
  });
}

const aclTensor* BroadcastTo(const aclTensor* x, const aclIntArray* shape,
                             aclOpExecutor* executor) {
  return derive(x, executor,
                [&](const View& view, Executor& steps) { return repeated(view, shape, steps); });
}

const aclTensor* BroadcastTo(const aclTensor* x, const aclTensor* y, const aclTensor* /*shape*/,
                             aclOpExecutor* executor) {
  if (x == nullptr) return nullptr;
  return derive(y, executor, [&](const View& target, Executor& steps) {
    steps.copy(viewOf(x), target);
    return target;
  });
}

const aclTensor* Expand(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor) {
  return BroadcastTo(x, shape, executor);
}

const aclTensor* Fill(const aclTensor* /*dims*/, const aclTensor* value, const aclIntArray* shape,
                      aclOpExecutor* executor) {
  return derive(value, executor, [&](const View& view, Executor& steps) {
    return repeated(reshaped(view, {}, steps), shape, steps);
  });
}

}  // namespace l0op
