// Each aligned word of 8 bytes counts with an odd weight that grows with its address.
#include "foothill/device/simd/checksum.h"

#include <algorithm>

#include "foothill/device/copy_element.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/checksum.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr uint64_t kWordBytes = 8;
constexpr uint64_t kWeightPerByte = 0x9E3779B97F4A7C15;

uint64_t weightAt(uint64_t address) { return (address * kWeightPerByte) + 1; }

/// For bytes within one word. Its high half counts twice, or a product could shift it all out.
uint64_t sumInWord(uint64_t address, const std::byte* data, uint64_t bytes) {
  uint64_t word = 0;
  copyElement(&word, data, bytes);
  word <<= 8 * (address % kWordBytes);
  return (word + (word >> 32)) * weightAt(address - (address % kWordBytes));
}

/// As in Fletcher's checksum, running sums stand in for a product at each word.
uint64_t sumOfVectors(uint64_t address, const std::byte* data, uint64_t bytes) {
  const hn::ScalableTag<uint64_t> tag;
  const uint64_t step = hn::Lanes(tag) * kWordBytes;
  auto sums = hn::Zero(tag);
  auto sumsOfSums = hn::Zero(tag);
  for (uint64_t at = 0; at < bytes; at += step) {
    auto words = hn::Zero(tag);
    hwy::CopyBytes<sizeof(words)>(data + at, &words);
    sums = hn::Add(sums, hn::Add(words, hn::ShiftRight<32>(words)));
    sumsOfSums = hn::Add(sumsOfSums, sums);
  }
  uint64_t lanes[hn::MaxLanes(tag)];
  hn::StoreU(sums, tag, lanes);
  uint64_t total = -hn::GetLane(hn::SumOfLanes(tag, sumsOfSums)) * step * kWeightPerByte;
  for (size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
    total += lanes[lane] * weightAt(address + bytes + (lane * kWordBytes));
  }
  return total;
}

uint64_t sumOfBytes(uint64_t address, const std::byte* data, uint64_t bytes) {
  const uint64_t vectorBytes = hn::Lanes(hn::ScalableTag<uint64_t>()) * kWordBytes;
  uint64_t total = 0;
  while (bytes != 0) {
    const bool inVectors = address % kWordBytes == 0 && bytes >= vectorBytes;
    const uint64_t taken = inVectors ? bytes - (bytes % vectorBytes)
                                     : std::min(bytes, kWordBytes - (address % kWordBytes));
    total += inVectors ? sumOfVectors(address, data, taken) : sumInWord(address, data, taken);
    address += taken;
    data += taken;
    bytes -= taken;
  }
  return total;
}

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(sumOfBytes);

uint64_t checksum(uint64_t address, const std::byte* data, uint64_t bytes) {
  return HWY_DYNAMIC_DISPATCH(sumOfBytes)(address, data, bytes);
}

}  // namespace foothill::device::simd
#endif
