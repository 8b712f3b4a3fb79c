// c = (a * its scales) * (b * its scales), from fp8 on the cube cores alone. B comes transposed, so
// all four inputs have K as their last axis.
#define ASCENDC_CUBE_ONLY
#include "mx_matmul.h"

#include "lib/matmul_intf.h"

using namespace AscendC;

template <bool transposed>
using Input =
    MatmulTypeWithScale<TPosition::GM, TPosition::GM, CubeFormat::ND, fp8_e4m3fn_t, transposed>;
using Sums = MatmulType<TPosition::GM, CubeFormat::ND, float>;
using Product = Matmul<Input<false>, Input<true>, Sums, Sums, CFG_MDL, MatmulCallBackFunc<>,
                       Impl::Detail::MatmulWithScalePolicy>;

/// From that row on, in a matrix whose rows have `width` elements.
template <class T>
__aicore__ inline GlobalTensor<T> RowsFrom(GM_ADDR address, int32_t row, int32_t width) {
  GlobalTensor<T> matrix;
  matrix.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return matrix[static_cast<uint64_t>(row) * width];
}

extern "C" __global__ __cube__ void mx_matmul(GM_ADDR a, GM_ADDR scalesOfA, GM_ADDR b,
                                              GM_ADDR scalesOfB, GM_ADDR c, TCubeTiling tiling) {
  TPipe pipe;
  Product product;
  REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, &tiling);

  const auto core = static_cast<int32_t>(GetBlockIdx());
  const int32_t coresDown = CeilDivision(tiling.M, tiling.singleCoreM);
  const int32_t top = core % coresDown * tiling.singleCoreM;
  const int32_t left = core / coresDown * tiling.singleCoreN;
  // Each 32 elements share a scale, and the scales come in pairs.
  const int32_t scales = 2 * CeilDivision(tiling.Ka, 64);
  product.SetTail(Std::min(tiling.singleCoreM, tiling.M - top),
                  Std::min(tiling.singleCoreN, tiling.N - left));
  product.SetTensorA(RowsFrom<fp8_e4m3fn_t>(a, top, tiling.Ka));
  product.SetTensorScaleA(RowsFrom<fp8_e8m0_t>(scalesOfA, top, scales));
  product.SetTensorB(RowsFrom<fp8_e4m3fn_t>(b, left, tiling.Kb), true);
  product.SetTensorScaleB(RowsFrom<fp8_e8m0_t>(scalesOfB, left, scales), true);
  product.IterateAll(RowsFrom<float>(c, top, tiling.N)[left]);
  product.End();
}

void mx_matmul_do(void* stream, uint8_t* a, uint8_t* scalesOfA, uint8_t* b, uint8_t* scalesOfB,
                  uint8_t* c, const TCubeTiling& tiling) {
  mx_matmul<<<tiling.usedCoreNum, nullptr, stream>>>(a, scalesOfA, b, scalesOfB, c, tiling);
}
