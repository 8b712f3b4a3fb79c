// c = a * b on the cube unit. Each block computes one tile of c, and walks along k in steps.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint16_t kFractal = 16;
constexpr uint16_t kTile = 64;
constexpr uint16_t kTileFractals = kTile / kFractal;
constexpr uint32_t kTileElements = kTile * kTile;

/// Carries square tiles of one operand from global memory through L1 to L0A or L0B.
template <TPosition staging, TPosition operand>
class TileLoader {
 public:
  __aicore__ TileLoader(TPipe& pipe, GM_ADDR matrix, uint16_t columns) : columns_(columns) {
    matrix_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(matrix));
    pipe.InitBuffer(staged_, 2, kTileElements * sizeof(half));
    pipe.InitBuffer(ready_, 2, kTileElements * sizeof(half));
  }

  __aicore__ LocalTensor<half> Load(uint32_t row, uint32_t column) {
    // In L1, the fractals of a column follow each other.
    LocalTensor<half> staged = staged_.template AllocTensor<half>();
    DataCopy(staged, matrix_[row * columns_ + column],
             Nd2NzParams{1, kTile, kTile, 0, columns_, kTile, 1, 0});
    staged_.EnQue(staged);
    staged = staged_.template DeQue<half>();

    // In L0A and L0B, those of a row do. L0B also wants each one transposed.
    LocalTensor<half> tile = ready_.template AllocTensor<half>();
    const LoadData2DParams fractalRow{
        0, kTileFractals, kTileFractals, 0, 0, operand == TPosition::B2, 0};
    for (uint32_t top = 0; top < kTile; top += kFractal) {
      LoadData(tile[top * kTile], staged[top * kFractal], fractalRow);
    }
    staged_.FreeTensor(staged);
    ready_.EnQue(tile);
    return ready_.template DeQue<half>();
  }

  __aicore__ void Free(LocalTensor<half>& tile) { ready_.FreeTensor(tile); }

 private:
  GlobalTensor<half> matrix_;
  uint16_t columns_;
  TQue<staging, 1> staged_;
  TQue<operand, 1> ready_;
};

extern "C" __global__ __aicore__ void matrix_product(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint16_t n,
                                                     uint16_t k) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
  TPipe pipe;
  TileLoader<TPosition::A1, TPosition::A2> left(pipe, a, k);
  TileLoader<TPosition::B1, TPosition::B2> right(pipe, b, n);
  TQue<TPosition::CO1, 1> results;
  pipe.InitBuffer(results, 1, kTileElements * sizeof(float));

  const uint32_t row = GetBlockIdx() / (n / kTile) * kTile;
  const uint32_t column = GetBlockIdx() % (n / kTile) * kTile;
  LocalTensor<float> sums = results.AllocTensor<float>();
  for (uint32_t step = 0; step < k; step += kTile) {
    LocalTensor<half> aTile = left.Load(row, step);
    LocalTensor<half> bTile = right.Load(step, column);
    // A product of fewer than ten fractals would need a PipeBarrier<PIPE_M> before the next.
    Mmad(sums, aTile, bTile, MmadParams{kTile, kTile, kTile, 0, false, step == 0});
    left.Free(aTile);
    right.Free(bTile);
  }
  results.EnQue(sums);

  sums = results.DeQue<float>();
  GlobalTensor<float> target;
  target.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(c) + row * n + column);
  Fixpipe(target, sums, FixpipeParamsV220{kTile, kTile, kTile, n, false});
  results.FreeTensor(sums);
}

/// Each of m, n and k is a multiple of the tile's size.
void matrix_product_do(void* stream, uint8_t* a, uint8_t* b, uint8_t* c, uint16_t m, uint16_t n,
                       uint16_t k) {
  matrix_product<<<(m / kTile) * (n / kTile), nullptr, stream>>>(a, b, c, n, k);
}
