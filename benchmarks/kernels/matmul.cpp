#include "matmul.h"

#include "lib/matmul_intf.h"

using namespace AscendC;

namespace {

template <class T>
using Matrix = MatmulType<TPosition::GM, CubeFormat::ND, T>;

template <class T>
GlobalTensor<T> tensorAt(uint8_t* address, int64_t offset) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<T*>(address) + offset);
  return tensor;
}

template <class Input, class Sum>
void multiply(uint8_t* a, uint8_t* b, uint8_t* c, uint8_t* workspace, const TCubeTiling& tiling) {
  TPipe pipe;
  Matmul<Matrix<Input>, Matrix<Input>, Matrix<Sum>> mm;
  REGIST_MATMUL_OBJ(&pipe, workspace, mm, &tiling);
  const int64_t coresDown = tiling.M / tiling.singleCoreM;
  const int64_t row = GetBlockIdx() % coresDown * tiling.singleCoreM;
  const int64_t column = GetBlockIdx() / coresDown * tiling.singleCoreN;
  mm.SetTensorA(tensorAt<Input>(a, row * tiling.Ka));
  mm.SetTensorB(tensorAt<Input>(b, column));
  mm.IterateAll(tensorAt<Sum>(c, (row * tiling.N) + column));
  mm.End();
}

}  // namespace

void matmulKernel(uint8_t* a, uint8_t* b, uint8_t* c, uint8_t* workspace,
                  const TCubeTiling& tiling) {
  multiply<half, float>(a, b, c, workspace, tiling);
}

void byteMatmulKernel(uint8_t* a, uint8_t* b, uint8_t* c, uint8_t* workspace,
                      const TCubeTiling& tiling) {
  multiply<int8_t, int32_t>(a, b, c, workspace, tiling);
}
