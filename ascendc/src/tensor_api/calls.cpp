// The entry points of the tensor API: each checks its tensors, and Copy chooses its path.
#include <algorithm>

#include "foothill/isa/cube_tiles.h"
#include "tensor_api/matrix.h"

namespace AscendC::Te::lowering {
namespace {

using namespace foothill;

/// Checks the numbers of a layout, so that no product of them overflows. False if it is empty.
bool holdsElements(const Caller& caller, const TensorView& view, const char* role) {
  constexpr int64_t kMost = int64_t{1} << 40;
  double elements = 1;
  for (size_t axis = 0; axis < std::size(view.axes.extents); ++axis) {
    const int64_t extent = view.axes.extents[axis];
    const int64_t stride = view.axes.strides[axis];
    if (extent < 0) caller.refuse("got a slice for '{}' that starts past its tensor's end", role);
    elements *= static_cast<double>(extent);
    if (stride < 0 || elements > kMost || stride > kMost / std::max<int64_t>(extent, 1)) {
      caller.refuse("got an extent of {} with a stride of {} for '{}', which no memory holds",
                    extent, stride, role);
    }
  }
  if (view.type == ElementType::Other) {
    caller.refuse("got '{}' of a type that is no element type of the device", role);
  }
  return elements > 0;
}

Memory memoryOf(const TensorView& view) {
  using device::Space;
  switch (device::Core::current().memory().spaceAt(reinterpret_cast<const void*>(view.address))) {
    case Space::Ub: return Memory::UB;
    case Space::L1: return Memory::L1;
    case Space::L0A: return Memory::L0A;
    case Space::L0B: return Memory::L0B;
    case Space::L0C: return Memory::L0C;
    case Space::BiasTable: return Memory::BIAS;
    case Space::FixpipeBuffer: return Memory::FIXBUF;
    default: return Memory::GM;
  }
}

void requirePattern(const Caller& caller, const Matrices& operand, Pattern wanted) {
  if (operand.pattern == wanted) return;
  caller.refuse("needs '{}' in the layout {}, but it is in {}", operand.role, nameOf(wanted),
                nameOf(operand.pattern));
}

}  // namespace

void copy(Path path, const TensorView& target, const TensorView& source, const SumOptions& options,
          Site at) {
  const Caller caller{"Copy", at};
  if (!holdsElements(caller, target, "dst") || !holdsElements(caller, source, "src")) return;
  for (size_t axis = 0; axis < std::size(target.axes.extents); ++axis) {
    if (target.axes.extents[axis] > 1 && target.axes.strides[axis] == 0) {
      caller.refuse("got a stride of 0 for 'dst', which puts several elements in one place");
    }
  }
  if (options.scales != nullptr) holdsElements(caller, *options.scales, "quant");
  if (path.from == Memory::Unknown) path.from = memoryOf(source);
  if (path.to == Memory::Unknown) path.to = memoryOf(target);

  const bool toGlobalOrUb = path.to == Memory::GM || path.to == Memory::UB;
  if (path.from == Memory::L0C && toGlobalOrUb) {
    return storeFromL0C(caller, path.to, target, source, options);
  }
  if (path.from == Memory::L1 && !toGlobalOrUb && path.to != Memory::L1 && path.to != Memory::L0C) {
    return loadFromL1(caller, path.to, target, source);
  }
  if ((path.from == Memory::GM && (path.to == Memory::L1 || path.to == Memory::UB)) ||
      (path.from == Memory::UB && path.to == Memory::GM)) {
    return copyWithGlobal(caller, path, target, source);
  }
  caller.refuse("has no path from {} to {}", nameOf(path.from), nameOf(path.to));
}

void unfold(const TensorView& target, const TensorView& source, isa::WindowLoad load,
            const uint8_t* padding, uint64_t padValue, Site at) {
  const Caller caller{"Copy", at};
  if (!holdsElements(caller, target, "dst") || !holdsElements(caller, source, "src")) return;
  if (source.pattern != Pattern::NC1HWC0) {
    caller.refuse("unfolds only a feature map in the layout NC1HWC0");
  }
  requireSameType(caller, target, source);
  const Matrices windows = matricesOf(caller, target, Memory::L0A, "dst");
  const Matrices pixels = matricesOf(caller, source, Memory::L1, "src");
  const int64_t width = device::fractalColumns(source.type);
  requirePattern(caller, windows, Pattern::NZ);
  requireNz(caller, windows, width);
  requireNz(caller, pixels, width);
  if (pixels.columns > width && pixels.across != pixels.rows * width) {
    caller.refuse("unfolds only a whole feature map, with no slice along H");
  }
  if (load.rows == 0 || load.columns == 0) return;
  load.channels = pixels.columns;
  isa::setFeatureMap(source.axes.extents[2], source.axes.extents[3], padding, false, at);
  isa::setWindowPadding(padValue, at);
  isa::setWindowRepeat(0, 1, 0, windows.across / (kFractalRows * width), at);
  isa::loadWindowsWithStride({windows.place.local(at), target.type}, pixels.place.local(at), load,
                             at);
}

void multiply(const TensorView& target, const TensorView& left, const TensorView& right,
              const Product& product, Site at) {
  const Caller caller{"Mmad", at};
  // The sizes are the atom's. The tensors only say where the matrices begin.
  const auto addressOf = [&](const TensorView& view, Memory memory, const char* role,
                             Pattern wanted) {
    holdsElements(caller, view, role);
    const Matrices operand = matricesOf(caller, view, memory, role);
    requirePattern(caller, operand, wanted);
    return operand.place.local(at);
  };
  const LocalAddress sums = addressOf(target, Memory::L0C, "dst", Pattern::NZ);
  const LocalAddress a = addressOf(left, Memory::L0A, "fm", Pattern::NZ);
  const LocalAddress b = addressOf(right, Memory::L0B, "filter", Pattern::ZN);
  LocalAddress bias;
  if (product.bias != nullptr) {
    if (product.bias->type != target.type) {
      caller.refuse("needs a bias of {}, the type of its sums", device::nameOf(target.type));
    }
    bias = addressOf(*product.bias, Memory::BIAS, "bias", Pattern::ND);
  }
  isa::multiplyFractals({sums, target.type}, {a, left.type}, {b, right.type},
                        {product.m, product.n, product.k, product.start,
                         product.bias == nullptr ? nullptr : &bias, product.unitFlag, false},
                        {product.scaled, !product.vectorIsDense}, at);
}

}  // namespace AscendC::Te::lowering
