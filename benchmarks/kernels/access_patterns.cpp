#include "access_patterns.h"

#include "kernel_operator.h"

using namespace AscendC;

namespace {

constexpr uint32_t kTile = 2048;

GlobalTensor<int32_t> tensorAt(GM_ADDR memory, uint64_t offset) {
  GlobalTensor<int32_t> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<int32_t*>(memory) + offset);
  return tensor;
}

LocalTensor<int32_t> tile(uint32_t index = 0) {
  return {TPosition::VECCALC, index * kTile * 4, kTile};
}

template <HardEvent event>
void order() {
  SetFlag<event>(0);
  WaitFlag<event>(0);
}

}  // namespace

void columnsKernel(GM_ADDR x, GM_ADDR y, uint64_t count) {
  constexpr uint64_t kWidth = 1024, kStrip = 16, kRows = kTile / kStrip;
  constexpr uint16_t kGap = (kWidth - kStrip) / 8;
  const uint64_t share = kWidth / GetBlockNum();
  for (uint64_t band = 0; band < count; band += kRows * kWidth) {
    for (uint64_t column = 0; column < share; column += kStrip) {
      const uint64_t at = band + (share * GetBlockIdx()) + column;
      DataCopy(tile(), tensorAt(x, at), DataCopyParams{kRows, kStrip / 8, kGap, 0});
      order<HardEvent::MTE2_MTE3>();
      DataCopy(tensorAt(y, at), tile(), DataCopyParams{kRows, kStrip / 8, 0, kGap});
      order<HardEvent::MTE3_MTE2>();
    }
  }
}

void oneTileKernel(GM_ADDR x, GM_ADDR y, uint64_t count) {
  const uint64_t share = count / GetBlockNum();
  DataCopy(tile(), tensorAt(x, share * GetBlockIdx()), share);
  order<HardEvent::MTE2_MTE3>();
  DataCopy(tensorAt(y, share * GetBlockIdx()), tile(), share);
}

void barriersKernel(GM_ADDR x, GM_ADDR y, uint64_t count) {
  const uint64_t own = kTile * GetBlockIdx();
  const uint64_t next = kTile * ((GetBlockIdx() + 1) % GetBlockNum());
  for (uint64_t at = own; at < count; at += kTile * GetBlockNum()) {
    DataCopy(tile(), tensorAt(x, at), kTile);
    order<HardEvent::MTE2_MTE3>();
    DataCopy(tensorAt(x, own), tile(), kTile);
    SyncAll();
    DataCopy(tile(), tensorAt(x, next), kTile);
    order<HardEvent::MTE2_MTE3>();
    DataCopy(tensorAt(y, at), tile(), kTile);
    SyncAll();
  }
}

void globalScalarsKernel(GM_ADDR x, GM_ADDR y, uint64_t count) {
  const uint64_t share = count / GetBlockNum();
  const GlobalTensor<int32_t> from = tensorAt(x, share * GetBlockIdx());
  GlobalTensor<int32_t> to = tensorAt(y, share * GetBlockIdx());
  for (uint64_t index = 0; index < share; ++index) to.SetValue(index, from.GetValue(index));
}

void localScalarsKernel(GM_ADDR x, GM_ADDR y, uint64_t count) {
  const LocalTensor<int32_t> from = tile(0), to = tile(1);
  for (uint64_t at = kTile * GetBlockIdx(); at < count; at += kTile * GetBlockNum()) {
    DataCopy(from, tensorAt(x, at), kTile);
    for (uint32_t index = 0; index < kTile; ++index) to.SetValue(index, from.GetValue(index));
    DataCopy(tensorAt(y, at), to, kTile);
  }
}
