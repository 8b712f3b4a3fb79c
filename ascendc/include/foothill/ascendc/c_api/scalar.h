// The C API's bit operations, which both families have.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/scalar.h"

constexpr int64_t asc_clz(uint64_t value) { return AscendC::CountLeadingZero(value); }
constexpr int64_t asc_ffs(uint64_t value) { return AscendC::GetSFFValue<1>(value); }
constexpr int64_t asc_ffz(uint64_t value) { return AscendC::GetSFFValue<0>(value); }
constexpr int64_t asc_popc(uint64_t value) { return AscendC::GetBitCount<1>(value); }
constexpr int64_t asc_zero_bits_cnt(uint64_t value) { return AscendC::GetBitCount<0>(value); }
constexpr int64_t asc_sflbits(int64_t value) { return AscendC::CountBitsCntSameAsSignBit(value); }

// The index is taken modulo 64.
constexpr uint64_t asc_set_nthbit(uint64_t bits, int64_t index) {
  return bits | (uint64_t{1} << (index & 63));
}
constexpr uint64_t asc_clear_nthbit(uint64_t bits, int64_t index) {
  return bits & ~asc_set_nthbit(0, index);
}
