// How a softmax call cuts its rows into pieces that fit the scratch space.
#pragma once

#include "kernel_tiling/tiling_struct.h"

// Programs hold these structs as raw bytes, so the order is fixed.
#define FOOTHILL_SOFTMAX_TILING_FIELDS(FIELD) \
  FIELD(uint32_t, srcM)                       \
  FIELD(uint32_t, srcK)                       \
  FIELD(uint32_t, srcSize)                    \
  FIELD(uint32_t, outMaxM)                    \
  FIELD(uint32_t, outMaxK)                    \
  FIELD(uint32_t, outMaxSize)                 \
  FIELD(uint32_t, splitM)                     \
  FIELD(uint32_t, splitK)                     \
  FIELD(uint32_t, splitSize)                  \
  FIELD(uint32_t, reduceM)                    \
  FIELD(uint32_t, reduceK)                    \
  FIELD(uint32_t, reduceSize)                 \
  FIELD(uint32_t, rangeM)                     \
  FIELD(uint32_t, tailM)                      \
  FIELD(uint32_t, tailSplitSize)              \
  FIELD(uint32_t, tailReduceSize)

FOOTHILL_TILING_STRUCT(SoftMaxTiling, FOOTHILL_SOFTMAX_TILING_FIELDS);
FOOTHILL_TILING_STRUCT(LogSoftMaxTiling, FOOTHILL_SOFTMAX_TILING_FIELDS);
