// What an access of a SIMT thread is to other threads.
#pragma once

#include <optional>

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

/// Observers get the accesses of a SIMT function as instructions of pipe V, with this operation.
const Operation& operationOf(ThreadUse use);
/// Nothing for any other operation.
std::optional<ThreadUse> threadUseOf(const Operation& operation);

}  // namespace foothill::device
