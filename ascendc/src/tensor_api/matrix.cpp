#include "tensor_api/matrix.h"

#include <algorithm>
#include <utility>

namespace AscendC::Te::lowering {
namespace {

using foothill::isa::Position;

/// In the order of `Memory`.
constexpr Position kPositions[] = {
    Position::GM,  Position::VECCALC, Position::A1,        Position::A2, Position::B2,
    Position::CO1, Position::C2,      Position::C2PIPE2GM, Position::A2, Position::B2};

/// Each is the other's transpose.
constexpr std::pair<Pattern, Pattern> kTransposes[] = {{Pattern::ND, Pattern::DN},
                                                       {Pattern::NZ, Pattern::ZN},
                                                       {Pattern::ZZ, Pattern::NN},
                                                       {Pattern::ScaleADN, Pattern::ScaleBND}};

Pattern merged(Pattern pattern) {
  if (pattern == Pattern::NDExt || pattern == Pattern::ScaleAND) return Pattern::ND;
  return pattern == Pattern::DNExt || pattern == Pattern::ScaleBDN ? Pattern::DN : pattern;
}

/// Where a feature map has its channels and its lines. Its pixels follow its lines.
struct ImageAxes {
  int channels;
  int lines;
};

ImageAxes axesOf(const TensorView& image) {
  return image.pattern == Pattern::NHWC ? ImageAxes{3, 1} : ImageAxes{1, 2};
}

void flattenImage(const Caller& caller, const TensorView& image, bool byLines, Matrices& flat) {
  const auto& [extents, strides] = image.axes;
  const auto [channels, lines] = axesOf(image);
  if (extents[0] != 1) {
    caller.refuse("takes one feature map at a time, but '{}' has N = {}", flat.role, extents[0]);
  }
  if (!byLines && !hasDenseLines(image)) {
    caller.refuse("needs whole lines of the feature map in '{}', with no slice along W", flat.role);
  }
  const bool inGroups = image.pattern == Pattern::NC1HWC0;
  flat.pattern = inGroups                         ? Pattern::NZ
                 : image.pattern == Pattern::NHWC ? Pattern::ND
                                                  : Pattern::DN;
  flat.count = byLines ? extents[lines] : 1;
  flat.matrixStride = strides[lines];
  flat.tileRows = 1;
  flat.tileColumns = inGroups ? extents[4] : 1;
  flat.rows = extents[lines + 1] * (byLines ? 1 : extents[lines]);
  flat.columns = extents[channels] * flat.tileColumns;
  flat.down = strides[lines + 1];
  flat.across = strides[channels];
}

}  // namespace

#define FOOTHILL_NAME(Name) #Name,
std::string_view nameOf(Pattern pattern) {
  constexpr std::string_view kNames[] = {FOOTHILL_LAYOUT_PATTERNS(FOOTHILL_NAME) "no pattern"};
  return kNames[static_cast<size_t>(pattern)];
}

std::string_view nameOf(Memory memory) {
  constexpr std::string_view kNames[] = {FOOTHILL_TENSOR_MEMORIES(FOOTHILL_NAME) "any memory"};
  return kNames[static_cast<size_t>(memory)];
}
#undef FOOTHILL_NAME

LocalAddress Place::local(Site at) const {
  const bool holdsScales = memory == Memory::L0ScaleA || memory == Memory::L0ScaleB;
  return foothill::isa::addressOfPointer(
      reinterpret_cast<const void*>(holdsScales ? 16 * address : address),
      kPositions[static_cast<size_t>(memory)], at);
}

Ends::Ends(Place target, Place source, ElementType type, Site at) {
  const auto endOf = [&](Place place, LocalAddress& local) -> foothill::isa::CopyEnd {
    if (place.memory == Memory::GM) return {nullptr, reinterpret_cast<const void*>(place.address)};
    local = place.local(at);
    return {&local, nullptr};
  };
  transfer_ = {endOf(target, target_), endOf(source, source_), type,
               foothill::device::bitsOf(type)};
}

Matrices Matrices::transposed() const {
  Matrices turned = *this;
  std::swap(turned.rows, turned.columns);
  std::swap(turned.tileRows, turned.tileColumns);
  std::swap(turned.down, turned.across);
  for (const auto& [first, second] : kTransposes) {
    if (pattern == first) turned.pattern = second;
    if (pattern == second) turned.pattern = first;
  }
  return turned;
}

bool hasDenseLines(const TensorView& image) {
  const auto& [extents, strides] = image.axes;
  const int lines = axesOf(image).lines;
  return extents[lines] == 1 || strides[lines] == extents[lines + 1] * strides[lines + 1];
}

Matrices matricesOf(const Caller& caller, const TensorView& view, Memory memory, const char* role,
                    bool byLines) {
  const auto& [extents, strides] = view.axes;
  const Pattern pattern = view.pattern == Pattern::Unknown ? recognise(view.axes) : view.pattern;
  Matrices matrices{role,
                    {memory, view.address},
                    view.type,
                    merged(pattern),
                    extents[0],
                    extents[1] * extents[2],
                    extents[3] * extents[4],
                    extents[1],
                    extents[3],
                    strides[0],
                    strides[2],
                    strides[4]};
  if (isImage(pattern)) flattenImage(caller, view, byLines, matrices);
  const auto isDense = [](int64_t extent, int64_t stride) { return extent <= 1 || stride == 1; };
  if (pattern == Pattern::Unknown ||
      (matrices.pattern == Pattern::ND && !isDense(matrices.columns, matrices.across)) ||
      (matrices.pattern == Pattern::DN && !isDense(matrices.rows, matrices.down))) {
    caller.refuse("got a layout for '{}' whose strides fit no pattern that it can move", role);
  }
  return matrices;
}

void requireNz(const Caller& caller, const Matrices& matrices, int64_t width) {
  if (matrices.tileColumns != width) {
    caller.refuse(
        "needs C0 = {} in the layout of '{}', which has C0 = {}; it is the second template "
        "argument of MakeFrameLayout",
        width, matrices.role, matrices.tileColumns);
  }
  if (matrices.rows > matrices.tileRows && matrices.down != matrices.tileRows * width) {
    caller.refuse("needs the fractals of '{}' to follow each other without gaps", matrices.role);
  }
}

void requireScaleFractals(const Caller& caller, const Matrices& scales) {
  if (scales.tileColumns != 2 || (scales.columns > 2 && scales.across != kBlockBytes)) {
    caller.refuse("needs C0 = 2 in the layout of '{}', with no gaps along k", scales.role);
  }
}

void requireSameType(const Caller& caller, const TensorView& target, const TensorView& source) {
  if (target.type == source.type) return;
  caller.refuse("does not convert on this path, but 'src' holds {} and 'dst' {}",
                foothill::device::nameOf(source.type), foothill::device::nameOf(target.type));
}

void refusePatterns(const Caller& caller, const Matrices& target, const Matrices& source) {
  caller.refuse("cannot turn {} of {} in {} into {} in {}", nameOf(source.pattern),
                foothill::device::nameOf(source.type), nameOf(source.place.memory),
                nameOf(target.pattern), nameOf(target.place.memory));
}

}  // namespace AscendC::Te::lowering
