// Each aligned word of 8 bytes counts with an odd weight that grows with its address.
#include "foothill/device/simd/checksum.h"

#include <algorithm>
#include <numeric>

#include "foothill/device/copy_element.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/checksum.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<uint64_t>;

constexpr uint64_t kWordBytes = 8;
constexpr uint64_t kVectorBytes = hn::MaxLanes(Tag()) * kWordBytes;
constexpr uint64_t kWeightPerByte = 0x9E3779B97F4A7C15;

uint64_t weightAt(uint64_t address) { return (address * kWeightPerByte) + 1; }

/// For bytes within one word. Its high half counts twice, or a product could shift it all out.
uint64_t sumInWord(uint64_t address, const std::byte* data, uint64_t bytes) {
  uint64_t word = 0;
  bytes == kWordBytes ? hwy::CopyBytes<kWordBytes>(data, &word) : copyElement(&word, data, bytes);
  word <<= 8 * (address % kWordBytes);
  return (word + (word >> 32)) * weightAt(address - (address % kWordBytes));
}

/// `data` need not be aligned.
HWY_INLINE hn::Vec<Tag> loadWords(const std::byte* data) {
#if HWY_TARGET == HWY_SCALAR
  uint64_t word = 0;
  hwy::CopyBytes<kWordBytes>(data, &word);
  return hn::Set(Tag(), word);
#else
  const hn::Repartition<uint8_t, Tag> bytes;
  return hn::BitCast(Tag(), hn::LoadU(bytes, reinterpret_cast<const uint8_t*>(data)));
#endif
}

/// For whole groups of `kVectors`. As in Fletcher's checksum, running sums stand in for a product
/// at each word.
template <size_t kVectors>
HWY_INLINE uint64_t sumOfVectors(uint64_t address, const std::byte* data, uint64_t bytes) {
  constexpr uint64_t kStep = kVectors * kVectorBytes;
  const Tag tag;
  hn::Vec<Tag> sums[kVectors];
  // On Arm, `= {}` would leave a vector unset.
#pragma GCC unroll 4
  for (size_t index = 0; index < kVectors; ++index) sums[index] = hn::Zero(tag);
  auto sumsOfSums = hn::Zero(tag);
  for (uint64_t at = 0; at < bytes; at += kStep) {
    auto all = hn::Zero(tag);
#pragma GCC unroll 4
    for (size_t index = 0; index < kVectors; ++index) {
      const auto words = loadWords(data + at + (index * kVectorBytes));
      sums[index] = hn::Add(sums[index], hn::Add(words, hn::ShiftRight<32>(words)));
      all = hn::Add(all, sums[index]);
    }
    sumsOfSums = hn::Add(sumsOfSums, all);
  }
  // Not SumOfLanes, which GCC's AVX-512 header does in signed numbers that overflow.
  uint64_t lanes[kVectorBytes / kWordBytes];
  hn::StoreU(sumsOfSums, tag, lanes);
  uint64_t total = -std::reduce(lanes, std::end(lanes)) * kStep * kWeightPerByte;
#pragma GCC unroll 4
  for (size_t index = 0; index < kVectors; ++index) {
    hn::StoreU(sums[index], tag, lanes);
    for (size_t lane = 0; lane < std::size(lanes); ++lane) {
      total +=
          lanes[lane] * weightAt(address + bytes + (index * kVectorBytes) + (lane * kWordBytes));
    }
  }
  return total;
}

uint64_t sumOfBytes(uint64_t address, const std::byte* data, uint64_t bytes) {
  constexpr uint64_t kLongBytes = 16 * kVectorBytes;
  uint64_t total = 0;
  while (bytes != 0) {
    uint64_t taken = std::min(bytes, kWordBytes - (address % kWordBytes));
    if (taken < kWordBytes || bytes < kVectorBytes) {
      total += sumInWord(address, data, taken);
    } else if (bytes < kLongBytes) {
      taken = bytes - (bytes % kVectorBytes);
      total += sumOfVectors<1>(address, data, taken);
    } else {
      taken = bytes - (bytes % kLongBytes);
      total += sumOfVectors<4>(address, data, taken);
    }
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
  // A scalar store is spared the dispatch.
  if ((address % HWY_NAMESPACE::kWordBytes) + bytes <= HWY_NAMESPACE::kWordBytes) {
    return HWY_NAMESPACE::sumInWord(address, data, bytes);
  }
  return HWY_DYNAMIC_DISPATCH(sumOfBytes)(address, data, bytes);
}

}  // namespace foothill::device::simd
#endif
