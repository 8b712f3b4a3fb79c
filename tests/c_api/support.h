// Raw pointers into on-chip memory, as a kernel's own declarations give them.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <span>
#include <vector>

#include "foothill/isa/ub_arrays.h"
#include "support/kernels.h"

namespace foothill::test {

/// Inside a kernel: a new array of `count` elements. Its values come from `valueAt`, unseen by the
/// checks.
template <class T, class Values>
T* declare(size_t count, Values valueAt, isa::Position position = isa::Position::VECCALC) {
  static const char keys[1024] = {};
  static size_t used = 0;
  auto* array = static_cast<T*>(
      isa::staticStorage(position, &keys[used++ % sizeof(keys)], count * sizeof(T), {}));
  for (size_t index = 0; index < count; ++index) array[index] = static_cast<T>(valueAt(index));
  return array;
}

inline int zero(size_t /*index*/) { return 0; }
inline int indexItself(size_t index) { return static_cast<int>(index); }

/// Whether each of the first `count` elements is what `expectedAt` gives.
template <class T, class Values>
testing::AssertionResult holds(const T* actual, size_t count, Values expectedAt) {
  for (size_t index = 0; index < count; ++index) {
    const auto found = static_cast<double>(actual[index]);
    const auto expected = static_cast<double>(expectedAt(index));
    if (found != expected)
      return testing::AssertionFailure() << found << " at " << index << " is not " << expected;
  }
  return testing::AssertionSuccess();
}

}  // namespace foothill::test
