#include "cube.h"

#include "kernel_operator.h"

using namespace AscendC;

namespace {

constexpr uint16_t kFractal = 16;
constexpr uint16_t kStep = 64;

/// Carries double-buffered tiles of one operand from global memory through L1 to L0A or L0B.
template <TPosition staging, TPosition operand, uint16_t rows, uint16_t columns>
class TileLoader {
 public:
  TileLoader(TPipe& pipe, GM_ADDR matrix, uint16_t side) : side_(side) {
    matrix_.SetGlobalBuffer(reinterpret_cast<half*>(matrix));
    pipe.InitBuffer(staged_, 2, rows * columns * sizeof(half));
    pipe.InitBuffer(ready_, 2, rows * columns * sizeof(half));
  }

  LocalTensor<half> load(uint32_t row, uint32_t column) {
    LocalTensor<half> staged = staged_.template AllocTensor<half>();
    DataCopy(staged, matrix_[(row * side_) + column],
             Nd2NzParams{1, rows, columns, 0, side_, rows, 1, 0});
    staged_.EnQue(staged);
    staged = staged_.template DeQue<half>();

    LocalTensor<half> tile = ready_.template AllocTensor<half>();
    const LoadData2DParams fractalRow{
        0, columns / kFractal, rows / kFractal, 0, 0, operand == TPosition::B2, 0};
    for (uint32_t top = 0; top < rows; top += kFractal) {
      LoadData(tile[top * columns], staged[top * kFractal], fractalRow);
    }
    staged_.FreeTensor(staged);
    ready_.EnQue(tile);
    return ready_.template DeQue<half>();
  }

  void free(LocalTensor<half>& tile) { ready_.FreeTensor(tile); }

 private:
  GlobalTensor<half> matrix_;
  uint16_t side_;
  TQue<staging, 1> staged_;
  TQue<operand, 1> ready_;
};

}  // namespace

void cubeKernel(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint16_t side) {
  TPipe pipe;
  TileLoader<TPosition::A1, TPosition::A2, kCubeTileRows, kStep> left(pipe, a, side);
  TileLoader<TPosition::B1, TPosition::B2, kStep, kCubeTileColumns> right(pipe, b, side);
  TQue<TPosition::CO1, 1> results;
  pipe.InitBuffer(results, 1, sizeof(float) * kCubeTileRows * kCubeTileColumns);

  const uint32_t tilesAcross = side / kCubeTileColumns;
  const uint32_t row = GetBlockIdx() / tilesAcross * kCubeTileRows;
  const uint32_t column = GetBlockIdx() % tilesAcross * kCubeTileColumns;
  LocalTensor<float> sums = results.AllocTensor<float>();
  for (uint32_t step = 0; step < side; step += kStep) {
    LocalTensor<half> aTile = left.load(row, step);
    LocalTensor<half> bTile = right.load(step, column);
    Mmad(sums, aTile, bTile,
         MmadParams{kCubeTileRows, kCubeTileColumns, kStep, 0, false, step == 0});
    left.free(aTile);
    right.free(bTile);
  }
  results.EnQue(sums);

  sums = results.DeQue<float>();
  GlobalTensor<float> target;
  target.SetGlobalBuffer(reinterpret_cast<float*>(c) + (row * side) + column);
  Fixpipe(target, sums,
          FixpipeParamsV220{kCubeTileColumns, kCubeTileRows, kCubeTileRows, side, false});
  results.FreeTensor(sums);
}
