// Transpose and TransData, which move elements between plain and fractal layouts. Both write zeros
// where the destination has padding.
#include <algorithm>
#include <cstring>
#include <iterator>

#include "foothill/ascendc/library/reshape.h"
#include "foothill/device/simd/transpose.h"
#include "library/library_call.h"
#include "library/shape_checks.h"
#include "library/transform_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

constexpr uint64_t kSide = kTransformSide;

struct Operands {
  std::byte* target;
  const std::byte* source;
};

Operands prepare(LibraryCall& call, const MovedTensors& tensors, uint64_t dstCount,
                 uint64_t srcCount, ScratchSize scratch) {
  const LibraryOperand src = call.read(*tensors.src, "src", tensors.type, srcCount);
  const LibraryOperand dst = call.write(*tensors.dst, "dst", tensors.type, dstCount);
  call.checkApart(dst, src);
  call.run(Flow::Mixed, tensors.scratch, scratch);
  std::memset(dst.access.data, 0, dst.access.footprint.bytes());
  return {dst.access.data, src.access.data};
}

/// What one matrix of a tensor holds.
enum class Grouping : uint8_t {
  Head,   ///< tokens by headSize
  Token,  ///< heads by headSize
  Batch,  ///< tokens by heads * headSize
};

struct Arrangement {
  Grouping grouping;
  bool isFractal;
};

/// The source and the destination, by TransposeType from 1.
constexpr Arrangement kHeadTransposes[kLastHeadTranspose][2] = {
    {{Grouping::Head, true}, {Grouping::Token, false}},
    {{Grouping::Head, true}, {Grouping::Token, true}},
    {{Grouping::Batch, true}, {Grouping::Head, true}},
    {{Grouping::Batch, true}, {Grouping::Head, false}},
    {{Grouping::Head, true}, {Grouping::Batch, false}},
    {{Grouping::Head, true}, {Grouping::Batch, true}},
};

/// A stack of matrices whose rows are padded to whole fractals.
class HeadLayout {
 public:
  HeadLayout(Arrangement arrangement, const HeadShape& shape)
      : arrangement_(arrangement), shape_(shape) {
    const Place last = placeOf(shape.batches - 1, shape.heads - 1, shape.tokens - 1);
    matrices_ = last.matrix + 1;
    rows_ = alignUp(last.row + 1, arrangement.isFractal ? kSide : 1);
    columns_ = alignUp(last.column + shape.headSize, kSide);
  }

  struct Place {
    uint64_t matrix;
    uint64_t row;
    uint64_t column;
  };

  /// Where one head of one token begins.
  Place placeOf(uint64_t batch, uint64_t head, uint64_t token) const {
    switch (arrangement_.grouping) {
      case Grouping::Head: return {(batch * shape_.heads) + head, token, 0};
      case Grouping::Token: return {(batch * shape_.tokens) + token, head, 0};
      default: return {batch, token, head * shape_.headSize};
    }
  }

  uint64_t indexOf(Place place) const {
    const uint64_t start = place.matrix * rows_ * columns_;
    if (!arrangement_.isFractal) return start + (place.row * columns_) + place.column;
    return start + (alignDown(place.column, kSide) * rows_) + (place.row * kSide) +
           (place.column % kSide);
  }

  uint64_t count() const { return matrices_ * rows_ * columns_; }

 private:
  Arrangement arrangement_;
  HeadShape shape_;
  uint64_t matrices_;
  uint64_t rows_;
  uint64_t columns_;
};

void regroupHeads(LibraryCall& call, const MovedTensors& tensors, uint32_t transposeType,
                  const HeadShape& shape) {
  const uint32_t size = bitsOf(tensors.type) / 8;
  const HeadLayout from(kHeadTransposes[transposeType - 1][0], shape);
  const HeadLayout to(kHeadTransposes[transposeType - 1][1], shape);
  const auto [target, source] = prepare(call, tensors, to.count(), from.count(),
                                        headTransposeScratch(transposeType, shape.tokens, size));
  for (uint64_t stacked = 0; stacked < uint64_t{shape.batches} * shape.heads; ++stacked) {
    const uint64_t batch = stacked / shape.heads;
    const uint64_t head = stacked % shape.heads;
    for (uint64_t token = 0; token < shape.tokens; ++token) {
      HeadLayout::Place in = from.placeOf(batch, head, token);
      HeadLayout::Place out = to.placeOf(batch, head, token);
      for (uint64_t left = shape.headSize; left > 0;) {
        const uint64_t run =
            std::min(left, kSide - std::max(in.column % kSide, out.column % kSide));
        std::memmove(target + (to.indexOf(out) * size), source + (from.indexOf(in) * size),
                     run * size);
        in.column += run;
        out.column += run;
        left -= run;
      }
    }
  }
}

void transposeMatrix(LibraryCall& call, const MovedTensors& tensors, uint64_t rows,
                     uint64_t columns) {
  requireMultiple(call, "W", columns, kSide);
  const auto [target, source] = prepare(call, tensors, rows * columns, rows * columns, {});
  if (bitsOf(tensors.type) == 16) {
    simd::transpose<uint16_t>(source, columns * 2, target, rows * 2, rows, columns);
  } else {
    simd::transpose<uint32_t>(source, columns * 4, target, rows * 4, rows, columns);
  }
}

