#include "cube/operand.h"

#include "memory/local_access.h"

namespace foothill::device {

Access bindScales(const Call& call, const LocalAddress& operand, AccessKind kind,
                  const Footprint& footprint) {
  const bool isLeft = requireOperandSpace(call, operand) == Space::L0A;
  const auto offset = static_cast<uint32_t>(static_cast<int32_t>(operand.bufferAddr) / 16);
  return bindLocal(call, {isa::Position::A2, offset, 0},
                   isLeft ? Space::LeftScales : Space::RightScales,
                   {isLeft ? "scaleA" : "scaleB", kind, 8}, footprint);
}

InputMatrix Operand::linesAt(const std::byte* data) const {
  if (isVector) return {data, type, MatrixAxis::linear(0), MatrixAxis::linear(1)};
  const uint32_t columns = fractalColumns(type);
  const uint64_t fractal = kFractalRows * columns;
  return {data, type, MatrixAxis::blocked(kFractalRows, columns, lineStride * fractal),
          MatrixAxis::blocked(columns, 1, depthStride * fractal)};
}

Footprint Operand::footprint(const Call& call) const {
  const uint64_t depthBytes = divideUp(depth * bitsOf(type), 8);
  if (isVector) return Footprint::contiguous(depthBytes);
  const uint64_t across = divideUp(lines, kFractalRows);
  const uint64_t along = divideUp(depthBytes, kBlockBytes);
  const bool depthFirst = depthStride == 1;
  if (lines % kFractalRows == 0 && depthBytes % kBlockBytes == 0) {
    return Footprint::rows((depthFirst ? along : across) * kFractalBytes,
                           (depthFirst ? lineStride : depthStride) * kFractalBytes,
                           lines * depthBytes);
  }
  RunList runs(call, (across * along) + lines);
  for (uint64_t fractal = 0; fractal < across * along; ++fractal) {
    const uint64_t group = depthFirst ? fractal / along : fractal % across;
    const uint64_t step = depthFirst ? fractal % along : fractal / across;
    const uint64_t origin = ((group * lineStride) + (step * depthStride)) * kFractalBytes;
    const uint64_t bytes = std::min<uint64_t>(kBlockBytes, depthBytes - (step * kBlockBytes));
    const uint64_t rows = std::min(kFractalRows, lines - (group * kFractalRows));
    for (uint64_t row = 0; row < rows; ++row) runs.add(origin + (row * kBlockBytes), bytes);
  }
  return runs.footprint();
}

uint64_t Operand::lineAt(uint64_t offset) const {
  if (lines == 1) return 0;
  const uint64_t group = offset / kFractalBytes / lineStride % divideUp(lines, kFractalRows);
  return (group * kFractalRows) + (offset % kFractalBytes / kBlockBytes);
}

InputMatrix Operand::scalesAt(const std::byte* data) const {
  if (isVector) return {data, ElementType::Fp8E8M0, MatrixAxis::linear(0), MatrixAxis::linear(1)};
  const uint64_t pairs = divideUp(depth, kDepthOfScalePair);
  return {data, ElementType::Fp8E8M0,
          MatrixAxis::blocked(kFractalRows, 2, pairs * kScaleFractalBytes),
          MatrixAxis::blocked(2, 1, kScaleFractalBytes)};
}

Footprint Operand::footprintOfScales(const Call& call) const {
  const uint64_t pairs = divideUp(depth, kDepthOfScalePair);
  if (isVector) return Footprint::contiguous(2 * pairs);
  const uint64_t fractals = divideUp(lines, kFractalRows) * pairs;
  RunList runs(call, fractals);
  for (uint64_t fractal = 0; fractal < fractals; ++fractal) {
    runs.add(fractal * kScaleFractalBytes,
             2 * std::min(kFractalRows, lines - (fractal / pairs * kFractalRows)));
  }
  return runs.footprint();
}

uint64_t Operand::lineOfScaleAt(uint64_t offset) const {
  if (lines == 1) return 0;
  const uint64_t group = offset / kScaleFractalBytes / divideUp(depth, kDepthOfScalePair);
  return (group * kFractalRows) + (offset % kScaleFractalBytes / 2);
}

std::vector<Run> ProductReach::of(const Access& source, std::span<const Run> parts) const {
  const bool areRows = source.space == Space::L0A || source.space == Space::LeftScales;
  const bool areScales = source.space == Space::LeftScales || source.space == Space::RightScales;
  const bool isBias = source.space == Space::BiasTable;
  const Operand& operand = areRows ? a_ : b_;
  uint64_t step = isBias ? kSumBytes : kBlockBytes;
  if (areScales) step = 2;
  const auto lineAt = [&](uint64_t offset) {
    if (isBias) return offset / kSumBytes;
    return areScales ? operand.lineOfScaleAt(offset) : operand.lineAt(offset);
  };
  std::vector<bool> lines(areRows ? m_ : n_);
  for (const auto& [offset, bytes] : parts) {
    for (uint64_t at = alignDown(offset, step); at < offset + bytes; at += step) {
      lines[lineAt(at)] = true;
    }
  }
  std::vector<Run> sums;
  for (uint64_t index = 0; index < m_ * n_; ++index) {
    const uint64_t row = index / kFractalRows % m_;
    const uint64_t column = (index / kFractalRows / m_ * kFractalRows) + (index % kFractalRows);
    if (!lines[areRows ? row : column]) continue;
    if (sums.empty() || sums.back().offset + sums.back().bytes != index * sumBytes_) {
      sums.push_back({index * sumBytes_, 0});
    }
    sums.back().bytes += sumBytes_;
  }
  return sums;
}

}  // namespace foothill::device
