// The tiling of the normalisations. Programs hold these structs as raw bytes, so the order is
// fixed. Foothill sets and reads the fields that give the shape. Those that lay out scratch space
// stay zero.
#pragma once

#include "kernel_tiling/tiling_struct.h"

#define FOOTHILL_BSH_FIELDS(FIELD) \
  FIELD(uint32_t, bLength)         \
  FIELD(uint32_t, sLength)         \
  FIELD(uint32_t, hLength)         \
  FIELD(uint32_t, originalHLength)

#define FOOTHILL_MEAN_VARIANCE_FIELDS(FIELD) \
  FIELD(uint32_t, inputXSize)                \
  FIELD(uint32_t, meanVarSize)               \
  FIELD(uint32_t, numberOfTmpBuf)            \
  FIELD(uint32_t, meanTmpTensorPos)          \
  FIELD(uint32_t, meanTmpTensorSize)         \
  FIELD(uint32_t, varianceTmpTensorPos)      \
  FIELD(uint32_t, varianceTmpTensorSize)

#define FOOTHILL_TEMPORARY_FIELDS(FIELD) \
  FIELD(uint32_t, tmpBufSize)            \
  FIELD(uint32_t, oneTmpSize)            \
  FIELD(uint32_t, firstTmpStartPos)      \
  FIELD(uint32_t, secondTmpStartPos)     \
  FIELD(uint32_t, thirdTmpStartPos)      \
  FIELD(uint32_t, loopRound)

#define FOOTHILL_ROUND_FIELDS(FIELD) \
  FIELD(uint32_t, inputRoundSize)    \
  FIELD(uint32_t, inputTailSize)     \
  FIELD(uint32_t, inputTailPos)      \
  FIELD(uint32_t, meanVarRoundSize)  \
  FIELD(uint32_t, meanVarTailSize)   \
  FIELD(uint32_t, meanVarTailPos)

#define FOOTHILL_LAYER_NORM_FIELDS(FIELD) \
  FOOTHILL_BSH_FIELDS(FIELD)              \
  FOOTHILL_MEAN_VARIANCE_FIELDS(FIELD)    \
  FOOTHILL_TEMPORARY_FIELDS(FIELD)        \
  FOOTHILL_ROUND_FIELDS(FIELD)            \
  FIELD(uint32_t, bshCurLength)           \
  FIELD(uint32_t, bsCurLength)            \
  FIELD(float, lastDimValueBack)
FOOTHILL_TILING_STRUCT(LayerNormTiling, FOOTHILL_LAYER_NORM_FIELDS);
FOOTHILL_TILING_STRUCT(DeepNormTiling, FOOTHILL_LAYER_NORM_FIELDS);

#define FOOTHILL_SEPARATE_NORM_FIELDS(FIELD) \
  FIELD(uint32_t, aLength)                   \
  FIELD(uint32_t, rLength)                   \
  FIELD(uint32_t, halfAddRepeatTimes)        \
  FIELD(uint32_t, rHeadLength)               \
  FIELD(float, k2Rec)                        \
  FIELD(float, k2RRec)                       \
  FIELD(uint32_t, inputXSize)                \
  FIELD(uint32_t, meanVarSize)               \
  FIELD(uint32_t, numberOfTmpBuf)            \
  FIELD(uint32_t, varianceTmpTensorPos)      \
  FIELD(uint32_t, varianceTmpTensorSize)     \
  FOOTHILL_TEMPORARY_FIELDS(FIELD)           \
  FOOTHILL_ROUND_FIELDS(FIELD)               \
  FIELD(uint32_t, arCurLength)               \
  FIELD(uint32_t, aCurLength)                \
  FIELD(float, rValueBack)
FOOTHILL_TILING_STRUCT(LayerNormSeparateTiling, FOOTHILL_SEPARATE_NORM_FIELDS);

#define FOOTHILL_RMS_NORM_FIELDS(FIELD) \
  FOOTHILL_BSH_FIELDS(FIELD)            \
  FIELD(float, reciprocalOfHLength)     \
  FIELD(uint32_t, mainBshLength)        \
  FIELD(uint32_t, mainBsLength)         \
  FIELD(uint32_t, mainBsLengthAlign)    \
  FIELD(uint32_t, loopRound)            \
  FIELD(uint32_t, inputTailPos)         \
  FIELD(uint32_t, tailBshLength)        \
  FIELD(uint32_t, tailBsLength)
FOOTHILL_TILING_STRUCT(RmsNormTiling, FOOTHILL_RMS_NORM_FIELDS);