/// The shape that holds `plain`, of the format NCDHW, in another format.
FormattedShape blockedShape(DataFormat format, const FormattedShape& plain) {
  const int64_t* axes = plain.extents;
  const int64_t n = axes[0], c = axes[1], d = axes[2], h = axes[3], w = axes[4];
  const auto fractals = [](int64_t extent) {
    return static_cast<int64_t>(divideUp(extent, kSide));
  };
  if (format == DataFormat::NDC1HWC0) return {format, 6, {n, d, fractals(c), h, w, kSide}};
  return {format, 7, {d, fractals(c), h, w, fractals(n), kSide, kSide}};
}

void requireMatching(const Call& call, const FormattedShape& plain, const FormattedShape& blocked) {
  if (!transDataJoins(plain.format, blocked.format)) {
    call.fault(Kind::BadParameter, "converts only between NCDHW and NDC1HWC0 or FRACTAL_Z_3D");
  }
  const FormattedShape wanted = blockedShape(blocked.format, plain);
  call.requireRange("the rank of the NCDHW layout", plain.rank, 5, 5);
  call.requireRange("the rank of the blocked layout", blocked.rank, wanted.rank, wanted.rank);
  const auto [got, needed] = std::ranges::mismatch(blocked.extents, wanted.extents);
  if (got == std::end(blocked.extents)) return;
  call.fault(Kind::BadParameter,
             "got {} for axis {} of the blocked layout, but the NCDHW layout makes it {}", *got,
             got - blocked.extents, *needed);
}

}  // namespace

void runHeadTranspose(const MovedTensors& tensors, uint32_t transposeType, const HeadShape& shape,
                      Site at) {
  if (isAxesTranspose(transposeType)) {
    return runAxesTranspose(tensors, AxesTranspose{transposeType}, shape, at);
  }
  LibraryCall call(calls::kTransposeWithTiling, at);
  if (!runsOnVector(call, tensors.type)) return;
  call.requireRange("transposeType", transposeType, 1, kPlainTranspose);
  requireVolume(call, "tiling", {shape.batches, shape.heads, shape.tokens, shape.headSize});
  requireMultiple(call, transposeType == kPlainTranspose ? "H" : "S", shape.tokens, kSide);
  if (transposeType != kPlainTranspose) return regroupHeads(call, tensors, transposeType, shape);
  call.requireRange("the number of matrices in 'tiling'", int64_t{shape.batches} * shape.heads, 1,
                    1);
  transposeMatrix(call, tensors, shape.tokens, shape.headSize);
}

void runTransData(const MovedTensors& tensors, const FormattedShape& dst, const FormattedShape& src,
                  Site at) {
  LibraryCall call(calls::kTransData, at);
  if (!runsOnVector(call, tensors.type)) return;
  const bool toPlain = dst.format == DataFormat::NCDHW;
  const FormattedShape& plain = toPlain ? dst : src;
  const FormattedShape& blocked = toPlain ? src : dst;
  requireMatching(call, plain, blocked);
  const auto extent = [&](int axis) { return static_cast<uint64_t>(plain.extents[axis]); };
  const uint64_t samples = extent(0);
  const uint64_t channels = extent(1);
  const uint64_t depth = extent(2);
  requireVolume(call, "params", {samples, channels, depth, extent(3), extent(4)});
  const uint64_t area = extent(3) * extent(4);

  // Both blocked formats have the axes D, C1, HW and C0. N comes before them all, or before C0.
  const bool isFilter = blocked.format == DataFormat::FRACTAL_Z_3D;
  const uint64_t pixelStride = isFilter ? alignUp(samples, kSide) * kSide : kSide;
  const uint64_t planeStride = area * pixelStride;
  const uint64_t depthStride = divideUp(channels, kSide) * planeStride;
  const uint64_t sampleStride = isFilter ? kSide : depth * depthStride;
  const uint64_t blockedCount = (isFilter ? 1 : samples) * depth * depthStride;
  const uint64_t pitch = alignUp(area, kSide);
  const uint64_t planes = samples * channels * depth;
  const auto [target, source] =
      prepare(call, tensors, toPlain ? planes * pitch : blockedCount,
              toPlain ? blockedCount : planes * pitch, transDataScratch(channels, depth, area));

  for (uint64_t plane = 0; plane < planes; ++plane) {
    const uint64_t channel = plane / depth % channels;
    const uint64_t start = (plane / depth / channels * sampleStride) +
                           (plane % depth * depthStride) + (channel / kSide * planeStride) +
                           (channel % kSide);
    for (uint64_t pixel = 0; pixel < area; ++pixel) {
      const uint64_t inPlain = ((plane * pitch) + pixel) * sizeof(uint16_t);
      const uint64_t inBlocked = (start + (pixel * pixelStride)) * sizeof(uint16_t);
      std::memmove(target + (toPlain ? inPlain : inBlocked),
                   source + (toPlain ? inBlocked : inPlain), sizeof(uint16_t));
    }
  }
}

}  // namespace foothill::isa
