// What the scalar unit does to memory: tensor accessors, and the way to and from raw pointers.
#include "foothill/device/copy_element.h"
#include "memory/global_access.h"
#include "memory/local_access.h"
#include "memory/raw_pointers.h"
#include "memory/static_arrays.h"

namespace foothill::isa {
namespace {

using namespace device;

Role roleOf(AccessKind kind, uint32_t bytes) {
  return {"tensor", kind, static_cast<uint16_t>(8 * bytes), 1};
}

[[gnu::always_inline]] inline std::byte* issueScalar(const Call& call, const Access& access,
                                                     const void* value) {
  const Site at(call.site().file, call.site().line);
  call.core().emit(Instruction{call.operation(), Pipe::S, Flow::InOrder, at, {&access, 1}, value});
  return access.data;
}

[[gnu::cold, gnu::noinline]] void warnOutsideUb(const Call& call, Space space) {
  call.warn(Kind::BadParameter,
            "is documented only for UB, but the tensor is in {}; use a copy, Fill or DumpTensor",
            nameOf(space));
}

[[gnu::always_inline]] inline Access localElement(const Call& call, const LocalAddress& tensor,
                                                  uint32_t index, Role role) {
  const uint32_t bytes = role.elementBits / 8;
  LocalAddress element = tensor;
  element.advance(int64_t{static_cast<int32_t>(index)} * bytes);
  const Space space = call.spaceOf(tensor, role.name);
  if (space != Space::Ub) warnOutsideUb(call, space);
  return bindLocal(call, element, space, role, Footprint::contiguous(bytes));
}

[[gnu::always_inline]] inline Access globalElement(const Call& call, const void* tensor,
                                                   uint64_t index, Role role) {
  const uint32_t bytes = role.elementBits / 8;
  const auto* address =
      reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(tensor) + (index * bytes));
  return bindGlobal(call, address, role, Footprint::contiguous(bytes), tensor);
}

/// Where raw accesses are checked, observers learn of the reference's use, and not of this.
std::byte* handOut(const Call& call, const Access& element) {
  auto* pointers = call.core().stateOrNull<RawPointers>();
  if (pointers == nullptr) return issueScalar(call, element, nullptr);
  pointers->noteReference(element);
  return element.data;
}

}  // namespace

void* rawPointer(const LocalAddress& address) {
  Core& core = Core::current();
  const Space space = core.memory().spaceOf(address.logicPos);
  if (space == Space::Global) return nullptr;
  const uint32_t end = std::min(address.bufferEnd, core.chip().capacity(space));
  if (auto* pointers = core.stateOrNull<RawPointers>()) {
    pointers->noteBuffer(core, address);
  } else if (address.bufferAddr < end) {
    core.memory().markUsed(space, end);
    core.emit(PointerTaken{space, address.bufferAddr, end - address.bufferAddr}, {});
  }
  return core.memory().base(space) + static_cast<int32_t>(address.bufferAddr);
}

LocalAddress addressOfPointer(const void* pointer, Position position, Site at) {
  Core& core = Core::current();
  const Space space = spaceOf(core.chip().family, position);
  const uint32_t capacity = core.chip().capacity(space);
  auto offset = reinterpret_cast<uintptr_t>(pointer);
  const StaticArrays::Array* array = nullptr;
  if (const Space home = core.memory().spaceAt(pointer); home != Space::Global) {
    const uintptr_t inHome = offset - reinterpret_cast<uintptr_t>(core.memory().base(home));
    if (const auto* arrays = core.stateOrNull<StaticArrays>()) array = arrays->find(home, inHome);
    // get_imm cannot know which memory its result is for, and so gives an address in UB.
    if (home == space || (home == Space::Ub && array == nullptr)) offset = inHome;
  }
  if (offset > capacity) {
    core.fault({Kind::LocalOutOfBounds, at,
                fmt::format("{} is no address in this core's {}", pointer, nameOf(space))});
  }
  const uint32_t begin = array == nullptr ? offset : array->begin;
  LocalAddress address(position, begin, (array == nullptr ? capacity : array->end) - begin);
  if (array != nullptr) address.boundAsOwnBuffer(address.dataLen);
  address.advance(static_cast<int64_t>(offset - begin));
  return address;
}

const void* readLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, Site at) {
  const Call call(calls::kGetValue, at);
  return issueScalar(call, localElement(call, tensor, index, roleOf(AccessKind::Read, bytes)),
                     nullptr);
}

void* referToLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, Site at) {
  const Call call(calls::kElementReference, at);
  const Access element = localElement(call, tensor, index, roleOf(AccessKind::Reference, bytes));
  if (auto* pointers = call.core().stateOrNull<RawPointers>())
    pointers->noteBuffer(call.core(), tensor);
  return handOut(call, element);
}

void writeLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, const void* value,
                Site at) {
  const Call call(calls::kSetValue, at);
  const Access access = localElement(call, tensor, index, roleOf(AccessKind::Write, bytes));
  copyElement(issueScalar(call, access, value), value, bytes);
}

void writeNibble(const LocalAddress& tensor, uint32_t index, uint8_t value, Site at) {
  const Call call(calls::kSetValue, at);
  const auto pair = static_cast<uint32_t>(static_cast<int32_t>(index) >> 1);
  const Access access = localElement(call, tensor, pair, roleOf(AccessKind::Write, 1));
  const uint32_t shift = 4 * (index & 1);
  const std::byte stored =
      (*access.data & ~std::byte(0xF << shift)) | std::byte((value & 0xF) << shift);
  *issueScalar(call, access, &stored) = stored;
}

void readGlobal(const void* tensor, uint64_t index, uint32_t bytes, void* value, Site at) {
  const Call call(calls::kGetValue, at);
  const Access access = globalElement(call, tensor, index, roleOf(AccessKind::Read, bytes));
  // Loading first means that observers have seen the store of whatever a polling core finds.
  copyElement(value, access.data, bytes);
  issueScalar(call, access, nullptr);
}

void* referToGlobal(void* tensor, uint64_t index, uint32_t bytes, Site at) {
  const Call call(calls::kElementReference, at);
  return handOut(call, globalElement(call, tensor, index, roleOf(AccessKind::Reference, bytes)));
}

void writeGlobal(void* tensor, uint64_t index, uint32_t bytes, const void* value, Site at) {
  const Call call(calls::kSetValue, at);
  const Access access = globalElement(call, tensor, index, roleOf(AccessKind::Write, bytes));
  copyElement(issueScalar(call, access, value), value, bytes);
}

}  // namespace foothill::isa
