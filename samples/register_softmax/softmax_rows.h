// The softmax of rows in UB, as one vector function.
#pragma once

#include "kernel_operator.h"

/// A row is a whole number of blocks, but need not be one of registers. Its last load then reads
/// past its end, and the mask drops those lanes.
__simd_vf__ inline void SoftmaxRows(__ubuf__ float* y, __ubuf__ float* x, uint16_t rows,
                                    uint32_t columns) {
  namespace Reg = AscendC::Reg;
  constexpr uint32_t kLanes = AscendC::GetVecLen() / sizeof(float);
  const uint16_t rounds = (columns + kLanes - 1) / kLanes;
  const Reg::MaskReg all = Reg::CreateMask<float>();
  Reg::MaskReg live;
  Reg::RegTensor<float> value, largest, sum, weight;

  for (uint16_t row = 0; row < rows; ++row, x += columns, y += columns) {
    Reg::Duplicate(largest, -INFINITY);
    uint32_t left = columns;
    for (uint16_t round = 0; round < rounds; ++round) {
      live = Reg::UpdateMask<float>(left);
      Reg::LoadAlign(value, x + (round * kLanes));
      Reg::Max<float, Reg::MaskMergeMode::MERGING>(largest, largest, value, live);
    }
    Reg::Reduce<Reg::ReduceType::MAX>(largest, largest, all);
    Reg::Duplicate(largest, largest, all);

    Reg::Duplicate(sum, 0.0F);
    left = columns;
    for (uint16_t round = 0; round < rounds; ++round) {
      live = Reg::UpdateMask<float>(left);
      Reg::LoadAlign(value, x + (round * kLanes));
      Reg::ExpSub(weight, value, largest, live);
      Reg::Add(sum, sum, weight, all);
      Reg::StoreAlign(y + (round * kLanes), weight, live);
    }
    Reg::Reduce<Reg::ReduceType::SUM>(sum, sum, all);
    Reg::Duplicate(sum, sum, all);

    // The next loop loads what that one stored, into another register.
    Reg::LocalMemBar<Reg::MemType::VEC_STORE, Reg::MemType::VEC_LOAD>();
    left = columns;
    for (uint16_t round = 0; round < rounds; ++round) {
      live = Reg::UpdateMask<float>(left);
      Reg::LoadAlign(value, y + (round * kLanes));
      Reg::Div(value, value, sum, live);
      Reg::StoreAlign(y + (round * kLanes), value, live);
    }
  }
}
