// The 950's Broadcast and Transpose, which read a tensor along its axes in any order.
#include <array>
#include <cstring>

#include "foothill/ascendc/library/reshape.h"
#include "library/library_call.h"
#include "library/shape_checks.h"
#include "library/transform_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

constexpr uint32_t kMostRank = 9;

/// An axis of the result, and how far apart its elements are in the source.
struct Axis {
  uint64_t extent;
  uint64_t step;
};

/// Fills `target` densely, with elements of `size` bytes. Returns the end of what it wrote.
std::byte* walk(std::span<const Axis> axes, size_t size, const std::byte* source,
                std::byte* target) {
  const auto [extent, step] = axes.front();
  if (axes.size() == 1 && step == 1) {
    std::memmove(target, source, extent * size);
    return target + (extent * size);
  }
  for (uint64_t index = 0; index < extent; ++index) {
    const std::byte* const start = source + (index * step * size);
    if (axes.size() > 1) {
      target = walk(axes.subspan(1), size, start, target);
    } else {
      std::memmove(target, start, size);
      target += size;
    }
  }
  return target;
}

void rearrange(LibraryCall& call, const MovedTensors& tensors, uint64_t dstCount, uint64_t srcCount,
               std::span<const Axis> axes, size_t size) {
  const LibraryOperand src = call.read(*tensors.src, "src", tensors.type, srcCount);
  const LibraryOperand dst = call.write(*tensors.dst, "dst", tensors.type, dstCount);
  call.checkApart(dst, src);
  call.onlyMoves();
  call.run(Flow::Mixed);
  walk(axes, size, src.access.data, dst.access.data);
}

}  // namespace

void runAxesBroadcast(const AxesBroadcastCall& request, Site at) {
  LibraryCall call(calls::kBroadcastWithTiling, at);
  if (!runsOnVector(call, request.tensors.type)) return;
  call.requireRange("the rank from GetBroadcastTilingInfo", request.rank, 1, kMostRank);
  if (request.constantRank != -1) {
    call.requireRange("constRank", request.constantRank, request.rank, request.rank);
  }
  if (request.padsSource) call.fault(Kind::BadParameter, "takes only srcInnerPad = false");
  std::array<Axis, kMostRank> axes{};
  uint64_t srcCount = 1;
  uint64_t dstCount = 1;
  for (uint32_t axis = request.rank; axis-- > 0;) {
    const uint32_t from = request.srcShape[axis];
    const uint32_t to = request.dstShape[axis];
    if (from != to && from != 1) {
      call.fault(Kind::BadParameter, "cannot stretch axis {} from {} to {}", axis, from, to);
    }
    if (to == 0) return;
    dstCount = requireVolume(call, "dstShape", {dstCount, to});
    axes[axis] = {to, from == to ? srcCount : 0};
    srcCount *= from;
  }
  rearrange(call, request.tensors, dstCount, srcCount, std::span(axes).first(request.rank),
            bitsOf(request.tensors.type) / 8);
}

void runAxesTranspose(const MovedTensors& tensors, AxesTranspose type, const HeadShape& shape,
                      Site at) {
  LibraryCall call(calls::kTransposeOfAxes, at);
  if (!runsOnVector(call, tensors.type)) return;
  const uint64_t count = requireVolume(call, "tiling", {shape.heads, shape.tokens, shape.headSize});
  const Axis n{shape.heads, uint64_t{shape.tokens} * shape.headSize};
  const Axis h{shape.tokens, shape.headSize};
  const Axis w{shape.headSize, 1};
  const size_t size = bitsOf(tensors.type) / 8;
  const auto inOrder = [&](std::array<Axis, 3> axes) {
    rearrange(call, tensors, count, count, axes, size);
  };
  switch (type) {
    case AxesTranspose::LastTwo: return inOrder({n, w, h});
    case AxesTranspose::FirstTwo: return inOrder({h, n, w});
    case AxesTranspose::Outer: return inOrder({w, h, n});
    case AxesTranspose::Pairs:
      if (size != 1) {
        call.fault(Kind::BadParameter, "takes only int8_t and uint8_t with type 16, not {}",
                   nameOf(tensors.type));
      }
      call.requireRange("the number of matrices in 'tiling'", shape.heads, 1, 1);
      requireMultiple(call, "H", h.extent, kTransformSide);
      requireMultiple(call, "W", w.extent, 2);
      return inOrder({Axis{w.extent / 2, 2}, h, Axis{2, 1}});
  }
}

}  // namespace foothill::isa
