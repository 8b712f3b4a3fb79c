#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/packed_element.h"
#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/cpu_debug.h"
#include "foothill/isa/tensor_notes.h"

namespace AscendC {

using TBuffAddr = detail::LocalAddress;
/// Names a buffer. It points to nothing.
using TBufHandle = uint8_t*;
using TTagType = int32_t;
using detail::DataFormat;
using detail::ShapeInfo;

inline constexpr int32_t K_MAX_DIM = detail::kMostDimensions;

enum class CacheMode : uint8_t {
  CACHE_MODE_DISABLE = 0,
  CACHE_MODE_NORMAL = 1,
  CACHE_MODE_PERSISTENT = 4,
};
enum class CacheRwMode : uint8_t { READ = 1, WRITE = 2, RW = 3 };

inline int GetShapeSize(const ShapeInfo& info) {
  uint32_t elements = 1;
  for (int axis = 0; axis < info.shapeDim; ++axis) elements *= info.shape[axis];
  return static_cast<int>(elements);
}

namespace detail {

template <class T, class Opcode>
struct TensorExpression;

inline TBufHandle handleOf(const TBuffAddr& address) {
  return reinterpret_cast<TBufHandle>(uintptr_t{address.bufferHandle});
}

}  // namespace detail

/// A view of on-chip memory. Copies share the memory.
template <class T>
class LocalTensor {
 public:
  using PrimType = PrimT<T>;

  FOOTHILL_INLINE LocalTensor() {}  // NOLINT(modernize-use-equals-default): must be inlined
  FOOTHILL_INLINE explicit LocalTensor(const TBuffAddr& address) : address_(address) {}
  FOOTHILL_INLINE explicit LocalTensor(TBuffAddr::Unset tag) : address_(tag) {}
  /// A tensor at a fixed byte address, outside any TPipe.
  FOOTHILL_INLINE LocalTensor(TPosition position, uint32_t address, uint32_t elements)
      : address_(position, address, bytesOf(elements)) {
    // Kernels count fp4 in values or in pairs here, so the bound allows for the larger.
    constexpr bool kMayCountPairs = kPacked && !std::is_same_v<PrimType, int4b_t>;
    address_.boundAsOwnBuffer(((kMayCountPairs ? elements : address_.dataLen) + 31) & ~31U);
  }
  /// The same for a TensorTrait, which has a position and a size of its own.
  explicit LocalTensor(uint32_t address)
      : LocalTensor(T::tPos, address, detail::Primitive<T>::elements()) {}

  FOOTHILL_INLINE PrimType GetValue(uint32_t index, FOOTHILL_AT) const {
    if constexpr (kPacked) {
      const auto* pair =
          static_cast<const uint8_t*>(detail::readLocal(address_, pairOf(index), 1, at));
      return detail::elementOfPair<PrimType>(*pair, index);
    } else {
      return *static_cast<const PrimType*>(detail::readLocal(address_, index, kBytes, at));
    }
  }

  template <class Value>
  FOOTHILL_INLINE void SetValue(uint32_t index, const Value value, FOOTHILL_AT) const {
    const auto element = static_cast<PrimType>(value);
    if constexpr (kPacked) {
      detail::writeNibble(address_, index, detail::withElement(0, 0, element), at);
    } else {
      detail::writeLocal(address_, index, kBytes, &element, at);
    }
  }

  FOOTHILL_INLINE detail::ReferenceTo<LocalTensor, PrimType> operator()(uint32_t index,
                                                                        FOOTHILL_AT) const {
    if constexpr (kPacked) {
      return {*this, index, at};
    } else {
      return *static_cast<PrimType*>(detail::referToLocal(address_, index, kBytes, at));
    }
  }

  /// Computes `a + b` or the like into this tensor's elements.
  template <class Element, class Opcode>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): the view itself does not change
  void operator=(const detail::TensorExpression<Element, Opcode>& value) const {
    value.assignTo(*this, value.opcode);
  }

  FOOTHILL_INLINE LocalTensor operator[](uint32_t offset) const {
    LocalTensor rest = *this;
    // A negative offset arrives wrapped round.
    rest.address_.advance(kPacked ? static_cast<int32_t>(offset) >> 1
                                  : int64_t{static_cast<int32_t>(offset)} * kBytes);
    return rest;
  }

  template <class Other>
  FOOTHILL_INLINE LocalTensor<Other> ReinterpretCast() const {
    return LocalTensor<Other>(address_);
  }

  // The documented return type differs between the two kinds of build.
#if defined(ASCENDC_CPU_DEBUG) && ASCENDC_CPU_DEBUG
  using PhysicalAddress = PrimType*;
#else
  using PhysicalAddress = uint64_t;
#endif
  FOOTHILL_INLINE PhysicalAddress GetPhyAddr(uint32_t offset = 0) const {
    return reinterpret_cast<PhysicalAddress>(detail::rawPointer((*this)[offset].address_));
  }

  FOOTHILL_INLINE uint32_t GetSize() const {
    return kPacked ? 2 * address_.dataLen : address_.dataLen / kBytes;
  }
  FOOTHILL_INLINE void SetSize(uint32_t elements) { address_.dataLen = bytesOf(elements); }
  uint32_t GetLength() const { return address_.dataLen; }
  void SetBufferLen(uint32_t bytes) { address_.dataLen = bytes; }
  int32_t GetPosition() const { return address_.logicPos; }
  TBufHandle GetBufferHandle() const { return detail::handleOf(address_); }
  void SetAddr(const TBuffAddr& address) { address_ = address; }
  /// Undocumented: a place outside any TPipe. Callers set `address_.logicPos` themselves.
  void InitBuffer(uint32_t byteOffset, uint32_t elements) {
    address_ = {static_cast<TPosition>(address_.logicPos), byteOffset, bytesOf(elements)};
  }

