// A tensor is a pointer with a layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/tensor.h"
#include "foothill/ascendc/tensor_api/patterns.h"
#include "foothill/ascendc/tensor_api/pointer.h"

namespace AscendC::Te {

using AscendC::CacheMode;

template <class Iterator>
class ViewEngine {
 public:
  using iterator = Iterator;
  using reference = typename Iterator::reference;
  using elementType = typename Iterator::elementType;
  using valueType = typename Iterator::valueType;

  constexpr ViewEngine(Iterator start = {}) : start_(start) {}

  constexpr const Iterator& Begin() const { return start_; }
  constexpr Iterator& Begin() { return start_; }

 private:
  Iterator start_;
};

template <class EngineType, class LayoutType>
struct TensorAttribute {
  using Where = typename EngineType::iterator::location;
};

/// Takes a layout, or what MakeLayout takes.
template <class Where, class Pointer, class First, class... Rest>
constexpr auto MakeTensor(const HardwareMemPtr<Where, Pointer>& start, const First& first,
                          const Rest&... rest);

template <class Attribute>
class BaseTensor;

template <class EngineType, class LayoutType>
class BaseTensor<TensorAttribute<EngineType, LayoutType>> {
 public:
  using iterator = typename EngineType::iterator;
  using valueType = typename EngineType::valueType;
  using elementType = typename EngineType::elementType;
  using reference = typename EngineType::reference;
  using engineType = EngineType;
  using layoutType = LayoutType;
  static constexpr int rank = LayoutType::rank;

  constexpr BaseTensor() = default;
  constexpr BaseTensor(const EngineType& engine, const LayoutType& layout)
      : engine_(engine), layout_(layout) {}

  constexpr const BaseTensor& Tensor() const { return *this; }
  constexpr const EngineType& Engine() const { return engine_; }
  constexpr EngineType& Engine() { return engine_; }
  constexpr const LayoutType& Layout() const { return layout_; }
  constexpr const iterator& Data() const { return engine_.Begin(); }
  constexpr iterator& Data() { return engine_.Begin(); }
  constexpr const auto& Shape() const { return layout_.Shape(); }
  constexpr const auto& Stride() const { return layout_.Stride(); }
  constexpr auto Size() const { return layout_.Size(); }
  constexpr auto Capacity() const { return layout_.Capacity(); }

  template <class Place>
  constexpr reference operator[](const Place& coord) const {
    return Data()[layout_(coord)];
  }

  /// All that lies from the coordinate on.
  template <class Place>
  constexpr auto operator()(const Place& coord) const {
    return Slice(coord, Shape());
  }
  template <class First, class Second, class... Rest>
  constexpr auto operator()(const First& first, const Second& second, const Rest&... rest) const {
    return (*this)(AscendC::MakeCoord(first, second, rest...));
  }

  /// `wanted` is a shape or a layout. The slice ends where this tensor does, at the latest.
  template <class Place, class Wanted>
  constexpr auto Slice(const Place& coord, const Wanted& wanted) const {
    return Te::MakeTensor(Data() + layout_(coord), algebra::slicedLayout(coord, layout_, wanted));
  }

 private:
  EngineType engine_;
  LayoutType layout_;
};

template <class Attribute>
struct LocalTensor : BaseTensor<Attribute> {
  using BaseTensor<Attribute>::BaseTensor;
};

namespace algebra {

/// The tensor of a plain pointer may be in any memory, so it passes for either kind.
template <class Attribute>
using GlobalBase = std::conditional_t<std::is_same_v<typename Attribute::Where, Location::GM>,
                                      BaseTensor<Attribute>, LocalTensor<Attribute>>;

}  // namespace algebra

template <class Attribute>
struct GlobalTensor : algebra::GlobalBase<Attribute> {
  using Base = algebra::GlobalBase<Attribute>;
  using Base::Base;

  void SetL2CacheHint(CacheMode mode) const {
    using Element = typename Base::valueType;
    AscendC::GlobalTensor<Element> elements;
    elements.SetGlobalBuffer((Element*)this->Data().Get(), Te::Cosize(this->Layout()));
    elements.SetL2CacheHint(mode);
  }
};

template <class Where, class Pointer, class First, class... Rest>
constexpr auto MakeTensor(const HardwareMemPtr<Where, Pointer>& start, const First& first,
                          const Rest&... rest) {
  if constexpr (algebra::kIsLayout<First>) {
    static_assert(sizeof...(rest) == 0, "MakeTensor takes a layout, or a shape and a stride");
    using Attribute = TensorAttribute<ViewEngine<HardwareMemPtr<Where, Pointer>>, First>;
    constexpr bool mayBeGlobal =
        std::is_same_v<Where, Location::GM> || std::is_same_v<Where, Location::OfAddress>;
    return std::conditional_t<mayBeGlobal, GlobalTensor<Attribute>, LocalTensor<Attribute>>(start,
                                                                                            first);
  } else {
    return Te::MakeTensor(start, Te::MakeLayout(first, rest...));
  }
}

template <class Attribute, class Place, class Wanted>
constexpr auto Slice(const BaseTensor<Attribute>& tensor, const Place& coord,
                     const Wanted& wanted) {
  return tensor.Slice(coord, wanted);
}

template <size_t... axes, class Attribute>
constexpr auto Squeeze(const BaseTensor<Attribute>& tensor) {
  return Te::MakeTensor(tensor.Data(), Te::Squeeze<axes...>(tensor.Layout()));
}

template <class Marks, class Attribute>
constexpr auto Squeeze(const BaseTensor<Attribute>& tensor, const Marks& pattern) {
  return Te::MakeTensor(tensor.Data(), Te::Squeeze(tensor.Layout(), pattern));
}

namespace algebra {

template <class Attribute>
std::true_type isTensor(const BaseTensor<Attribute>*);
std::false_type isTensor(...);

/// Whether a tensor's type allows it to be in `memory`.
template <class Attribute>
constexpr bool mayBeIn(lowering::Memory memory) {
  constexpr lowering::Memory declared = Attribute::Where::kMemory;
  return declared == lowering::Memory::Unknown || declared == memory;
}

template <class Attribute>
lowering::TensorView viewOf(const BaseTensor<Attribute>& tensor) {
  using Tensor = BaseTensor<Attribute>;
  using Tag = GetLayoutPattern<typename Tensor::layoutType>;
  lowering::TensorView view{axesOf<false>(tensor.Shape(), tensor.Stride()),
                            reinterpret_cast<uintptr_t>(tensor.Data().Get()),
                            Attribute::Where::kMemory, Pattern::Unknown,
                            AscendC::detail::kElementType<typename Tensor::valueType>};
  if constexpr (!std::is_same_v<Tag, Std::ignore_t>) view.pattern = Tag::kPattern;
  return view;
}

}  // namespace algebra

template <class T>
inline constexpr bool IsAttrTensorV =
    decltype(algebra::isTensor(std::declval<Std::remove_cvref_t<T>*>()))::value;

}  // namespace AscendC::Te
