// y = exp(x * w') in one kernel. In each block, the cube core writes 32 rows of the product to y,
// and then its two vector cores replace 16 rows each with their exponentials.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint16_t kFractal = 16;
constexpr uint16_t kRows = 32;
constexpr uint16_t kInputs = 128;
constexpr uint16_t kOutputs = 64;
/// The mode of cross-core flag that connects a cube core with both of its vector cores.
constexpr uint8_t kWithinBlock = 2;
constexpr uint16_t kProductReady = 0;

template <HardEvent event>
__aicore__ inline void Order() {
  SetFlag<event>(EVENT_ID0);
  WaitFlag<event>(EVENT_ID0);
}

template <class T>
__aicore__ inline GlobalTensor<T> TensorAt(GM_ADDR memory, uint32_t offset) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(memory) + offset);
  return tensor;
}

__aicore__ inline void Multiply(GM_ADDR x, GM_ADDR w, GM_ADDR y) {
  const uint32_t top = GetBlockIdx() * kRows;
  const LocalTensor<half> stagedX(TPosition::A1, 0, kRows * kInputs);
  const LocalTensor<half> stagedW(TPosition::B1, kRows * kInputs * sizeof(half),
                                  kOutputs * kInputs);
  DataCopy(stagedX, TensorAt<half>(x, top * kInputs),
           Nd2NzParams{1, kRows, kInputs, 0, kInputs, kRows, 1, 0});
  DataCopy(stagedW, TensorAt<half>(w, 0),
           Nd2NzParams{1, kOutputs, kInputs, 0, kInputs, kOutputs, 1, 0});
  Order<HardEvent::MTE2_MTE1>();

  const LocalTensor<half> left(TPosition::A2, 0, kRows * kInputs);
  const LocalTensor<half> right(TPosition::B2, 0, kOutputs * kInputs);
  for (uint32_t row = 0; row < kRows; row += kFractal) {
    LoadData(left[row * kInputs], stagedX[row * kFractal],
             LoadData2DParams{0, kInputs / kFractal, kRows / kFractal, 0, 0, false, 0});
  }
  // w has a row for each output, so its layout in L1 is already the one that L0B wants.
  LoadData(right, stagedW,
           LoadData2DParams{0, kOutputs * kInputs / (kFractal * kFractal), 1, 0, 0, false, 0});
  Order<HardEvent::MTE1_M>();

  const LocalTensor<float> sums(TPosition::CO1, 0, kRows * kOutputs);
  Mmad(sums, left, right, MmadParams{kRows, kOutputs, kInputs, 0, false, true});
  Order<HardEvent::M_FIX>();
  Fixpipe(TensorAt<float>(y, top * kOutputs), sums,
          FixpipeParamsV220{kOutputs, kRows, kRows, kOutputs, false});
  CrossCoreSetFlag<kWithinBlock, PIPE_FIX>(kProductReady);
}

__aicore__ inline void Exponentiate(GM_ADDR y) {
  // On a vector core, GetBlockIdx counts vector cores.
  constexpr uint32_t kLength = kRows / 2 * kOutputs;
  const GlobalTensor<float> rows = TensorAt<float>(y, GetBlockIdx() * kLength);
  const LocalTensor<float> values(TPosition::VECCALC, 0, kLength);
  CrossCoreWaitFlag(kProductReady);
  DataCopy(values, rows, kLength);
  Order<HardEvent::MTE2_V>();
  Exp(values, values, kLength);
  Order<HardEvent::V_MTE3>();
  DataCopy(rows, values, kLength);
}

extern "C" __global__ __aicore__ void mixed_kernel(GM_ADDR x, GM_ADDR w, GM_ADDR y) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  InitSocState();
  if ASCEND_IS_AIC {
    Multiply(x, w, y);
  } else {
    Exponentiate(y);
  }
}

void mixed_kernel_do(void* stream, uint8_t* x, uint8_t* w, uint8_t* y, uint32_t rows) {
  mixed_kernel<<<rows / kRows, nullptr, stream>>>(x, w, y);
}
