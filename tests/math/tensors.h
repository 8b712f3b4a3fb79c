// Places for a high-level call's operands, and their elements as numbers.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "support/kernels.h"
#include "support/numbers.h"

namespace foothill::test {

using Real = long double;

inline constexpr uint32_t kSlotBytes = 16384;

template <class T>
AscendC::LocalTensor<T> slot(uint32_t index, uint32_t elements = kSlotBytes / sizeof(T)) {
  return {AscendC::TPosition::VECCALC, index * kSlotBytes, elements};
}

inline AscendC::LocalTensor<uint8_t> scratchOf(uint32_t bytes) { return slot<uint8_t>(4, bytes); }

template <class T>
std::vector<Real> numbersIn(const AscendC::LocalTensor<T>& tensor, size_t count) {
  std::vector<Real> numbers(count);
  const T* elements = elementsOf(tensor);
  for (size_t i = 0; i < count; ++i) numbers[i] = loadNumber(isa::kElementType<T>, elements + i);
  return numbers;
}

template <class T>
AscendC::LocalTensor<T> slotWith(uint32_t index, const std::vector<Real>& numbers) {
  const AscendC::LocalTensor<T> tensor = slot<T>(index, numbers.size());
  T* elements = elementsOf(tensor);
  for (const Real number : numbers) storeNumber(isa::kElementType<T>, number, elements++);
  return tensor;
}

/// Ordinary values, any bit patterns and special values. The seed is the slot's index.
template <class T>
AscendC::LocalTensor<T> randomSlot(uint32_t index, uint32_t count) {
  const AscendC::LocalTensor<T> tensor = slot<T>(index, count);
  std::mt19937_64 random(index);
  fillRandom(isa::kElementType<T>, std::as_writable_bytes(std::span(elementsOf(tensor), count)),
             random);
  return tensor;
}

}  // namespace foothill::test
