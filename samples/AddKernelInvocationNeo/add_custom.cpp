// z = x + y on 8 x 2048 halves. Each block takes one row, in tiles that pass through three stages.
#include "kernel_operator.h"

constexpr int32_t kBlockLength = 2048;
constexpr int32_t kTileCount = 8;
constexpr int32_t kTileLength = kBlockLength / kTileCount;
// With two buffers in each queue, one tile is copied while another is computed.
constexpr int32_t kBufferCount = 2;

class KernelAdd {
 public:
  __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    const int64_t start = AscendC::GetBlockIdx() * kBlockLength;
    xGm_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x) + start, kBlockLength);
    yGm_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(y) + start, kBlockLength);
    zGm_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(z) + start, kBlockLength);
    pipe_.InitBuffer(xQueue_, kBufferCount, kTileLength * sizeof(half));
    pipe_.InitBuffer(yQueue_, kBufferCount, kTileLength * sizeof(half));
    pipe_.InitBuffer(zQueue_, kBufferCount, kTileLength * sizeof(half));
  }

  __aicore__ inline void Process() {
    for (int32_t tile = 0; tile < kTileCount; ++tile) {
      CopyIn(tile);
      Compute();
      CopyOut(tile);
    }
  }

 private:
  __aicore__ inline void CopyIn(int32_t tile) {
    AscendC::LocalTensor<half> xLocal = xQueue_.AllocTensor<half>();
    AscendC::LocalTensor<half> yLocal = yQueue_.AllocTensor<half>();
    AscendC::DataCopy(xLocal, xGm_[tile * kTileLength], kTileLength);
    AscendC::DataCopy(yLocal, yGm_[tile * kTileLength], kTileLength);
    xQueue_.EnQue(xLocal);
    yQueue_.EnQue(yLocal);
  }

  __aicore__ inline void Compute() {
    AscendC::LocalTensor<half> xLocal = xQueue_.DeQue<half>();
    AscendC::LocalTensor<half> yLocal = yQueue_.DeQue<half>();
    AscendC::LocalTensor<half> zLocal = zQueue_.AllocTensor<half>();
    AscendC::Add(zLocal, xLocal, yLocal, kTileLength);
    zQueue_.EnQue(zLocal);
    xQueue_.FreeTensor(xLocal);
    yQueue_.FreeTensor(yLocal);
  }

  __aicore__ inline void CopyOut(int32_t tile) {
    AscendC::LocalTensor<half> zLocal = zQueue_.DeQue<half>();
    AscendC::DataCopy(zGm_[tile * kTileLength], zLocal, kTileLength);
    zQueue_.FreeTensor(zLocal);
  }

  AscendC::TPipe pipe_;
  AscendC::TQue<AscendC::TPosition::VECIN, kBufferCount> xQueue_, yQueue_;
  AscendC::TQue<AscendC::TPosition::VECOUT, kBufferCount> zQueue_;
  AscendC::GlobalTensor<half> xGm_, yGm_, zGm_;
};

extern "C" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
#if __NPU_ARCH__ == 3510  // The 950's compiler must be told which cores run the kernel.
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
#endif
  KernelAdd kernel;
  kernel.Init(x, y, z);
  kernel.Process();
}

void add_custom_do(uint32_t blockDim, void* stream, uint8_t* x, uint8_t* y, uint8_t* z) {
  add_custom<<<blockDim, nullptr, stream>>>(x, y, z);
}
