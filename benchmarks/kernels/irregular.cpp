#include "irregular.h"

#include "kernel_operator.h"

using namespace AscendC;

namespace {

constexpr uint32_t kTile = kIrregularTile;
constexpr uint8_t kRepeats = kTile / 64;

template <class T = float>
LocalTensor<T> tile(uint32_t index) {
  return {TPosition::VECCALC, index * kTile * 4, kTile};
}

class Loops {
 public:
  Loops(float* x, float* y) {
    x_.SetGlobalBuffer(x);
    y_.SetGlobalBuffer(y);
    DataCopy(a_, x_, kTile);
    DataCopy(b_, x_, kTile);
    PipeBarrier<PIPE_ALL>();
  }

  void run(Irregular loop, uint32_t rounds) {
    using enum Irregular;
    if (loop == HalfUndefined) Adds(c_, a_, 1.0F, alternate_, kRepeats, {1, 1, 8, 8});
    for (uint32_t at = 0; loop == TableLookup && at < kTile; ++at) {
      offsets_.SetValue(at, random() % kTile * 4);
    }
    for (uint32_t at = 0; (loop == Compaction || loop == SortedGroups) && at < kTile / 2; ++at) {
      offsets_.SetValue(at, (random() << 16) ^ (random() | 1));
    }
    uint64_t kept = 0;
    for (uint32_t round = 0; round < rounds; ++round) {
      switch (loop) {
        case PlainAdd: Add(c_, a_, b_, kTile); break;
        case AlternateMask: Add(c_, a_, b_, alternate_, kRepeats, {1, 1, 1, 8, 8, 8}); break;
        case ChangingMask: addByNewMask(); break;
        case HalfUndefined: Adds(b_, c_, 1.0F, kTile); break;
        case PaddedRows: mapPaddedRows(round * 2048 % kIrregularElements); break;
        case TableLookup: Gather(c_, a_, offsets_, 0, kTile); break;
        case BroadcastBlocks: Mul(c_, a_, b_, 64, kRepeats, {1, 1, 0, 8, 8, 1}); break;
        case RowMaxima: WholeReduceMax(c_, a_, 64, kRepeats, 1, 1, 8); break;
        case Compaction: GatherMask(c_, a_, offsets_, true, kTile, {1, 1, 8, 8}, kept); break;
        case SortedGroups: Sort32(c_, a_, offsets_, kRepeats); break;
        case Histogram: addToBin(round % kIrregularElements); break;
        case Scatter: y_.SetValue(random() % kIrregularElements, 1.0F); break;
      }
    }
    if (loop == PaddedRows || loop == Histogram || loop == Scatter) return;
    y_.SetValue(0, (loop == HalfUndefined ? b_ : c_).GetValue(0));
  }

 private:
  uint32_t random() { return nextRandom(state_); }

  void addByNewMask() {
    const uint64_t high = random();
    uint64_t mask[2] = {(high << 32) | random() | 1, 0};
    const uint8_t stride = 8 + (random() % 8);
    Add(c_[random() % 64 * 8], a_, b_, mask, 8, {1, 1, 1, stride, stride, stride});
  }

  void mapPaddedRows(uint32_t at) {
    const DataCopyExtParams rows{400, 20, 0, 0, 0};
    DataCopyPad(a_, x_[at], rows, DataCopyPadExtParams<float>{false, 0, 3, 0});
    PipeBarrier<PIPE_ALL>();
    Exp(b_, a_, 3200);
    Mul(c_, b_, a_, 3200);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(y_[at], c_, rows);
    PipeBarrier<PIPE_ALL>();
  }

  void addToBin(uint32_t at) {
    const uint32_t bin = random() % kHistogramBins;
    y_.SetValue(bin, y_.GetValue(bin) + x_.GetValue(at));
  }

  GlobalTensor<float> x_, y_;
  LocalTensor<float> a_ = tile(0), b_ = tile(1), c_ = tile(2);
  LocalTensor<uint32_t> offsets_ = tile<uint32_t>(3);
  uint64_t alternate_[2] = {0x5555555555555555, 0};
  uint32_t state_ = 1;
};

}  // namespace

void irregularKernel(Irregular loop, float* x, float* y, uint32_t rounds) {
  Loops(x, y).run(loop, rounds);
}
