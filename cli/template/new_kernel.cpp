#include "kernel_operator.h"

using namespace AscendC;
using Element = half;
using Tile = LocalTensor<Element>;

constexpr uint32_t kTileLength = 1024;

// What the kernel computes. Keep `golden` in scripts/gen_data.py in step with it.
__aicore__ inline void Compute(const Tile& z, const Tile& x, const Tile& y, int32_t count) {
  Add(z, x, y, count);
}

// The blocks take turns at the tiles. DataCopy moves multiples of 32 bytes, so the `length`
// elements must fill such a multiple.
extern "C" __global__ __aicore__ void new_kernel(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length) {
#if __NPU_ARCH__ == 3510  // The 950's compiler must be told which cores run the kernel.
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
#endif
  GlobalTensor<Element> xAll, yAll, zAll;
  xAll.SetGlobalBuffer(reinterpret_cast<__gm__ Element*>(x), length);
  yAll.SetGlobalBuffer(reinterpret_cast<__gm__ Element*>(y), length);
  zAll.SetGlobalBuffer(reinterpret_cast<__gm__ Element*>(z), length);

  TPipe pipe;
  TQue<TPosition::VECIN, 1> xIn, yIn;
  TQue<TPosition::VECOUT, 1> zOut;
  pipe.InitBuffer(xIn, 2, kTileLength * sizeof(Element));
  pipe.InitBuffer(yIn, 2, kTileLength * sizeof(Element));
  pipe.InitBuffer(zOut, 2, kTileLength * sizeof(Element));

  const uint32_t stride = GetBlockNum() * kTileLength;
  for (uint32_t start = GetBlockIdx() * kTileLength; start < length; start += stride) {
    const uint32_t count = length - start < kTileLength ? length - start : kTileLength;

    Tile xTile = xIn.AllocTensor<Element>();
    Tile yTile = yIn.AllocTensor<Element>();
    DataCopy(xTile, xAll[start], count);
    DataCopy(yTile, yAll[start], count);
    xIn.EnQue(xTile);
    yIn.EnQue(yTile);

    xTile = xIn.DeQue<Element>();
    yTile = yIn.DeQue<Element>();
    Tile zTile = zOut.AllocTensor<Element>();
    Compute(zTile, xTile, yTile, count);
    zOut.EnQue(zTile);
    xIn.FreeTensor(xTile);
    yIn.FreeTensor(yTile);

    zTile = zOut.DeQue<Element>();
    DataCopy(zAll[start], zTile, count);
    zOut.FreeTensor(zTile);
  }
}
