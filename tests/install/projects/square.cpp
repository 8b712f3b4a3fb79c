// Block b squares the b-th group of 64 floats, in place.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void square(GM_ADDR data) {
  using namespace AscendC;
  constexpr int32_t kCount = 64;
  GlobalTensor<float> group;
  group.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(data) + GetBlockIdx() * kCount);
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, kCount * sizeof(float));
  const LocalTensor<float> local = buffer.Get<float>();

  DataCopy(local, group, kCount);
  PipeBarrier<PIPE_ALL>();
  Mul(local, local, local, kCount);
  PipeBarrier<PIPE_ALL>();
  DataCopy(group, local, kCount);
}

#ifdef USE_CHEVRONS
void launchSquare(uint32_t blocks, uint8_t* data) { square<<<blocks, nullptr, nullptr>>>(data); }
#endif
