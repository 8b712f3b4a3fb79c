#pragma once

#include <fmt/core.h>

#include <complex>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "graph/utils/type_utils.h"
#include "opdev/shape_utils.h"
#include "status.h"

namespace foothill::aclnn {

Text toText(std::string_view text);

template <class T>
std::string describe(const T& value) {
  return op::ToString(value).GetString();
}

struct ComplexHalf {
  op::fp16_t re;
  op::fp16_t im;
};

/// Calls `visitor` with a `std::type_identity` of the C++ type of the elements.
template <class Visitor>
auto visitType(op::DataType type, const Visitor& visitor) {
  using namespace isa;
  using std::type_identity;
  const auto fail = [type]() -> decltype(visitor(type_identity<bool>{})) {
    refuse("Foothill cannot convert or compute with {}", describe(type));
  };
  // Elements that share a byte have no address of their own.
  const auto visitWhole = [&]<class T>(type_identity<T> identity) {
    if constexpr (kElementBits<T> % 8 == 0) {
      return visitor(identity);
    } else {
      return fail();
    }
  };
  switch (type) {
#define FOOTHILL_ELEMENT(Enumerator, fractionBits, code, number, category, bits, name, Type) \
  case ge::DT_##code: return visitWhole(type_identity<Type>{});
#define FOOTHILL_NEWER_ELEMENT(...)
#include "foothill/catalog/types.def"
    case ge::DT_COMPLEX32: return visitor(type_identity<ComplexHalf>{});
    case ge::DT_COMPLEX64: return visitor(type_identity<std::complex<float>>{});
    case ge::DT_COMPLEX128: return visitor(type_identity<std::complex<double>>{});
    default: return fail();
  }
}

}  // namespace foothill::aclnn
