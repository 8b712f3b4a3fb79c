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
  using std::type_identity;
  switch (type) {
    case ge::DT_BOOL: return visitor(type_identity<bool>{});
    case ge::DT_INT8: return visitor(type_identity<int8_t>{});
    case ge::DT_UINT8: return visitor(type_identity<uint8_t>{});
    case ge::DT_INT16: return visitor(type_identity<int16_t>{});
    case ge::DT_UINT16: return visitor(type_identity<uint16_t>{});
    case ge::DT_INT32: return visitor(type_identity<int32_t>{});
    case ge::DT_UINT32: return visitor(type_identity<uint32_t>{});
    case ge::DT_INT64: return visitor(type_identity<int64_t>{});
    case ge::DT_UINT64: return visitor(type_identity<uint64_t>{});
    case ge::DT_FLOAT16: return visitor(type_identity<op::fp16_t>{});
    case ge::DT_BF16: return visitor(type_identity<op::bfloat16>{});
    case ge::DT_FLOAT: return visitor(type_identity<float>{});
    case ge::DT_DOUBLE: return visitor(type_identity<double>{});
    case ge::DT_COMPLEX32: return visitor(type_identity<ComplexHalf>{});
    case ge::DT_COMPLEX64: return visitor(type_identity<std::complex<float>>{});
    case ge::DT_COMPLEX128: return visitor(type_identity<std::complex<double>>{});
    default: refuse("Foothill cannot convert or compute with {}", describe(type));
  }
}

}  // namespace foothill::aclnn
