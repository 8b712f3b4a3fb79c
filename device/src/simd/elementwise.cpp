#include "foothill/device/simd/elementwise.h"

#include <array>
#include <cstring>
#include <utility>

#include "foothill/device/element_list.h"
#include "foothill/device/operation.h"
#include "simd/plain_loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/elementwise.cpp"
#include <hwy/foreach_target.h>

#include "foothill/device/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

using Form = isa::ElementwiseForm;
using Loop = ElementwiseKernel::Loop;

template <class Lane, Form form, class T>
void loop(std::byte* target, const std::byte* first, const std::byte* second, uint64_t scalar,
          size_t bytes) {
  using Io = Elements<T>;
  const typename Io::Tag tag;
  const auto constant = hn::Set(tag, static_cast<hn::TFromD<typename Io::Tag>>(isa::bitCast<T>(
                                         static_cast<hwy::UnsignedFromSize<sizeof(T)>>(scalar))));
  for (size_t at = 0; at < bytes; at += hn::Lanes(tag) * sizeof(T)) {
    const auto a = form == Form::Fill ? constant : Io::load(first + at);
    const auto b = form == Form::Binary ? Io::load(second + at) : constant;
    Io::store(Lane::apply(a, b), target + at);
  }
}

template <class Lane, Form form, TypeSet types, class T>
constexpr Loop loopFor() {
  // The rest have plain loops.
  constexpr bool dividesIntegers = std::is_same_v<Lane, lane::Quotient> && std::is_integral_v<T>;
  if constexpr (!types.has(isa::kElementType<T>) || !kAny16Or32.has(isa::kElementType<T>) ||
                dividesIntegers) {
    return nullptr;
  } else if constexpr (Lane::kOnBits) {
    return loop<Lane, form, hwy::UnsignedFromSize<sizeof(T)>>;
  } else {
    return loop<Lane, form, T>;
  }
}

template <class Lane, Form form, TypeSet types, size_t... index>
constexpr std::array<Loop, catalog::kElementCount> loopsFor(std::index_sequence<index...> /*all*/) {
  return {loopFor<Lane, form, types, isa::ElementAt<index>>()...};
}

constexpr std::array<Loop, catalog::kElementCount> kLoops[] = {
#define ELEMENTWISE(name, form, Lane, ...)                                                       \
  loopsFor<lane::Lane, Form::form,                                                               \
           calls::kElementwise[static_cast<size_t>(isa::Elementwise::name)].support.anywhere()>( \
      std::make_index_sequence<catalog::kElementCount>()),
#include "foothill/catalog/calls/elementwise.def"
#undef ELEMENTWISE
};

Loop findLoop(isa::Elementwise opcode, ElementType type) {
  return kLoops[static_cast<size_t>(opcode)][static_cast<size_t>(type)];
}

template <class Lane>
Loop realLoop(ElementType type) {
  return type == ElementType::Half ? loop<Lane, Form::Unary, isa::Half>
                                   : loop<Lane, Form::Unary, float>;
}

Loop findEstimateLoop(isa::Elementwise opcode, ElementType type) {
  return opcode == isa::Elementwise::Rsqrt ? realLoop<lane::InverseRootEstimate>(type)
                                           : realLoop<lane::ReciprocalEstimate>(type);
}

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(findLoop);
HWY_EXPORT(findEstimateLoop);

ElementwiseKernel findElementwise(isa::Elementwise opcode, ElementType type) {
  const ElementwiseKernel::Loop loop = HWY_DYNAMIC_DISPATCH(findLoop)(opcode, type);
  return ElementwiseKernel(loop != nullptr ? loop : findPlainLoop(opcode, type));
}

ElementwiseKernel findEstimate(isa::Elementwise opcode, ElementType type) {
  return ElementwiseKernel(HWY_DYNAMIC_DISPATCH(findEstimateLoop)(opcode, type));
}

void ElementwiseKernel::runTail(std::byte* target, const std::byte* first, const std::byte* second,
                                uint64_t scalar, size_t offset, size_t bytes) const {
  std::byte padded[2][kChunkBytes] = {};
  if (first != nullptr) std::memcpy(padded[0], first + offset, bytes);
  if (second != nullptr) std::memcpy(padded[1], second + offset, bytes);
  loop_(padded[0], padded[0], second != nullptr ? padded[1] : nullptr, scalar, kChunkBytes);
  std::memcpy(target + offset, padded[0], bytes);
}

}  // namespace foothill::device::simd
#endif
