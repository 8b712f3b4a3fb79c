#include <type_traits>

#include "addcdiv_tiling_data.h"
#include "exact_copy.h"
#include "kernel_operator.h"

namespace addcdiv_kernel {

enum Input : uint32_t { kSelf, kTensor1, kTensor2, kValue, kInputCount };

/// Divides, multiplies and adds, each rounded to `Real`. The output may be one of the inputs.
template <class T, bool valueIsTensor>
class Kernel {
 public:
  __aicore__ inline Kernel(GM_ADDR const (&inputs)[kInputCount], GM_ADDR out,
                           const AddcdivTilingData& tiling)
      : tiling_(tiling) {
    for (uint32_t input = 0; input < kInputCount; ++input) {
      inputs_[input].SetGlobalBuffer(reinterpret_cast<__gm__ T*>(inputs[input]));
    }
    out_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(out));
    const uint32_t tile = tiling.tileElements;
    pipe_.InitBuffer(inQueue_, kAddcdivBuffers, kTiledInputs * tile * sizeof(T));
    pipe_.InitBuffer(outQueue_, kAddcdivBuffers, tile * sizeof(T));
    if constexpr (kWidens) {
      pipe_.InitBuffer(results_, tile * sizeof(Real));
      pipe_.InitBuffer(operands_, tile * sizeof(Real));
    }
    if constexpr (!valueIsTensor && kWidens) value_ = ToFloat(inputs_[kValue].GetValue(0));
    if constexpr (!valueIsTensor && !kWidens) value_ = inputs_[kValue].GetValue(0);
  }

  __aicore__ inline void run() {
    const uint64_t core = GetBlockIdx();
    const uint64_t end = startOf(core + 1);
    for (uint64_t at = startOf(core); at < end; at += tiling_.tileElements) {
      process(at, end - at < tiling_.tileElements ? end - at : tiling_.tileElements);
    }
    if (GetBlockIdx() != GetBlockNum() - 1) return;
    const uint32_t inBlocks = tiling_.tailElements / kBlockElements<T> * kBlockElements<T>;
    if (inBlocks != 0) process(end, inBlocks);
    if (inBlocks != tiling_.tailElements) process(end + inBlocks, tiling_.tailElements - inBlocks);
  }

 private:
  static constexpr uint32_t kTiledInputs = valueIsTensor ? kInputCount : kValue;
  static constexpr bool kWidens = !std::is_same_v<T, float> && !std::is_same_v<T, half>;
  using Real = std::conditional_t<kWidens, float, T>;

  __aicore__ inline uint64_t startOf(uint64_t core) const {
    const uint64_t bigCoresBefore = core < tiling_.bigCores ? core : tiling_.bigCores;
    return ((core * tiling_.smallCoreChunks) + bigCoresBefore) * (kAddcdivChunkBytes / sizeof(T));
  }

  __aicore__ inline void process(uint64_t at, uint32_t count) {
    LocalTensor<T> tiles = inQueue_.AllocTensor<T>();
    load(tiles, at, count);
    inQueue_.EnQue(tiles);

    tiles = inQueue_.DeQue<T>();
    LocalTensor<T> out = outQueue_.AllocTensor<T>();
    if constexpr (kWidens) {
      compute(results_.Get<Real>(), tiles, count);
      Cast(out, results_.Get<Real>(), RoundMode::CAST_RINT, count);
    } else {
      compute(out, tiles, count);
    }
    outQueue_.EnQue(out);
    inQueue_.FreeTensor(tiles);

    out = outQueue_.DeQue<T>();
    store(out_[at], out, count);
    outQueue_.FreeTensor(out);
  }

  __aicore__ inline void load(const LocalTensor<T>& tiles, uint64_t at, uint32_t count) {
    const uint32_t tile = tiling_.tileElements;
    if (count < kBlockElements<T>) {
      for (uint32_t input = 0; input < kTiledInputs; ++input) {
        loadTail(tiles[input * tile], inputs_[input][at], count);
      }
      return;
    }
    // No loop: the checker is quickest where each line streams through one tensor.
    DataCopy(tiles[kSelf * tile], inputs_[kSelf][at], count);
    DataCopy(tiles[kTensor1 * tile], inputs_[kTensor1][at], count);
    DataCopy(tiles[kTensor2 * tile], inputs_[kTensor2][at], count);
    if constexpr (valueIsTensor) DataCopy(tiles[kValue * tile], inputs_[kValue][at], count);
  }

  __aicore__ inline void compute(const LocalTensor<Real>& result, const LocalTensor<T>& tiles,
                                 uint32_t count) {
    const LocalTensor<Real> top = operand(tiles, kTensor1, results_, count);
    Div(result, top, operand(tiles, kTensor2, operands_, count), count);
    PipeBarrier<PIPE_V>();
    if constexpr (valueIsTensor) {
      Mul(result, result, operand(tiles, kValue, operands_, count), count);
    } else {
      Muls(result, result, value_, count);
    }
    PipeBarrier<PIPE_V>();
    Add(result, result, operand(tiles, kSelf, operands_, count), count);
    PipeBarrier<PIPE_V>();
  }

  /// An input's tile, widened into `buffer` if it needs to be.
  __aicore__ inline LocalTensor<Real> operand(const LocalTensor<T>& tiles, Input input,
                                              TBuf<TPosition::VECCALC>& buffer, uint32_t count) {
    if constexpr (kWidens) {
      PipeBarrier<PIPE_V>();
      Cast(buffer.Get<Real>(), tiles[input * tiling_.tileElements], RoundMode::CAST_NONE, count);
      PipeBarrier<PIPE_V>();
      return buffer.Get<Real>();
    } else {
      return tiles[input * tiling_.tileElements];
    }
  }

  const AddcdivTilingData& tiling_;
  GlobalTensor<T> inputs_[kInputCount];
  GlobalTensor<T> out_;
  Real value_;
  TPipe pipe_;
  TQue<TPosition::VECIN, 1> inQueue_;
  TQue<TPosition::VECOUT, 1> outQueue_;
  TBuf<TPosition::VECCALC> results_;
  TBuf<TPosition::VECCALC> operands_;
};

}  // namespace addcdiv_kernel

extern "C" __global__ __aicore__ void addcdiv(GM_ADDR self, GM_ADDR tensor1, GM_ADDR tensor2,
                                              GM_ADDR value, GM_ADDR out, GM_ADDR /*workspace*/,
                                              GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(AddcdivTilingData);
  GET_TILING_DATA(tilingData, tiling);
  using addcdiv_kernel::Kernel;
  if (TILING_KEY_IS(ADDCDIV_SCALAR_VALUE_KEY)) {
    Kernel<DTYPE_SELF, false>({self, tensor1, tensor2, value}, out, tilingData).run();
  } else if (TILING_KEY_IS(ADDCDIV_TENSOR_VALUE_KEY)) {
    Kernel<DTYPE_SELF, true>({self, tensor1, tensor2, value}, out, tilingData).run();
  }
}
