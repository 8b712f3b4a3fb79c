// What an access of a SIMT thread is to other threads.
#pragma once

#include "foothill/device/operation.h"

namespace foothill::device {

enum class ThreadUse : uint8_t {
  Read,
  FreshRead,  ///< of data, by a volatile load or asc_ldcg
  Poll,       ///< of a flag, in the same ways
  Write,
  Publish,  ///< may raise a flag: the store of an integer that is volatile, or follows a fence
  Atomic,
  Swap,  ///< asc_atomic_cas, which tests the guess that a plain load has made
  None,  ///< the access is not a thread's
};

/// A bit for each use.
using ThreadUses = uint8_t;

constexpr ThreadUses bitOf(ThreadUse use) { return 1U << static_cast<uint8_t>(use); }
constexpr bool isLoad(ThreadUse use) { return use <= ThreadUse::Poll; }
constexpr bool isStore(ThreadUse use) {
  return use == ThreadUse::Write || use == ThreadUse::Publish;
}

/// The uses that `use` races with, unless something orders the two.
constexpr ThreadUses conflictsOf(ThreadUse use) {
  using enum ThreadUse;
  constexpr ThreadUses kStores = bitOf(Write) | bitOf(Publish);
  constexpr ThreadUses kOfData = bitOf(Read) | bitOf(FreshRead) | kStores;
  switch (use) {
    case Read: return kStores | bitOf(Atomic);
    case FreshRead: return kStores;
    case Write: return kOfData | bitOf(Atomic) | bitOf(Swap);
    case Publish: return kOfData;
    case Atomic: return bitOf(Read) | bitOf(Write);
    case Swap: return bitOf(Write);
    default: return 0;
  }
}

constexpr Operation threadOperation(std::string_view name) {
  return {name, Cost::Simple, calls::kRawAccess.support};
}

/// By ThreadUse. Observers get the accesses of a SIMT function as such instructions of pipe V.
inline constexpr Operation kThreadOperations[] = {
    threadOperation("SIMT load"),     threadOperation("uncached SIMT load"),
    threadOperation("SIMT poll"),     threadOperation("SIMT store"),
    threadOperation("SIMT store"),    threadOperation("SIMT atomic"),
    threadOperation("asc_atomic_cas")};

constexpr const Operation& operationOf(ThreadUse use) {
  return kThreadOperations[static_cast<size_t>(use)];
}

inline ThreadUse threadUseOf(const Operation& operation) {
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(&operation) - reinterpret_cast<uintptr_t>(kThreadOperations);
  return offset < sizeof(kThreadOperations) ? static_cast<ThreadUse>(offset / sizeof(Operation))
                                            : ThreadUse::None;
}

inline bool isOfThreads(const Operation& operation) {
  return threadUseOf(operation) != ThreadUse::None;
}

}  // namespace foothill::device
