#include "kernel_operator.h"

using namespace AscendC;

// y += a * x. Each block takes `count` elements, and the host chooses the scratch space's size.
extern "C" __global__ __aicore__ void axpy_custom(GM_ADDR x, GM_ADDR y, float a, uint32_t count,
                                                  uint32_t scratchBytes) {
  GlobalTensor<half> xPart, yPart;
  xPart.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x) + (GetBlockIdx() * count), count);
  yPart.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(y) + (GetBlockIdx() * count), count);

  TPipe pipe;
  TBuf<TPosition::VECCALC> xBuffer, yBuffer, scratch;
  pipe.InitBuffer(xBuffer, count * sizeof(half));
  pipe.InitBuffer(yBuffer, count * sizeof(half));
  pipe.InitBuffer(scratch, scratchBytes);
  const LocalTensor<half> xLocal = xBuffer.Get<half>();
  const LocalTensor<half> yLocal = yBuffer.Get<half>();

  DataCopy(xLocal, xPart, count);
  DataCopy(yLocal, yPart, count);
  SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
  WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);

  Axpy(yLocal, xLocal, static_cast<half>(a), scratch.Get<uint8_t>(), count);

  SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
  WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
  DataCopy(yPart, yLocal, count);
}
