// z = x + y at its simplest: each block handles its 2048 halves as a single tile.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t kLength = 2048;

__aicore__ inline GlobalTensor<half> RowOfThisBlock(GM_ADDR matrix) {
  GlobalTensor<half> row;
  row.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(matrix) + GetBlockIdx() * kLength, kLength);
  return row;
}

extern "C" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
  TPipe pipe;
  TQue<QuePosition::VECIN, 1> inputs;
  TQue<QuePosition::VECOUT, 1> sums;
  pipe.InitBuffer(inputs, 1, 2 * kLength * sizeof(half));
  pipe.InitBuffer(sums, 1, kLength * sizeof(half));

  LocalTensor<half> both = inputs.AllocTensor<half>();
  DataCopy(both, RowOfThisBlock(x), kLength);
  DataCopy(both[kLength], RowOfThisBlock(y), kLength);
  inputs.EnQue(both);

  both = inputs.DeQue<half>();
  LocalTensor<half> sum = sums.AllocTensor<half>();
  Add(sum, both, both[kLength], kLength);
  sums.EnQue(sum);
  inputs.FreeTensor(both);

  sum = sums.DeQue<half>();
  DataCopy(RowOfThisBlock(z), sum, kLength);
  sums.FreeTensor(sum);
}

#ifndef __CCE_KT_TEST__
void add_custom_do(uint32_t blockDim, void* l2ctrl, void* stream, uint8_t* x, uint8_t* y,
                   uint8_t* z) {
  add_custom<<<blockDim, l2ctrl, stream>>>(x, y, z);
}
#endif