  template <class Other>
  void SetAddrWithOffset(const LocalTensor<Other>& source, uint32_t offset) {
    address_ = source[offset].address_;
  }

  void SetShapeInfo(const ShapeInfo& shape) { shape_ = detail::storeShape(shape); }
  ShapeInfo GetShapeInfo() const { return detail::loadShape(shape_); }
  void SetUserTag(TTagType tag) const { detail::setUserTag(address_, tag); }
  TTagType GetUserTag() const { return detail::userTag(address_); }

  void Print(FOOTHILL_AT) const { Print(GetSize(), at); }
  void Print(uint32_t count, FOOTHILL_AT) const {
    detail::printTensor(address_, detail::kElementType<PrimType>, count, at);
  }
  /// `path` is a C string or a std::string.
  template <class String>
  int32_t ToFile(const String& path, FOOTHILL_AT) const {
    return detail::saveTensor(address_, &path[0], at);
  }

  TBuffAddr address_;

 private:
  detail::ShapeId shape_ = 0;

  static constexpr uint32_t kBytes = sizeof(PrimType);
  static constexpr bool kPacked = detail::kElementBits<PrimType> == 4;

  static constexpr uint32_t pairOf(uint32_t index) {
    return static_cast<uint32_t>(static_cast<int32_t>(index) >> 1);
  }
  FOOTHILL_INLINE static constexpr uint32_t bytesOf(uint32_t elements) {
    return kPacked ? elements / 2 : elements * kBytes;
  }
};

/// A view of global memory. Its bounds are those of the allocation, whatever size it was given.
template <class T>
class GlobalTensor {
 public:
  using PrimType = PrimT<T>;

  FOOTHILL_INLINE GlobalTensor() {}  // NOLINT(modernize-use-equals-default): must be inlined

  FOOTHILL_INLINE void SetGlobalBuffer(PrimType* buffer, uint64_t elements = 0) {
    address_ = buffer;
    bufferSize_ = elements;
  }

  FOOTHILL_INLINE PrimType GetValue(uint64_t index, FOOTHILL_AT) const {
    if constexpr (kBits == 4) {
      return detail::elementOfPair<std::remove_const_t<PrimType>>(pairAt(index, at), index);
    } else {
      std::remove_const_t<PrimType> value;
      detail::readGlobal(address_, index, sizeof(PrimType), &value, at);
      return value;
    }
  }

  FOOTHILL_INLINE void SetValue(uint64_t index, PrimType value, FOOTHILL_AT) const {
    if constexpr (kBits == 4) {
      const uint8_t pair = detail::withElement(pairAt(index, at), index, value);
      detail::writeGlobal(address_, pairOf(index), 1, &pair, at);
    } else {
      detail::writeGlobal(address_, index, sizeof(PrimType), &value, at);
    }
  }

  FOOTHILL_INLINE detail::ReferenceTo<GlobalTensor, PrimType> operator()(uint64_t index,
                                                                         FOOTHILL_AT) const {
    if constexpr (kBits == 4) {
      return {*this, index, at};
    } else {
      return *static_cast<PrimType*>(detail::referToGlobal(address_, index, sizeof(PrimType), at));
    }
  }

  FOOTHILL_INLINE GlobalTensor operator[](uint64_t offset) const {
    GlobalTensor rest = *this;
    rest.address_ += kBits == 4 ? pairOf(offset) : offset;
    rest.bufferSize_ = offset < bufferSize_ ? bufferSize_ - offset : 0;
    if (rest.bufferSize_ == 0) {
      detail::noteOffset(const_cast<const std::remove_cv_t<PrimType>*>(address_),
                         const_cast<const std::remove_cv_t<PrimType>*>(rest.address_));
    }
    return rest;
  }

  template <class Other>
  GlobalTensor<Other> ReinterpretCast() const {
    GlobalTensor<Other> other;
    other.SetGlobalBuffer(reinterpret_cast<PrimT<Other>*>(address_),
                          bufferSize_ * kBits / detail::kElementBits<PrimT<Other>>);
    return other;
  }

  FOOTHILL_INLINE const __gm__ PrimType* GetPhyAddr() const {
    return (const __gm__ PrimType*)address_;
  }
  FOOTHILL_INLINE __gm__ PrimType* GetPhyAddr(uint64_t offset) const {
    return (__gm__ PrimType*)address_ + (kBits == 4 ? pairOf(offset) : offset);
  }
  FOOTHILL_INLINE uint64_t GetSize() const { return bufferSize_; }

  void SetShapeInfo(const ShapeInfo& shape) { shape_ = detail::storeShape(shape); }
  ShapeInfo GetShapeInfo() const { return detail::loadShape(shape_); }

  /// The L2 cache is coherent, so a hint changes no result, only the estimated time.
  template <CacheRwMode accesses = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode mode) {
    detail::hintL2(address_, bufferSize_ * kBits / 8, accesses != CacheRwMode::WRITE,
                   accesses != CacheRwMode::READ, mode == CacheMode::CACHE_MODE_DISABLE);
  }

  PrimType* address_ = nullptr;
  uint64_t bufferSize_ = 0;

 private:
  detail::ShapeId shape_ = 0;

  static constexpr uint32_t kBits = detail::kElementBits<PrimType>;

  static constexpr uint64_t pairOf(uint64_t index) {
    return static_cast<uint64_t>(static_cast<int64_t>(index) >> 1);
  }
  uint8_t pairAt(uint64_t index, detail::Site at) const {
    uint8_t pair = 0;
    detail::readGlobal(address_, pairOf(index), 1, &pair, at);
    return pair;
  }
};

}  // namespace AscendC
