#include "foothill/isa/scalar_atomic.h"

#include <atomic>

#include "copy/page_lock.h"
#include "foothill/device/call.h"
#include "foothill/device/simd/elementwise.h"

namespace foothill::isa {
namespace {

using namespace device;

/// A loop of these may be waiting for another core.
constexpr uint32_t kPollWeight = 32;

struct Row {
  const Operation& operation;
  AccessKind access;
};

// By ScalarAtomic. The last row is for all that follow, too.
constexpr Row kRows[] = {
    {calls::kAtomicAdd, AccessKind::AtomicAdd},   {calls::kAtomicMax, AccessKind::AtomicMax},
    {calls::kAtomicMin, AccessKind::AtomicMin},   {calls::kAtomicExch, AccessKind::AtomicOther},
    {calls::kAtomicCas, AccessKind::AtomicOther}, {calls::kOtherAtomic, AccessKind::AtomicOther},
};

template <class Word>
Word combined(const AtomicUpdate& request, Word old) {
  auto value = static_cast<Word>(request.value);
  const auto apply = [&](Elementwise opcode) {
    auto* bytes = reinterpret_cast<std::byte*>(&value);
    simd::findElementwise(opcode, request.type)
        .run(bytes, reinterpret_cast<const std::byte*>(&old), bytes, 0, sizeof(Word));
    return value;
  };
  switch (request.kind) {
    case ScalarAtomic::Add: return apply(Elementwise::Add);
    case ScalarAtomic::Max: return apply(Elementwise::Max);
    case ScalarAtomic::Min: return apply(Elementwise::Min);
    case ScalarAtomic::CompareAndSwap: return old == request.expected ? value : old;
    case ScalarAtomic::And: return old & value;
    case ScalarAtomic::Or: return old | value;
    case ScalarAtomic::Xor: return old ^ value;
    case ScalarAtomic::Increment: return old >= value ? 0 : old + 1;
    case ScalarAtomic::Decrement: return old == 0 || old > value ? value : old - 1;
    default: return value;
  }
}

/// The element is an atomic one too, since other cores may poll it without the lock.
template <class Word>
uint64_t update(const AtomicUpdate& request, std::byte* element) {
  const std::lock_guard lock(lockOfPage(reinterpret_cast<uintptr_t>(element)));
  const std::atomic_ref word(*reinterpret_cast<Word*>(element));
  const Word old = word.load();
  word.store(combined(request, old));
  return old;
}

}  // namespace

uint64_t updateAtomically(const AtomicUpdate& request, Site at) {
  const Row& row = kRows[std::min(static_cast<size_t>(request.kind), std::size(kRows) - 1)];
  const Call call(row.operation, at);
  call.requireSupport(request.type);
  call.core().notePoll(kPollWeight, at);
  const auto bits = static_cast<uint16_t>(bitsOf(request.type));
  const Access access =
      call.global(request.address, {"address", row.access, bits}, Footprint::contiguous(bits / 8));
  if (access.address % (bits / 8) != 0) {
    call.fault(Kind::Misaligned, "needs 'address' to start on a {}-byte boundary", bits / 8);
  }
  // Like a raw access, it is beyond the reach of automatic synchronisation.
  call.core().emit(Instruction{.operation = row.operation,
                               .pipe = Pipe::S,
                               .flow = Flow::InOrder,
                               .site = at,
                               .accesses = {&access, 1},
                               .storedValue = &request.value,
                               .bypassesCache = true,
                               .isRaw = true});
  return (bits == 32 ? update<uint32_t> : update<uint64_t>)(request, access.data);
}

}  // namespace foothill::isa
