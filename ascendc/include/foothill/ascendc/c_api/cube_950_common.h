// What the headers of the 950's cube calls share.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/c_api/common.h"
#include "foothill/ascendc/library/cube_950_calls.h"

namespace AscendC::detail {

/// What a pointer to `T` points to, with bytes for void.
template <class T>
using PointeeOrByte =
    std::conditional_t<std::is_void_v<PrimT<T>>, uint8_t, std::remove_cv_t<PrimT<T>>>;

template <class T, class U>
constexpr ElementType commonElementType() {
  static_assert(std::is_same_v<PointeeOrByte<T>, PointeeOrByte<U>>,
                "'dst' and 'src' must have one element type");
  return kElementType<PointeeOrByte<T>>;
}

template <Position to, Position from, class T, class U>
RawTransfer<PointeeOrByte<T>, to, from> typedTransfer(T* dst, const U* src, Site at) {
  static_cast<void>(commonElementType<T, U>());
  return {dst, src, at};
}

}  // namespace AscendC::detail
