#include "rows.h"

#include "kernel_operator.h"

using namespace AscendC;

namespace {

constexpr uint32_t kTileRows = 2;

template <class Compute>
void forEachTile(TPipe& pipe, float* x, float* y, uint32_t side, Compute compute) {
  const uint32_t tile = kTileRows * side;
  GlobalTensor<float> xGm, yGm;
  xGm.SetGlobalBuffer(x);
  yGm.SetGlobalBuffer(y);
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 2, tile * sizeof(float));
  pipe.InitBuffer(outputs, 2, tile * sizeof(float));

  const uint64_t share = uint64_t{side} * side / GetBlockNum();
  const uint64_t begin = share * GetBlockIdx();
  for (uint64_t at = begin; at < begin + share; at += tile) {
    LocalTensor<float> in = inputs.AllocTensor<float>();
    DataCopy(in, xGm[at], tile);
    inputs.EnQue(in);
    in = inputs.DeQue<float>();
    LocalTensor<float> out = outputs.AllocTensor<float>();
    compute(out, in);
    outputs.EnQue(out);
    inputs.FreeTensor(in);
    out = outputs.DeQue<float>();
    DataCopy(yGm[at], out, tile);
    outputs.FreeTensor(out);
  }
}

}  // namespace

void softmaxKernel(float* x, float* y, uint32_t side) {
  TPipe pipe;
  forEachTile(pipe, x, y, side, [&](const LocalTensor<float>& out, const LocalTensor<float>& in) {
    SoftMax(out, in, SoftMaxTiling{}, {kTileRows, side, kTileRows, side});
  });
}

void layerNormKernel(float* x, float* weights, float* y, uint32_t side, float epsilon) {
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, ((2 * side) + 16) * sizeof(float));
  const LocalTensor<float> gamma = buffer.Get<float>();
  const LocalTensor<float> beta = gamma[side], mean = beta[side], variance = mean[8];
  GlobalTensor<float> weightsGm;
  weightsGm.SetGlobalBuffer(weights);
  DataCopy(gamma, weightsGm, 2 * side);
  PipeBarrier<PIPE_ALL>();
  const LayerNormTiling tiling{1, kTileRows, side, side};
  forEachTile(pipe, x, y, side, [&](const LocalTensor<float>& out, const LocalTensor<float>& in) {
    LayerNorm<float>(out, mean, variance, in, gamma, beta, epsilon, tiling);
  });
}
