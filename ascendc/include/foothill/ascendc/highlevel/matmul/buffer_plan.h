// The part of tiling that the host's library and GetMatmulApiTiling share.
#pragma once

#include <cstdint>

#include "kernel_tiling/cube_tiling.h"

namespace foothill::matmul {

/// In bytes.
struct Memories {
  int64_t l1, l0a, l0b, l0c;
};

/// A product with scales goes along K in steps of this length, each with a pair of scales.
inline constexpr int32_t kDepthPerScalePair = 64;
/// The `mxTypePara` with which L1 holds just the scales of what it holds of A and B.
inline constexpr int32_t kPlainScaleLoads = 0x01010101;

/// What is left of `l1` for A and B, if their scales are there too.
constexpr int64_t l1BesideScales(int64_t l1, uint32_t inputBits) {
  const int64_t bytesPerPair = kDepthPerScalePair * inputBits / 8;
  return l1 / (bytesPerPair + 2) * bytesPerPair;
}

/// The bytes of one base block of each matrix.
struct BlockBytes {
  constexpr BlockBytes(const TCubeTiling& tiling, uint32_t inputBits)
      : a(int64_t{tiling.baseM} * tiling.baseK * inputBits / 8),
        b(int64_t{tiling.baseN} * tiling.baseK * inputBits / 8),
        c(int64_t{tiling.baseM} * tiling.baseN * 4) {}

  constexpr int64_t inL1(int64_t depthA, int64_t depthB) const {
    return (a * depthA) + (b * depthB);
  }

  int64_t a, b, c;
};

/// How many blocks cover a length, which is taken to be long if it is not known.
constexpr int32_t blocksIn(int32_t length, int32_t block) {
  return length > 0 ? ((length - 1) / block) + 1 : 1024;
}

/// Chooses how many base blocks L1 holds, and how many of them one load brings.
constexpr void planL1(TCubeTiling& tiling, const BlockBytes& bytes, int64_t l1) {
  const int32_t down = blocksIn(tiling.singleCoreM, tiling.baseM);
  const int32_t across = blocksIn(tiling.singleCoreN, tiling.baseN);
  const int32_t deep = blocksIn(tiling.singleCoreK, tiling.baseK);
  const auto take = [&](int32_t stepKa, int32_t stepKb, int64_t depthA, int64_t depthB) {
    if (bytes.inL1(depthA, depthB) > l1) return false;
    tiling.stepKa = stepKa;
    tiling.stepKb = stepKb;
    tiling.depthA1 = static_cast<int32_t>(depthA);
    tiling.depthB1 = static_cast<int32_t>(depthB);
    return true;
  };

  tiling.stepM = tiling.stepN = 1;
  tiling.stepKa = tiling.stepKb = tiling.depthA1 = tiling.depthB1 = 1;
  if (take(deep, deep, int64_t{deep} * down, int64_t{deep} * across)) {
    tiling.stepM = down;
    tiling.stepN = across;
    return;
  }
  if (take(deep, deep, deep * (down > 1 ? 2L : 1L), deep * (across > 1 ? 2L : 1L))) return;
  // Large products on a device are published with two blocks of A in a load, and four of B.
  for (int32_t stepKb = 4; stepKb != 0; stepKb /= 2) {
    if (stepKb > deep) continue;
    const bool loadsPairUp = stepKb == 4 && blocksIn(deep, 2) % 2 == 0;
    const int32_t stepKa = loadsPairUp ? 2 : stepKb;
    if (take(stepKa, stepKb, 2L * stepKa, 2L * stepKb)) return;
  }
}

/// Fills in the steps, depths and double buffers that suit the base block.
constexpr void planBuffers(TCubeTiling& tiling, uint32_t inputBits, const Memories& memories) {
  const BlockBytes bytes(tiling, inputBits);
  const bool manyBlocks = blocksIn(tiling.singleCoreM, tiling.baseM) > 1 ||
                          blocksIn(tiling.singleCoreN, tiling.baseN) > 1;
  tiling.dbL0A = 2 * bytes.a <= memories.l0a ? 2 : 1;
  tiling.dbL0B = 2 * bytes.b <= memories.l0b ? 2 : 1;
  tiling.dbL0C = manyBlocks && 2 * bytes.c <= memories.l0c ? 2 : 1;
  planL1(tiling, bytes, memories.l1 - (tiling.isBias != 0 ? tiling.baseN * 4L : 0));
  tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
}

}  // namespace foothill::matmul
