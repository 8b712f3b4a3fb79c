// The softmax of each row, in the 950's vector registers. The blocks take tiles of rows in turn.
#include "softmax_rows.h"

using namespace AscendC;

constexpr uint32_t kTileRows = 8;

extern "C" __global__ __vector__ void register_softmax(GM_ADDR x, GM_ADDR y, uint32_t rows,
                                                       uint32_t columns) {
  GlobalTensor<float> scores, weights;
  scores.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x), rows * columns);
  weights.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y), rows * columns);

  TPipe pipe;
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 2, kTileRows * columns * sizeof(float));
  pipe.InitBuffer(outputs, 2, kTileRows * columns * sizeof(float));

  const uint32_t step = GetBlockNum() * kTileRows;
  for (uint32_t first = GetBlockIdx() * kTileRows; first < rows; first += step) {
    const uint32_t count = rows - first < kTileRows ? rows - first : kTileRows;
    LocalTensor<float> in = inputs.AllocTensor<float>();
    DataCopy(in, scores[first * columns], count * columns);
    inputs.EnQue(in);

    in = inputs.DeQue<float>();
    LocalTensor<float> out = outputs.AllocTensor<float>();
    asc_vf_call<SoftmaxRows>((__ubuf__ float*)out.GetPhyAddr(), (__ubuf__ float*)in.GetPhyAddr(),
                             count, columns);
    outputs.EnQue(out);
    inputs.FreeTensor(in);

    out = outputs.DeQue<float>();
    DataCopy(weights[first * columns], out, count * columns);
    outputs.FreeTensor(out);
  }
}

void register_softmax_do(uint32_t blockDim, void* stream, uint8_t* x, uint8_t* y, uint32_t rows,
                         uint32_t columns) {
  register_softmax<<<blockDim, nullptr, stream>>>(x, y, rows, columns);
}
