#include "attention.h"

#include "lib/matmul_intf.h"

using namespace AscendC;

namespace {

constexpr uint32_t kTokens = kAttentionTokens, kWidth = kAttentionWidth;
constexpr uint32_t kQueries = kAttentionQueries;
constexpr uint32_t kTileRows = 4;
constexpr float kScale = 0.08838834764F;  // one over the root of the width

template <class T, bool isTransposed = false>
using Matrix = MatmulType<TPosition::GM, CubeFormat::ND, T, isTransposed>;

template <class T>
GlobalTensor<T> tensorAt(void* address, uint64_t offset) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(static_cast<T*>(address) + offset);
  return tensor;
}

template <HardEvent event>
void order(TPipe& pipe) {
  const auto id = pipe.FetchEventID(event);
  SetFlag<event>(id);
  WaitFlag<event>(id);
}

/// Turns scores into weights.
class Weigher {
 public:
  Weigher(TPipe& pipe, float* mask) : mask_(tensorAt<float>(mask, 0)) {
    pipe.InitBuffer(inputs_, 2, kTileRows * (kTokens + kQueries) * sizeof(float));
    pipe.InitBuffer(outputs_, 2, kTileRows * kTokens * sizeof(half));
  }

  void run(const GlobalTensor<float>& scores, const GlobalTensor<half>& weights, uint32_t keys) {
    const uint32_t count = kTileRows * keys;
    const auto blocks = static_cast<uint16_t>(keys / 16);
    const auto gap = static_cast<uint16_t>((kTokens - keys) / 16);
    for (uint32_t top = 0; top < kQueries; top += kTileRows) {
      LocalTensor<float> rows = inputs_.AllocTensor<float>();
      DataCopy(rows, scores[top * kTokens], DataCopyParams(kTileRows, 2 * blocks, 2 * gap, 0));
      DataCopy(rows[count], mask_[top * kQueries], kTileRows * kQueries);
      inputs_.EnQue(rows);

      rows = inputs_.DeQue<float>();
      Muls(rows, rows, kScale, count);
      for (uint32_t row = 0; row < kTileRows; ++row) {
        const LocalTensor<float> diagonal = rows[((row + 1) * keys) - kQueries];
        Add(diagonal, diagonal, rows[count + (row * kQueries)], kQueries);
      }
      SoftMax(rows, rows, SoftMaxTiling{}, {kTileRows, keys, kTileRows, keys});
      LocalTensor<half> narrow = outputs_.AllocTensor<half>();
      Cast(narrow, rows, RoundMode::CAST_RINT, count);
      outputs_.EnQue(narrow);
      inputs_.FreeTensor(rows);

      narrow = outputs_.DeQue<half>();
      DataCopy(weights[top * kTokens], narrow, DataCopyParams(kTileRows, blocks, 0, gap));
      outputs_.FreeTensor(narrow);
    }
  }

 private:
  GlobalTensor<float> mask_;
  TQue<TPosition::VECIN, 1> inputs_;
  TQue<TPosition::VECOUT, 1> outputs_;
};

}  // namespace

void attentionKernel(const AttentionJob& job) {
  TPipe pipe;
  Matmul<Matrix<half>, Matrix<half, true>, Matrix<float>> scoring;
  Matmul<Matrix<half>, Matrix<half>, Matrix<float>> mixing;
  REGIST_MATMUL_OBJ(&pipe, job.workspace, scoring, &job.scoring, mixing, &job.mixing);
  Weigher weigher(pipe, job.mask);
  const uint64_t own = uint64_t{kQueries} * kTokens * GetBlockIdx();
  const auto scores = tensorAt<float>(job.scores, own);
  const auto weights = tensorAt<half>(job.weights, own);
  const uint32_t step = GetBlockNum() * GetTaskRation() * kQueries;
  for (uint32_t row = GetBlockIdx() * kQueries; row < kAttentionHeads * kTokens; row += step) {
    const uint64_t head = uint64_t{row} / kTokens * kTokens * kWidth;
    const uint32_t keys = (row % kTokens) + kQueries;
    scoring.SetTensorA(tensorAt<half>(job.queries, row * kWidth));
    scoring.SetTensorB(tensorAt<half>(job.keys, head), true);
    scoring.SetTail(kQueries, keys, kWidth);
    scoring.IterateAll(scores);
    scoring.End();
    weigher.run(scores, weights, keys);
    order<HardEvent::MTE3_S>(pipe);
    mixing.SetTensorA(weights);
    mixing.SetTensorB(tensorAt<half>(job.values, head));
    mixing.SetTail(kQueries, kWidth, keys);
    mixing.IterateAll(tensorAt<float>(job.out, row * kWidth));
    mixing.End();
  }
}
