#include "vector/integers.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace foothill::device {
namespace {

using enum isa::ElementType;

/// Calls `visit` with a value of a type that is at least a byte wide.
template <class Visit>
void withIntegerType(isa::ElementType type, Visit visit) {
  switch (type) {
    case Int8: return visit(int8_t{});
    case Int16: return visit(int16_t{});
    case UInt16: return visit(uint16_t{});
    case Int32: return visit(int32_t{});
    case UInt32: return visit(uint32_t{});
    case Int64:
    case UInt64: return visit(int64_t{});
    default: return visit(uint8_t{});
  }
}

}  // namespace

void loadIntegers(isa::ElementType type, const void* source, int64_t* values, size_t count) {
  const auto* bytes = static_cast<const uint8_t*>(source);
  if (type == Int4) {
    for (size_t at = 0; at < count; ++at) values[at] = isa::Int4(bytes[at / 2] >> (4 * (at % 2)));
    return;
  }
  withIntegerType(type, [&]<class T>(T element) {
    for (size_t at = 0; at < count; ++at) {
      std::memcpy(&element, bytes + (at * sizeof(T)), sizeof(T));
      values[at] = +element;
    }
  });
}

void storeIntegers(isa::ElementType type, const int64_t* values, void* target, size_t count,
                   bool wrap) {
  auto* bytes = static_cast<uint8_t*>(target);
  const auto fitted = [=](size_t at, int64_t least, int64_t most) {
    return wrap ? values[at] : std::clamp(values[at], least, most);
  };
  if (type == Int4) {
    for (size_t at = 0; at < count; ++at) {
      const uint8_t nibble = fitted(at, -8, 7) & 0xF;
      bytes[at / 2] = at % 2 == 0 ? nibble : bytes[at / 2] | (nibble << 4);
    }
    return;
  }
  withIntegerType(type, [&]<class T>(T element) {
    using Limits = std::numeric_limits<T>;
    for (size_t at = 0; at < count; ++at) {
      element = static_cast<T>(fitted(at, Limits::min(), Limits::max()));
      std::memcpy(bytes + (at * sizeof(T)), &element, sizeof(T));
    }
  });
}

}  // namespace foothill::device