#define FOOTHILL_BATCH_NORM_FIELDS(FIELD) \
  FIELD(uint32_t, originalBLength)        \
  FIELD(uint32_t, meanVarSize)            \
  FIELD(uint32_t, meanTmpTensorPos)       \
  FIELD(uint32_t, varianceTmpTensorPos)   \
  FOOTHILL_TEMPORARY_FIELDS(FIELD)        \
  FIELD(uint32_t, inputTailSize)          \
  FIELD(uint32_t, inputTailPos)           \
  FIELD(uint32_t, meanVarTailSize)        \
  FIELD(uint32_t, meanVarTailPos)         \
  FIELD(uint32_t, bshCurLength)           \
  FIELD(uint32_t, shCurLength)            \
  FIELD(float, firstDimValueBack)         \
  FIELD(uint32_t, castHalfRepStride)      \
  FIELD(uint32_t, shCurLengthBlockNum)    \
  FIELD(uint32_t, castHalfOutRepStride)
FOOTHILL_TILING_STRUCT(BatchNormTiling, FOOTHILL_BATCH_NORM_FIELDS);

#define FOOTHILL_GROUP_NORM_FIELDS(FIELD) \
  FIELD(uint32_t, n)                      \
  FIELD(uint32_t, c)                      \
  FIELD(uint32_t, hw)                     \
  FIELD(uint32_t, g)                      \
  FIELD(uint32_t, d)                      \
  FIELD(uint32_t, hwAlignSize)            \
  FIELD(uint32_t, dhwAlignSize)           \
  FOOTHILL_MEAN_VARIANCE_FIELDS(FIELD)    \
  FOOTHILL_TEMPORARY_FIELDS(FIELD)        \
  FOOTHILL_ROUND_FIELDS(FIELD)            \
  FIELD(uint32_t, bshCurLength)           \
  FIELD(uint32_t, bsCurLength)            \
  FIELD(float, factor)                    \
  FIELD(bool, smallShape)
FOOTHILL_TILING_STRUCT(GroupNormTiling, FOOTHILL_GROUP_NORM_FIELDS);

#define FOOTHILL_NORM_GRAD_FIELDS(FIELD) \
  FIELD(uint32_t, stackBufferSize)       \
  FOOTHILL_BSH_FIELDS(FIELD)             \
  FIELD(uint32_t, oneCalSize)            \
  FIELD(uint32_t, nohCalSize)            \
  FIELD(uint32_t, loopNum)               \
  FIELD(uint32_t, tailSize)              \
  FIELD(uint32_t, nohTailSize)           \
  FIELD(uint32_t, tmpTensorBSHPos)       \
  FIELD(uint32_t, tmpTensorBSHSize)      \
  FIELD(uint32_t, pdVarTensorPos)        \
  FIELD(uint32_t, pdVarTensorSize)       \
  FIELD(uint32_t, pdMeanTensorPos)       \
  FIELD(uint32_t, pdMeanTensorSize)      \
  FIELD(uint32_t, x1TensorPos)           \
  FIELD(uint32_t, x1TensorSize)          \
  FIELD(uint32_t, x2TensorPos)           \
  FIELD(uint32_t, x2TensorSize)          \
  FIELD(uint32_t, x3TensorPos)           \
  FIELD(uint32_t, x3TensorSize)          \
  FIELD(uint32_t, tmpTensorPos)          \
  FIELD(uint32_t, tmpTensorSize)         \
  FIELD(uint32_t, tmpTensor1Pos)         \
  FIELD(uint32_t, tmpTensor1Size)        \
  FIELD(uint32_t, tmpTensor2Pos)         \
  FIELD(uint32_t, tmpTensor2Size)        \
  FIELD(uint32_t, lastDimValueBack)      \
  FIELD(uint32_t, lastDimValueBackMulTwo)
FOOTHILL_TILING_STRUCT(LayerNormGradTiling, FOOTHILL_NORM_GRAD_FIELDS);

#define FOOTHILL_NORM_GRAD_BETA_FIELDS(FIELD) \
  FIELD(uint32_t, stackBufferSize)            \
  FOOTHILL_BSH_FIELDS(FIELD)                  \
  FIELD(uint32_t, bshLength)                  \
  FIELD(uint32_t, bsLength)                   \
  FIELD(uint32_t, oneCalSize)                 \
  FIELD(uint32_t, numberOfTmpBuf)             \
  FIELD(uint32_t, loopRound)                  \
  FIELD(uint32_t, inputTailSize)              \
  FIELD(uint32_t, inputTailPos)               \
  FIELD(uint32_t, bsTailSize)                 \
  FIELD(uint32_t, bshCurLength)               \
  FIELD(uint32_t, bsCurLength)                \
  FIELD(uint32_t, gammaTempTensorPos)         \
  FIELD(uint32_t, betaTempTensorPos)          \
  FIELD(uint32_t, inputDyTmpTensorPos)        \
  FIELD(uint32_t, resForGammaTmpTensorPos)    \
  FIELD(uint32_t, reserved)
FOOTHILL_TILING_STRUCT(LayerNormGradBetaTiling, FOOTHILL_NORM_GRAD_BETA_FIELDS);
