// Loops with masks, padded rows and indices. Each runs on one block, for so many `rounds`.
#pragma once

#include <cstdint>

enum class Irregular : uint8_t {
  PlainAdd,         ///< the regular one, to compare with: an Add of 8,192 floats by count
  AlternateMask,    ///< the same of every second lane
  ChangingMask,     ///< an Add of 8 repeats, with a new mask, stride and target in each round
  HalfUndefined,    ///< an Adds of 8,192 floats, of which every second one is undefined
  PaddedRows,       ///< 400 rows of 5 floats go through DataCopyPad, Exp and Mul, with their filler
  TableLookup,      ///< a Gather of 8,192 floats from random places
  BroadcastBlocks,  ///< a Mul of 8,192 floats, of which each repeat takes one block as its factors
  RowMaxima,        ///< a WholeReduceMax of 8,192 floats, with indices
  Compaction,       ///< a GatherMask of 8,192 floats by random bits
  SortedGroups,     ///< a Sort32 of 4,096 floats
  Histogram,        ///< adds an element of `x` to a random one of 4,096 bins in `y`
  Scatter,          ///< sets a random element of `y` to one
};

constexpr uint32_t kIrregularElements = 16 << 20;
constexpr uint32_t kIrregularTile = 8192;
constexpr uint32_t kHistogramBins = 4096;

/// The numbers that the kernel draws, from a state of one.
inline uint32_t nextRandom(uint32_t& state) {
  state = (state * 1664525) + 1013904223;
  return state >> 8;
}

/// `x` and `y` have `kIrregularElements` floats. A loop that works within UB ends by storing the
/// first element of its result to `y`.
void irregularKernel(Irregular loop, float* x, float* y, uint32_t rounds);
