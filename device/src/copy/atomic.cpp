// The atomic mode, and the stores to global memory that obey it.
#include <algorithm>
#include <array>
#include <mutex>

#include "copy/page_lock.h"
#include "foothill/device/control.h"
#include "foothill/device/convert.h"
#include "foothill/device/global_store.h"
#include "foothill/device/simd/elementwise.h"

namespace foothill::device {
namespace {

struct KindRow {
  const Operation& setter;
  isa::Elementwise opcode;
  AccessKind access;
};

// By AtomicKind.
constexpr KindRow kKinds[] = {{calls::kSetAtomicAdd, isa::Elementwise::Add, AccessKind::AtomicAdd},
                              {calls::kSetAtomicMax, isa::Elementwise::Max, AccessKind::AtomicMax},
                              {calls::kSetAtomicMin, isa::Elementwise::Min, AccessKind::AtomicMin}};

// By the value of the control register's field.
constexpr std::array kAtomicTypes = {ElementType::Other,    ElementType::Float, ElementType::Half,
                                     ElementType::Int16,    ElementType::Int32, ElementType::Int8,
                                     ElementType::BFloat16, ElementType::Other};

/// Each page of global memory has one of these, so cores that work apart rarely meet.
struct alignas(64) PageLock {
  std::mutex mutex;
};
std::array<PageLock, 256> pageLocks;

/// What the control register says to do with each element.
class Combiner {
 public:
  explicit Combiner(const ControlRegister& control)
      : opcode_(kKinds[isa::kAtomicKind.of(control.bits)].opcode),
        type_(kAtomicTypes[isa::kAtomicType.of(control.bits)]),
        saturates_(control.saturatesReals()) {}

  ElementType type() const { return type_; }
  uint32_t elementBytes() const { return bitsOf(type_) / 8; }

  void run(std::byte* target, const std::byte* source, uint64_t bytes) const {
    const uint64_t count = bytes / elementBytes();
    if (kArithmetic.has(type_)) {
      simd::findElementwise(opcode_, type_).run(target, target, source, 0, bytes);
    } else {
      runAsFloats(target, source, count);
    }
    if (saturates_) saturateReals(type_, target, count);
  }

 private:
  /// For the types that the vector unit has no arithmetic for.
  void runAsFloats(std::byte* target, const std::byte* source, uint64_t count) const {
    constexpr uint64_t kStep = 256;
    const simd::ElementwiseKernel kernel = simd::findElementwise(opcode_, ElementType::Float);
    const Conversion back{type_, ElementType::Float, isa::RoundMode::CAST_NONE, true};
    float held[kStep];
    float given[kStep];
    auto* results = reinterpret_cast<std::byte*>(held);
    for (uint64_t done = 0; done < count; done += kStep) {
      const uint64_t offset = done * elementBytes();
      const uint64_t taken = std::min(kStep, count - done);
      toFloats(type_, target + offset, held, taken);
      toFloats(type_, source + offset, given, taken);
      kernel.run(results, results, reinterpret_cast<std::byte*>(given), 0, taken * sizeof(float));
      convert(back, target + offset, held, taken);
    }
  }

  isa::Elementwise opcode_;
  ElementType type_;
  bool saturates_;
};

void requireWholeElements(const Call& call, const ControlRegister& control,
                          const Footprint& footprint) {
  const Combiner combiner(control);
  const uint32_t size = combiner.elementBytes();
  uint64_t ragged = 0;
  footprint.forEachRun([&](uint64_t /*offset*/, uint64_t bytes) {
    if (size == 0 || bytes % size != 0) ragged = bytes;
  });
  if (ragged == 0) return;
  Finding problem =
      call.finding(Kind::BadParameter, "stores {} bytes in a row, but the atomic mode works on {}",
                   ragged, nameOf(combiner.type()));
  problem.notes = {{control.atomicSetAt, "the mode was set here"}};
  call.core().fault(std::move(problem));
}

}  // namespace

std::mutex& lockOfPage(uintptr_t address) {
  return pageLocks[address / kLockedPageBytes % pageLocks.size()].mutex;
}

Access bindGlobalTarget(const Call& call, const void* address, uint16_t elementBits,
                        const Footprint& footprint, ElementType tensorType) {
  Role role{.name = "dst",
            .kind = AccessKind::Write,
            .elementBits = elementBits,
            .tensorType = tensorType};
  const auto& control = call.core().state<ControlRegister>();
  if (!control.isAtomic()) return call.global(address, role, footprint);
  // The bounds come first, since a footprint beyond them can have billions of rows.
  role.kind = kKinds[isa::kAtomicKind.of(control.bits)].access;
  const Access target = call.global(address, role, footprint);
  requireWholeElements(call, control, footprint);
  return target;
}

void storeGlobal(const Call& call, const Access& target, const std::byte* packed) {
  if (!isAtomic(target.kind)) return unpack(target, packed);
  const Combiner combiner(call.core().state<ControlRegister>());
  target.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    for (const uint64_t end = offset + bytes; offset < end;) {
      // An element that straddles two pages belongs to the first.
      const uintptr_t address = target.address + offset;
      const uint64_t piece = std::min(
          end - offset,
          alignUp(kLockedPageBytes - (address % kLockedPageBytes), combiner.elementBytes()));
      const std::lock_guard lock(lockOfPage(address));
      combiner.run(target.data + offset, packed, piece);
      offset += piece;
      packed += piece;
    }
  });
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

void selectType(const Operation& setter, ElementType type, Site at) {
  Call(setter, at).requireSupport(type);
  writeControl(kAtomicType, std::ranges::find(kAtomicTypes, type) - kAtomicTypes.begin(), at);
}

}  // namespace

void setAtomicMode(AtomicKind kind, ElementType type, Site at) {
  selectType(kKinds[static_cast<size_t>(kind)].setter, type, at);
  writeControl(kAtomicKind, static_cast<uint64_t>(kind), at);
}

void setAtomicType(ElementType type, Site at) { selectType(calls::kSetAtomicType, type, at); }

void clearAtomicMode() { Core::current().state<ControlRegister>().resetModes(); }

}  // namespace foothill::isa
