// The atomic mode, and the stores to global memory that obey it.
#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include "foothill/device/control.h"
#include "foothill/device/global_store.h"
#include "simd/elementwise.h"

namespace foothill::device {
namespace {

using isa::AtomicKind;

constexpr TypeSet kEveryAtomicType = kArithmetic | kInt8 | kBFloat16;
constexpr Support kAddSupport{kFloat, kReal | kInt16, kArithmetic, kEveryAtomicType};
constexpr Support kExtremeSupport{kNoType, kNoType, kNoType, kEveryAtomicType};

const Operation kSetAtomicType{"SetAtomicType", kAddSupport};

struct KindRow {
  Operation setter;
  isa::Elementwise opcode;
};

// By AtomicKind.
const KindRow kKinds[] = {{{"SetAtomicAdd", kAddSupport}, isa::Elementwise::Add},
                          {{"SetAtomicMax", kExtremeSupport}, isa::Elementwise::Max},
                          {{"SetAtomicMin", kExtremeSupport}, isa::Elementwise::Min}};

// By the value of the control register's field.
constexpr std::array kTypes = {ElementType::Other,    ElementType::Float, ElementType::Half,
                               ElementType::Int16,    ElementType::Int32, ElementType::Int8,
                               ElementType::BFloat16, ElementType::Other};

/// Each page of global memory has one of these, so cores that work apart rarely meet.
struct alignas(64) PageLock {
  std::mutex mutex;
};
constexpr uintptr_t kPageBytes = 4096;
std::array<PageLock, 256> pageLocks;

/// A NaN wins, and +0 is larger than -0.
float combineOne(AtomicKind kind, float held, float given) {
  if (kind == AtomicKind::Add || std::isunordered(held, given)) return held + given;
  const bool heldIsLess = held == given ? std::signbit(held) : held < given;
  return heldIsLess == (kind == AtomicKind::Max) ? given : held;
}

template <class Real>
Real saturated(Real value) {
  const uint16_t magnitude = value.val & ~Real::Format::kSign;
  if (magnitude < Real::Format::kInfinity) return value;
  return Real::fromBits(magnitude == Real::Format::kInfinity ? value.val - 1 : 0);
}

/// What the control register says to do with each element.
class Combiner {
 public:
  explicit Combiner(const ControlRegister& control)
      : kind_(static_cast<AtomicKind>(isa::kAtomicKind.of(control.bits))),
        type_(kTypes[isa::kAtomicType.of(control.bits)]),
        saturates_(control.saturatesReals()) {}

  ElementType type() const { return type_; }
  uint32_t elementBytes() const { return bitsOf(type_) / 8; }

  void run(std::byte* target, const std::byte* source, uint64_t bytes) const {
    if (type_ == ElementType::Int8) {
      runPlain<int8_t>(target, source, bytes);
    } else if (type_ == ElementType::BFloat16) {
      runPlain<isa::BFloat16>(target, source, bytes);
    } else if (type_ == ElementType::Half && saturates_) {
      runPlain<isa::Half>(target, source, bytes);
    } else {
      simd::findElementwise(kKinds[static_cast<size_t>(kind_)].opcode, type_)
          .run(target, target, source, 0, bytes);
    }
  }

 private:
  template <class T>
  void runPlain(std::byte* target, const std::byte* source, uint64_t bytes) const {
    for (uint64_t offset = 0; offset < bytes; offset += sizeof(T)) {
      T held;
      T given;
      std::memcpy(&held, target + offset, sizeof(T));
      std::memcpy(&given, source + offset, sizeof(T));
      const float result = combineOne(kind_, held, given);
      if constexpr (std::is_integral_v<T>) {
        held = static_cast<T>(static_cast<int32_t>(result));
      } else {
        held = saturates_ ? saturated(T(result)) : T(result);
      }
      std::memcpy(target + offset, &held, sizeof(T));
    }
  }

  AtomicKind kind_;
  ElementType type_;
  bool saturates_;
};

void requireWholeElements(const Call& call, const ControlRegister& control,
                          const Footprint& footprint) {
  const Combiner combiner(control);
  const uint32_t size = combiner.elementBytes();
  footprint.forEachRun([&](uint64_t /*offset*/, uint64_t bytes) {
    if (size != 0 && bytes % size == 0) return;
    Finding problem = call.finding(Kind::BadParameter,
                                   "stores {} bytes in a row, but the atomic mode works on {}",
                                   bytes, nameOf(combiner.type()));
    problem.notes.push_back({control.atomicSetAt, "the mode was set here"});
    call.core().fault(std::move(problem));
  });
}

}  // namespace

Access bindGlobalTarget(const Call& call, const void* address, uint16_t elementBits,
                        const Footprint& footprint) {
  const auto& control = call.core().state<ControlRegister>();
  if (!control.isAtomic()) {
    return call.global(address, {"dst", AccessKind::Write, elementBits}, footprint);
  }
  requireWholeElements(call, control, footprint);
  return call.global(address, {"dst", AccessKind::Atomic, elementBits}, footprint);
}

void storeGlobal(const Call& call, const Access& target, const std::byte* packed) {
  if (target.kind != AccessKind::Atomic) return unpack(target, packed);
  const Combiner combiner(call.core().state<ControlRegister>());
  target.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    for (const uint64_t end = offset + bytes; offset < end;) {
      // An element that straddles two pages belongs to the first.
      const uintptr_t address = target.address + offset;
      const uint64_t piece = std::min(
          end - offset, alignUp(kPageBytes - (address % kPageBytes), combiner.elementBytes()));
      const std::lock_guard lock(pageLocks[address / kPageBytes % pageLocks.size()].mutex);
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
  writeControl(kAtomicType, std::ranges::find(kTypes, type) - kTypes.begin(), at);
}

}  // namespace

void setAtomicMode(AtomicKind kind, ElementType type, Site at) {
  selectType(kKinds[static_cast<size_t>(kind)].setter, type, at);
  writeControl(kAtomicKind, static_cast<uint64_t>(kind), at);
}

void setAtomicType(ElementType type, Site at) { selectType(kSetAtomicType, type, at); }

void clearAtomicMode() { Core::current().state<ControlRegister>().resetModes(); }

}  // namespace foothill::isa
