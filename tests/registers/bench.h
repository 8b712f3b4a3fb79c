// Puts values into registers and takes them out, by way of UB.
#pragma once

#include <cstring>
#include <random>
#include <vector>

#include "kernel_operator.h"
#include "support/kernels.h"
#include "support/numbers.h"

namespace foothill::test {

namespace Reg = AscendC::Reg;
using Reg::MaskReg;
using Reg::RegTensor;

template <class T>
T* inUb(uint32_t offset = 0) {
  return static_cast<T*>(isa::rawPointer({isa::Position::VECCALC, offset, 0}));
}

/// With every lane set.
template <class R>
constexpr size_t kLanes = size_t{256} * R::REG_NUM / sizeof(typename R::ActualT);

template <class R>
using Values = std::vector<typename R::ActualT>;

template <class R>
R holding(const Values<R>& values) {
  using T = typename R::ActualT;
  std::copy(values.begin(), values.end(), inUb<T>());
  R made;
  Reg::LoadAlign(made, inUb<T>());
  return made;
}

template <class R>
Values<R> valuesOf(const R& source) {
  using T = typename R::ActualT;
  Reg::StoreAlign(inUb<T>(), source, Reg::CreateMask<uint8_t>());
  return {inUb<T>(), inUb<T>() + kLanes<R>};
}

template <class R>
Values<R> anyValues(std::mt19937_64& random) {
  Values<R> values(kLanes<R>);
  fillRandom(isa::kElementType<typename R::ActualT>, std::as_writable_bytes(std::span(values)),
             random);
  return values;
}

/// A mask's 256 bits.
using Flags = std::vector<bool>;

inline MaskReg maskOf(const Flags& flags) {
  std::memset(inUb<uint8_t>(), 0, 32);
  for (size_t bit = 0; bit < 256; ++bit)
    inUb<uint8_t>()[bit / 8] |= (flags[bit] ? 1 : 0) << (bit % 8);
  MaskReg mask;
  Reg::LoadAlign(mask, inUb<uint8_t>());
  return mask;
}

inline Flags flagsOf(const MaskReg& mask) {
  Reg::StoreAlign(inUb<uint8_t>(), mask);
  Flags flags(256);
  for (size_t bit = 0; bit < 256; ++bit)
    flags[bit] = ((inUb<uint8_t>()[bit / 8] >> (bit % 8)) & 1) != 0;
  return flags;
}

/// All, a first few, or any.
inline Flags anyFlags(std::mt19937_64& random) {
  const uint64_t kind = random() % 3;
  const uint64_t count = random() % 256;
  Flags flags(256, true);
  for (size_t bit = 0; kind != 0 && bit < 256; ++bit)
    flags[bit] = kind == 1 ? bit < count : random() % 3 != 0;
  return flags;
}

template <class T>
long double numberOf(const T& value) {
  return loadNumber(isa::kElementType<T>, &value);
}

/// Runs `test` with a few seeds on each SIMD target.
inline void sweep(const std::function<void(std::mt19937_64&)>& test) {
  forEachSimdTarget([&] {
    runKernel(
        [&] {
          for (uint64_t seed = 0; seed < 6; ++seed) {
            SCOPED_TRACE(seed);
            std::mt19937_64 random(seed);
            test(random);
          }
        },
        kOn950);
  });
}

}  // namespace foothill::test
