// Pointers that say which memory they point into.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/types.h"
#include "foothill/ascendc/library/tensor_view.h"

namespace AscendC::Te {

namespace Location {

template <lowering::Memory memory>
struct Tag {
  static constexpr lowering::Memory kMemory = memory;
};

#define FOOTHILL_LOCATION(Name) using Name = Tag<lowering::Memory::Name>;
FOOTHILL_TENSOR_MEMORIES(FOOTHILL_LOCATION)
#undef FOOTHILL_LOCATION

/// Of a plain pointer. Qualifiers such as __cbuf__ are no part of a type here, so each call finds
/// the memory from the address.
using OfAddress = Tag<lowering::Memory::Unknown>;

}  // namespace Location

/// On the chip, `Pointer` holds a host address or an offset, as a kernel's raw pointers do.
template <class Where, class Pointer>
class HardwareMemPtr {
 public:
  using location = Where;
  using elementType = std::remove_pointer_t<Pointer>;
  using valueType = std::remove_cv_t<PrimT<elementType>>;
  using reference = elementType&;

  constexpr HardwareMemPtr(Pointer pointer = nullptr) : pointer_(pointer) {}

  constexpr Pointer Get() const { return pointer_; }

  /// Offsets count elements, of which a 4-bit type has two in a byte.
  template <class Offset>
  constexpr HardwareMemPtr operator+(const Offset& elements) const {
    const int64_t bytes =
        static_cast<int64_t>(elements) * AscendC::detail::kElementBits<valueType> / 8;
    // Not pointer arithmetic, which is undefined at the offset zero.
    return reinterpret_cast<Pointer>(reinterpret_cast<uintptr_t>(pointer_) + bytes);
  }

  template <class Offset>
  constexpr reference operator[](const Offset& index) const {
    return *(HardwareMemPtr(accessible()) + index).Get();
  }
  constexpr reference operator*() const { return *accessible(); }

  constexpr bool operator==(const HardwareMemPtr& other) const { return Get() == other.Get(); }
  constexpr bool operator!=(const HardwareMemPtr& other) const { return Get() != other.Get(); }

 private:
  constexpr Pointer accessible() const {
    if constexpr (std::is_same_v<Where, Location::UB>) {
      using namespace AscendC::detail;
      const auto* place = reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(pointer_));
      return (Pointer)rawPointer(addressOfPointer(place, Position::VECCALC, Site::here()));
    } else {
      static_assert(
          std::is_same_v<Where, Location::GM> || std::is_same_v<Where, Location::OfAddress>,
          "only elements in GM and UB can be accessed one by one");
      return pointer_;
    }
  }

  Pointer pointer_;
};

template <class Where = Location::OfAddress, class T>
constexpr HardwareMemPtr<Where, T*> MakeMemPtr(T* pointer) {
  return pointer;
}

/// With no location, the pointer keeps its own.
template <class Where = void, class Before, class Pointer>
constexpr HardwareMemPtr<std::conditional_t<std::is_void_v<Where>, Before, Where>, Pointer>
MakeMemPtr(HardwareMemPtr<Before, Pointer> pointer) {
  return pointer.Get();
}

/// `address` counts bytes.
template <class Where, class T, class Address,
          std::enable_if_t<std::is_convertible_v<Address, uint64_t>, int> = 0>
constexpr HardwareMemPtr<Where, T*> MakeMemPtr(Address address) {
  return reinterpret_cast<T*>(static_cast<uintptr_t>(address));
}

}  // namespace AscendC::Te
