// c = LeakyReLU(a * b + bias). Each vector core has its cube core compute one base block after
// another, and activates each on its way to global memory.
#include "matmul_leaky_relu.h"

#include "lib/matmul_intf.h"

using namespace AscendC;

constexpr float kSlope = 0.01F;

using Input = MatmulType<TPosition::GM, CubeFormat::ND, half>;
using Bias = MatmulType<TPosition::GM, CubeFormat::ND, float>;
using Sums = MatmulType<TPosition::VECIN, CubeFormat::ND, float>;

template <class T>
__aicore__ inline GlobalTensor<T> TensorAt(GM_ADDR address, int32_t offset) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address) + offset);
  return tensor;
}

class Activation {
 public:
  __aicore__ inline Activation(TPipe& pipe, uint32_t blockElements) {
    pipe.InitBuffer(sums_, 1, blockElements * sizeof(float));
    pipe.InitBuffer(results_, 1, blockElements * sizeof(float));
  }

  /// Takes the block that Iterate has computed. The rows of `c` are `stride` elements apart.
  template <class Product>
  __aicore__ inline void Process(Product& product, const GlobalTensor<float>& c, int32_t rows,
                                 int32_t columns, int32_t stride) {
    LocalTensor<float> sums = sums_.AllocTensor<float>();
    product.GetTensorC(sums, 0, true);
    sums_.EnQue(sums);

    sums = sums_.DeQue<float>();
    LocalTensor<float> results = results_.AllocTensor<float>();
    LeakyRelu(results, sums, kSlope, rows * columns);
    sums_.FreeTensor(sums);
    results_.EnQue(results);

    results = results_.DeQue<float>();
    DataCopy(c, results,
             {static_cast<uint16_t>(rows), BlocksOf(columns), 0, BlocksOf(stride - columns)});
    results_.FreeTensor(results);
  }

 private:
  __aicore__ inline static uint16_t BlocksOf(int32_t floats) {
    return static_cast<uint16_t>(floats * sizeof(float) / ONE_BLK_SIZE);
  }

  TQue<TPosition::VECIN, 1> sums_;
  TQue<TPosition::VECOUT, 1> results_;
};

extern "C" __global__ __mix__(1, 2) void matmul_leaky_relu(GM_ADDR a, GM_ADDR b, GM_ADDR bias,
                                                           GM_ADDR c,
                                                           __kfc_workspace__ GM_ADDR workspace,
                                                           TCubeTiling tiling) {
  TPipe pipe;
  Matmul<Input, Input, Sums, Bias> product;
  // The cube core stays in here. Only the vector cores run what follows.
  REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, &tiling);
  const auto core = static_cast<int32_t>(GetBlockIdx());
  if (core >= tiling.usedCoreNum) return;

  const int32_t coresDown = CeilDivision(tiling.M, tiling.singleCoreM);
  const int32_t top = core % coresDown * tiling.singleCoreM;
  const int32_t left = core / coresDown * tiling.singleCoreN;
  const int32_t bottom = Std::min(top + tiling.singleCoreM, tiling.M);
  const int32_t right = Std::min(left + tiling.singleCoreN, tiling.N);
  product.SetTail(bottom - top, right - left);
  product.SetTensorA(TensorAt<half>(a, top * tiling.Ka));
  product.SetTensorB(TensorAt<half>(b, left));
  product.SetBias(TensorAt<float>(bias, left));

  Activation activation(pipe, tiling.baseM * tiling.baseN);
  // The host chose FIRSTM, so Iterate goes down one column of blocks after another.
  for (int32_t column = left; column < right; column += tiling.baseN) {
    for (int32_t row = top; row < bottom && product.Iterate(); row += tiling.baseM) {
      activation.Process(product, TensorAt<float>(c, (row * tiling.N) + column),
                         Std::min(tiling.baseM, bottom - row),
                         Std::min(tiling.baseN, right - column), tiling.N);
    }
  }
  product.End();
}

void matmul_leaky_relu_do(void* stream, uint8_t* a, uint8_t* b, uint8_t* bias, uint8_t* c,
                          uint8_t* workspace, const TCubeTiling& tiling) {
  // The tiling counts vector cores, and a block has two.
  const uint32_t blocks = (tiling.usedCoreNum + 1) / 2;
  matmul_leaky_relu<<<blocks, nullptr, stream>>>(a, b, bias, c, workspace, tiling);
}
