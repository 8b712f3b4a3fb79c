// The sum of each row of a matrix whose rows do not end on a 32-byte boundary.
#include "kernel_operator.h"
#include "shape.h"

using namespace AscendC;

constexpr uint32_t kFloatsPerBlock = 32 / sizeof(float);
constexpr uint32_t kLanes = 256 / sizeof(float);
// In the Unified Buffer, each row starts on a boundary.
constexpr uint8_t kRowStride = (kColumns + kFloatsPerBlock - 1) / kFloatsPerBlock;

// One repeat serves each row. Its mask keeps the filler after the row out of the sum.
__aicore__ inline void SumRows(const LocalTensor<float>& sums, const LocalTensor<float>& rows) {
  const BinaryRepeatParams strides(1, 1, 1, kRowStride, kRowStride, kRowStride);
  for (uint32_t column = kLanes; column < kColumns; column += kLanes) {
    const uint32_t lanes = kColumns - column < kLanes ? kColumns - column : kLanes;
    Add(rows, rows, rows[column], lanes, kRowsPerBlock, strides);
    PipeBarrier<PIPE_V>();
  }
  WholeReduceSum(sums, rows, kLanes, kRowsPerBlock, 1, 1, kRowStride);
}

extern "C" __global__ __aicore__ void row_sum(GM_ADDR x, GM_ADDR sums) {
  const uint32_t firstRow = GetBlockIdx() * kRowsPerBlock;
  GlobalTensor<float> xGm, sumsGm;
  xGm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + firstRow * kColumns);
  sumsGm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(sums) + firstRow);

  TPipe pipe;
  TQue<QuePosition::VECIN, 1> inputs;
  TQue<QuePosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 1, kRowsPerBlock * kRowStride * 32);
  pipe.InitBuffer(outputs, 1, kRowsPerBlock * sizeof(float));

  LocalTensor<float> rows = inputs.AllocTensor<float>();
  DataCopyPad(rows, xGm, DataCopyExtParams(kRowsPerBlock, kColumns * sizeof(float), 0, 0, 0),
              DataCopyPadExtParams<float>());
  inputs.EnQue(rows);

  rows = inputs.DeQue<float>();
  LocalTensor<float> results = outputs.AllocTensor<float>();
  SumRows(results, rows);
  outputs.EnQue(results);
  inputs.FreeTensor(rows);

  // DataCopy would drop the last five sums, or with a longer count overwrite the next block's.
  results = outputs.DeQue<float>();
  DataCopyPad(sumsGm, results, DataCopyExtParams(1, kRowsPerBlock * sizeof(float), 0, 0, 0));
  outputs.FreeTensor(results);
}

void row_sum_do(void* stream, uint8_t* x, uint8_t* sums) {
  row_sum<<<kBlocks, nullptr, stream>>>(x, sums);
}
