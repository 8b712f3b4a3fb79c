#include "simd/plain_loops.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace foothill::device::simd {
namespace {

using isa::ElementType;
using isa::Elementwise;
using Loop = ElementwiseKernel::Loop;

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

template <class T, T (*apply)(T, T)>
void loop(std::byte* target, const std::byte* first, const std::byte* second, uint64_t scalar,
          size_t bytes) {
  const T constant = load<T>(&scalar);
  for (size_t at = 0; at < bytes; at += sizeof(T)) {
    const T result =
        apply(load<T>(first + at), second == nullptr ? constant : load<T>(second + at));
    std::memcpy(target + at, &result, sizeof(T));
  }
}

template <size_t size>
void fill(std::byte* target, const std::byte* /*first*/, const std::byte* /*second*/,
          uint64_t scalar, size_t bytes) {
  for (size_t at = 0; at < bytes; at += size) std::memcpy(target + at, &scalar, size);
}

void fillNibbles(std::byte* target, const std::byte* /*first*/, const std::byte* /*second*/,
                 uint64_t scalar, size_t bytes) {
  std::memset(target, static_cast<int>((scalar & 0xF) * 0x11), bytes);
}

/// The instructions whose exact result may not fit.
template <class T, bool saturates>
struct Overflowing {
  static T limit(bool isNegative) {
    return isNegative ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
  }
  static T sum(T a, T b) {
    T result;
    return __builtin_add_overflow(a, b, &result) && saturates ? limit(b < 1) : result;
  }
  static T difference(T a, T b) {
    T result;
    return __builtin_sub_overflow(a, b, &result) && saturates ? limit(a < b) : result;
  }
  static T product(T a, T b) {
    T result;
    return __builtin_mul_overflow(a, b, &result) && saturates ? limit((a < 1) != (b < 1)) : result;
  }
  static T magnitude(T a, T /*b*/) { return a < 1 ? difference(0, a) : a; }

  static Loop find(Elementwise opcode) {
    switch (opcode) {
      using enum Elementwise;
      case Add:
      case Adds: return loop<T, sum>;
      case Sub: return loop<T, difference>;
      case Mul:
      case Muls: return loop<T, product>;
      case Abs: return loop<T, magnitude>;
      default: return nullptr;
    }
  }
};

template <class T>
struct Integers {
  using Bits = std::make_unsigned_t<T>;
  static constexpr Bits kWidth = 8 * sizeof(T);

  /// The documents give no result for a division by zero. This one has all bits set.
  static T quotient(T a, T b) {
    if (b == 0) return static_cast<T>(-1);
    if (std::is_signed_v<T> && b == static_cast<T>(-1)) {
      return Overflowing<T, false>::difference(0, a);
    }
    return a / b;
  }
  static T reciprocal(T a, T /*b*/) { return quotient(1, a); }
  static T larger(T a, T b) { return std::max(a, b); }
  static T smaller(T a, T b) { return std::min(a, b); }
  static T relu(T a, T /*b*/) { return std::max<T>(a, 0); }
  static T complement(T a, T /*b*/) { return ~a; }
  static T bothBits(T a, T b) { return a & b; }
  static T eitherBit(T a, T b) { return a | b; }
  static T shiftedLeft(T a, T b) {
    return static_cast<Bits>(b) < kWidth ? static_cast<T>(static_cast<Bits>(a) << b) : 0;
  }
  static T shiftedRight(T a, T b) {
    return static_cast<Bits>(b) < kWidth ? a >> b : (a >> (kWidth - 1)) >> 1;
  }

  static Loop find(Elementwise opcode, bool saturates) {
    switch (opcode) {
      using enum Elementwise;
      case Div: return loop<T, quotient>;
      case Reciprocal: return loop<T, reciprocal>;
      case Max:
      case Maxs: return loop<T, larger>;
      case Min:
      case Mins: return loop<T, smaller>;
      case Relu: return loop<T, relu>;
      case Not: return loop<T, complement>;
      case And: return loop<T, bothBits>;
      case Or: return loop<T, eitherBit>;
      case ShiftLeft: return loop<T, shiftedLeft>;
      case ShiftRight: return loop<T, shiftedRight>;
      default:
        return saturates ? Overflowing<T, true>::find(opcode) : Overflowing<T, false>::find(opcode);
    }
  }
};

/// Each part of a result is worked out as a double, and rounded once.
template <class Part>
struct Complexes {
  using T = isa::Complex<Part>;

  static double wide(Part part) { return static_cast<float>(part); }
  static Part rounded(double part) {
    return std::isnan(part) ? Part(isa::bitCast<float>(0x7FFFFFFFU)) : static_cast<Part>(part);
  }
  static T of(double real, double imag) { return {rounded(real), rounded(imag)}; }

  static T sum(T a, T b) { return of(wide(a.real) + wide(b.real), wide(a.imag) + wide(b.imag)); }
  static T difference(T a, T b) {
    return of(wide(a.real) - wide(b.real), wide(a.imag) - wide(b.imag));
  }
  static T product(T a, T b) {
    return of((wide(a.real) * wide(b.real)) - (wide(a.imag) * wide(b.imag)),
              (wide(a.real) * wide(b.imag)) + (wide(a.imag) * wide(b.real)));
  }
  static T quotient(T a, T b) {
    const double norm = (wide(b.real) * wide(b.real)) + (wide(b.imag) * wide(b.imag));
    return of(((wide(a.real) * wide(b.real)) + (wide(a.imag) * wide(b.imag))) / norm,
              ((wide(a.imag) * wide(b.real)) - (wide(a.real) * wide(b.imag))) / norm);
  }

  static Loop find(Elementwise opcode) {
    switch (opcode) {
      using enum Elementwise;
      case Add:
      case Adds: return loop<T, sum>;
      case Sub: return loop<T, difference>;
      case Mul:
      case Muls: return loop<T, product>;
      case Div: return loop<T, quotient>;
      default: return nullptr;
    }
  }
};

Loop findFill(ElementType type) {
  switch (catalog::bitsOf(type)) {
    case 4: return fillNibbles;
    case 8: return fill<1>;
    case 16: return fill<2>;
    case 32: return fill<4>;
    default: return fill<8>;
  }
}

}  // namespace

Loop findPlainLoop(Elementwise opcode, ElementType type, bool saturates) {
  if (opcode == Elementwise::Duplicate) return findFill(type);
  switch (type) {
    using enum ElementType;
    case Int8: return Integers<int8_t>::find(opcode, saturates);
    case UInt8: return Integers<uint8_t>::find(opcode, saturates);
    case Int16: return Integers<int16_t>::find(opcode, saturates);
    case UInt16: return Integers<uint16_t>::find(opcode, saturates);
    case Int32: return Integers<int32_t>::find(opcode, saturates);
    case UInt32: return Integers<uint32_t>::find(opcode, saturates);
    case Int64: return Integers<int64_t>::find(opcode, saturates);
    case UInt64: return Integers<uint64_t>::find(opcode, saturates);
    case Complex32: return Complexes<isa::Half>::find(opcode);
    case Complex64: return Complexes<float>::find(opcode);
    default: return nullptr;
  }
}

}  // namespace foothill::device::simd
