// The softmax of each row. The blocks take tiles of whole rows in turn, and the last tile is short.
#include "kernel_operator.h"
#include "softmax_plan.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void softmax_custom(GM_ADDR x, GM_ADDR y, SoftmaxPlan plan) {
  GlobalTensor<float> scores, weights;
  scores.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x), plan.rows * plan.columns);
  weights.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y), plan.rows * plan.columns);

  TPipe pipe;
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  TBuf<TPosition::VECCALC> scratch;
  pipe.InitBuffer(inputs, 2, plan.tileRows * plan.columns * sizeof(float));
  pipe.InitBuffer(outputs, 2, plan.tileRows * plan.columns * sizeof(float));
  pipe.InitBuffer(scratch, plan.scratchBytes);

  const uint32_t step = GetBlockNum() * plan.tileRows;
  for (uint32_t first = GetBlockIdx() * plan.tileRows; first < plan.rows; first += step) {
    const uint32_t rows = plan.rows - first < plan.tileRows ? plan.rows - first : plan.tileRows;
    LocalTensor<float> in = inputs.AllocTensor<float>();
    DataCopy(in, scores[first * plan.columns], rows * plan.columns);
    inputs.EnQue(in);

    in = inputs.DeQue<float>();
    LocalTensor<float> out = outputs.AllocTensor<float>();
    SoftMax(out, in, scratch.Get<uint8_t>(), plan.tiling, {rows, plan.columns, rows, plan.columns});
    outputs.EnQue(out);
    inputs.FreeTensor(in);

    out = outputs.DeQue<float>();
    DataCopy(weights[first * plan.columns], out, rows * plan.columns);
    outputs.FreeTensor(out);
  }
}

void softmax_custom_do(uint32_t blockDim, void* stream, uint8_t* x, uint8_t* y,
                       const SoftmaxPlan& plan) {
  softmax_custom<<<blockDim, nullptr, stream>>>(x, y, plan);
}
