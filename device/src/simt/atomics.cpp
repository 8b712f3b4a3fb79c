// The asc_atomic_ calls, which threads and scalar code both have.
#include <atomic>
#include <cmath>

#include "copy/page_lock.h"
#include "foothill/device/call.h"
#include "foothill/isa/lanes.h"
#include "simt/accesses.h"

namespace foothill::isa {
namespace {

using namespace device;
using namespace device::simt;
using enum ScalarAtomic;

constexpr TypeSet kIntegers = kInteger32 | kInteger64;
constexpr TypeSet kNarrowReals = kHalf | kBFloat16;

struct Row {
  const char* name;
  TypeSet types;
  TypeSet pairs;
};

// By ScalarAtomic.
constexpr Row kRows[] = {
    {"asc_atomic_add", kIntegers | kFloat | kNarrowReals, kNarrowReals},
    {"asc_atomic_max", kIntegers | kFloat | kNarrowReals, kNarrowReals},
    {"asc_atomic_min", kIntegers | kFloat | kNarrowReals, kNarrowReals},
    {"asc_atomic_exch", kIntegers | kFloat, kNarrowReals},
    {"asc_atomic_cas", kIntegers | kFloat, kNarrowReals},
    {"asc_atomic_and", kIntegers, kNoType},
    {"asc_atomic_or", kIntegers, kNoType},
    {"asc_atomic_xor", kIntegers, kNoType},
    {"asc_atomic_inc", kUInt32 | kUInt64, kNoType},
    {"asc_atomic_dec", kUInt32 | kUInt64, kNoType},
};

/// Adds or compares `count` numbers, which lie side by side in each word.
template <class T>
uint64_t combineNumbers(ScalarAtomic kind, uint64_t old, uint64_t operand, uint32_t count) {
  using Numbers = std::array<T, 8 / sizeof(T)>;
  auto results = std::bit_cast<Numbers>(old);
  const auto operands = std::bit_cast<Numbers>(operand);
  for (uint32_t index = 0; index < std::min<size_t>(count, results.size()); ++index) {
    T& result = results[index];
    const T other = operands[index];
    if (kind == Add) {
      result = result + other;
    } else if ((kind == Max ? result < other : other < result) ||
               std::isnan(static_cast<float>(result))) {
      result = other;
    }
  }
  return std::bit_cast<uint64_t>(results);
}

uint64_t combined(const AtomicUpdate& request, uint32_t count, uint64_t old) {
  const uint64_t value = request.value;
  switch (request.kind) {
    case Exchange: return value;
    case CompareAndSwap: return old == request.expected ? value : old;
    case And: return old & value;
    case Or: return old | value;
    case Xor: return old ^ value;
    case Increment: return old >= value ? 0 : old + 1;
    case Decrement: return old == 0 || old > value ? value : old - 1;
    default: break;
  }
  if (request.kind == Add && kIntegers.has(request.type)) return old + value;
  switch (request.type) {
    case ElementType::Int32: return combineNumbers<int32_t>(request.kind, old, value, 1);
    case ElementType::Int64: return combineNumbers<int64_t>(request.kind, old, value, 1);
    case ElementType::Float: return combineNumbers<float>(request.kind, old, value, 1);
    case ElementType::Half: return combineNumbers<Half>(request.kind, old, value, count);
    case ElementType::BFloat16: return combineNumbers<BFloat16>(request.kind, old, value, count);
    default: return combineNumbers<uint64_t>(request.kind, old, value, 1);
  }
}

struct Outcome {
  uint64_t old;
  bool hasChanged;
};

template <class Word>
Outcome update(const AtomicUpdate& request, uint32_t count, bool isInUb) {
  Word& element = *static_cast<Word*>(request.address);
  if (isInUb) {
    const Word old = element;
    element = combined(request, count, old);
    return {old, element != old};
  }
  // The lock keeps out atomic copies. Another core's plain store, as of a flag, takes no lock.
  const std::lock_guard lock(lockOfPage(reinterpret_cast<uintptr_t>(&element)));
  const std::atomic_ref word(element);
  for (Word old = word.load();;) {
    const auto next = static_cast<Word>(combined(request, count, old));
    if (next == old || word.compare_exchange_weak(old, next)) return {old, next != old};
  }
}

/// The scalar unit has its exchanges and bitwise operations for unsigned types alone.
uint64_t updateFromScalarCode(AtomicUpdate request, uint32_t count, Site at) {
  const uint32_t bits = bitsOf(request.type) * count;
  if (request.kind >= Exchange && request.kind <= Xor && (bits == 32 || bits == 64))
    request.type = bits == 32 ? ElementType::UInt32 : ElementType::UInt64;
  return updateAtomically(request, at);
}

}  // namespace

uint64_t foothill_lane_atomic(const AtomicUpdate& request, uint32_t count, Site at) {
  if (ThreadBlock::running() == nullptr) return updateFromScalarCode(request, count, at);
  ThreadBlock& block = *ThreadBlock::running();
  Core& core = block.core();
  const Row& row = kRows[static_cast<size_t>(request.kind)];
  if (const TypeSet types = count == 1 ? row.types : row.pairs; !types.has(request.type)) {
    core.fault(
        {Kind::UnsupportedOnSoc, at,
         fmt::format("'{}' does not take {}{}; it takes {}", row.name,
                     count == 1 ? "" : "pairs of ", nameOf(request.type), namesOf(row.types))});
  }
  if (const uint32_t doubt = std::exchange(block.thread().doubt, 0))
    foothill_store_doubt(doubt, request.address, &at);

  // An exchange often frees a lock. On a device, it waits for the lanes that still spin for that.
  if (request.kind == Exchange) block.meet(0, at);

  const uint32_t bytes = bitsOf(request.type) / 8 * count;
  const uint64_t kindAndLine = (at.line << 8) | static_cast<uint8_t>(request.kind);
  AccessSite& site =
      block.sites().get(at.file, kindAndLine, at,
                        request.kind == CompareAndSwap ? ThreadUse::Swap : ThreadUse::Atomic);
  if (request.kind == Add) site.kind = AccessKind::AtomicAdd;
  site.overwrites = request.kind == Exchange;
  Checks* checks = bind(block, site, {request.address, request.address, bytes, bytes})
                       ? block.checks()
                       : nullptr;
  const bool isInUb = core.memory().spaceAt(request.address) == Space::Ub;
  if (isInUb && bytes == sizeof(uint64_t)) {
    core.report({Kind::UnsupportedOnSoc, at,
                 fmt::format("'{}' takes {} in global memory alone, and this is in UB", row.name,
                             nameOf(request.type))});
  }
  block.hasFlagsInUb |= isInUb;

  if (checks != nullptr) {
    checks->noteAny(site, block.rank(), request.address, bytes, nullptr);
    checks->release(block.rank(), request.address);
  }
  const auto [old, hasChanged] = bytes == 2   ? update<uint16_t>(request, count, isInUb)
                                 : bytes == 4 ? update<uint32_t>(request, count, isInUb)
                                              : update<uint64_t>(request, count, isInUb);
  if (checks != nullptr) checks->acquire(block.rank(), request.address);
  if (hasChanged) block.noteChange();
  if (block.notePoll(request.address, old ^ std::rotl(request.value, 32), at)) block.meet(0, at);
  return old;
}

}  // namespace foothill::isa
