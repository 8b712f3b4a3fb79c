// Loads and stores through raw pointers, which are checked as the tensors' accessors are.
#include "foothill/isa/raw_access.h"

#include "foothill/device/claim.h"
#include "foothill/device/copy_element.h"
#include "foothill/device/settings.h"
#include "memory/global_access.h"
#include "memory/local_access.h"
#include "memory/raw_pointers.h"
#include "reg/scalar_access.h"
#include "simt/accesses.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr const char* kRole = "*pointer";

struct Request {
  const void* pointer;
  const void* address;
  uint64_t bytes;
  const Site& at;
  AccessKind kind;
  const void* value = nullptr;
  bool bypassesCache = false;

  uint16_t elementBits() const { return bytes <= 8 ? 8 * bytes : 0; }
  /// On the chip, an atomic access is like any other.
  AccessKind kindIn(Space space) const {
    return space != Space::Global && isAtomic(kind) ? AccessKind::Update : kind;
  }
  Role roleIn(Space space) const { return {kRole, kindIn(space), elementBits(), 1}; }
  [[gnu::always_inline]] Access accessOf(Space space, Handle buffer, uint64_t place,
                                         const char* role = kRole) const {
    return {space,
            kindIn(space),
            elementBits(),
            buffer,
            place,
            static_cast<std::byte*>(const_cast<void*>(address)),
            Footprint::contiguous(bytes),
            role};
  }
};

[[gnu::always_inline]] inline int64_t offsetOf(const Core& core, Space space, const void* address) {
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(address) -
                              reinterpret_cast<uintptr_t>(core.memory().base(space)));
}

/// Returns where a load is to read.
[[gnu::always_inline]] inline const void* issue(const Core& core, RawPointers& pointers,
                                                const Request& request, const Access& access,
                                                bool isRaw = true) {
  const void* source = request.address;
  // Loading first means that observers have seen the store of whatever a polling core finds.
  if (access.space == Space::Global && request.kind == AccessKind::Read &&
      request.bytes <= sizeof(pointers.loaded) && !request.bypassesCache) {
    copyElement(&pointers.loaded, source, request.bytes);
    source = &pointers.loaded;
  }
  core.emit(Instruction{isRaw ? calls::kRawAccess : calls::kElementReference,
                        Pipe::S,
                        Flow::InOrder,
                        request.at,
                        {&access, 1},
                        request.value,
                        request.bypassesCache,
                        isRaw});
  return source;
}

void refuseSpaceless(Core& core, const Request& request) {
  const uintptr_t unmarked = reinterpret_cast<uintptr_t>(request.address) ^ kSpacelessMark;
  if (core.memory().spaceAt(reinterpret_cast<const void*>(unmarked)) == Space::Global) return;
  core.fault({Kind::Crash,
              request.at,
              "this pointer was made of a local tensor's GetPhyAddr(), but has no address space",
              {{request.at, "on a device it leads nowhere; cast to a __ubuf__ pointer"}}});
}

[[gnu::noinline]] const void* checkInFull(Core& core, RawPointers& pointers, Request request) {
  if (request.bytes == 0 ||
      device::simt::takeRawAccess(request.pointer, request.address, request.bytes, request.at,
                                  request.kind, request.value)) {
    return request.address;
  }
  if (core.memory().spaceAt(request.address) == Space::Ub &&
      device::reg::takeScalarAccess(core, request.address, request.bytes, writes(request.kind),
                                    request.at)) {
    return request.address;
  }
  if (const Access* element = pointers.findReference(request.address, request.bytes)) {
    const ptrdiff_t offset = static_cast<const std::byte*>(request.address) - element->data;
    if (element->space == Space::Global && writes(request.kind)) ++core.globalWrites;
    return issue(
        core, pointers, request,
        request.accessOf(element->space, element->buffer, element->address + offset, element->role),
        false);
  }

  const Call call(calls::kRawAccess, request.at);
  const Footprint footprint = Footprint::contiguous(request.bytes);
  const Space space = core.memory().spaceAt(request.address);
  if (space == Space::Global) {
    refuseSpaceless(core, request);
    // Kernels also reach their own constants and variables through pointers.
    if (!GlobalMemory::instance().isReserved(reinterpret_cast<uintptr_t>(request.address)))
      return request.address;
    return issue(core, pointers, request,
                 bindGlobal(call, request.address, request.roleIn(space), footprint));
  }
  const LocalAddress tensor =
      pointers.tensorAt(core, request.at, space, offsetOf(core, space, request.pointer),
                        offsetOf(core, space, request.address), request.bytes);
  return issue(core, pointers, request,
               bindLocal(call, tensor, space, request.roleIn(space), footprint));
}

/// An access that is plainly right is issued at once.
[[gnu::always_inline]] inline const void* check(const Request& request) {
  Core* core = Core::currentOrNull();
  RawPointers* pointers = core == nullptr ? nullptr : core->stateOrNull<RawPointers>();
  if (pointers == nullptr) return request.address;
  if (!pointers->allowsShortcuts ||
      pointers->findReference(request.address, request.bytes) != nullptr) [[unlikely]]
    return checkInFull(*core, *pointers, request);

  const Space space = core->memory().spaceAt(request.address);
  if (space == Space::Global) {
    const auto address = reinterpret_cast<uintptr_t>(request.address);
    if (pointers->globalView->find(address, request.bytes) == nullptr) [[unlikely]]
      return checkInFull(*core, *pointers, request);
    countGlobalAccess(*core, request.kind, request.at);
    return issue(*core, *pointers, request, request.accessOf(Space::Global, 0, address));
  }
  const int64_t offset = offsetOf(*core, space, request.address);
  const LocalAddress* tensor = pointers->usualTensorAt(
      *core, request.at, space, offsetOf(*core, space, request.pointer), offset, request.bytes);
  if (tensor == nullptr) [[unlikely]]
    return checkInFull(*core, *pointers, request);
  return issue(*core, *pointers, request, request.accessOf(space, tensor->bufferHandle, offset));
}

}  // namespace

void foothill_check_raw_accesses() {
  // Each thread of a pure SIMT kernel comes here, and the first does this for all.
  auto* block = device::simt::ThreadBlock::running();
  if (block != nullptr && block->rank() != 0) return;
  // A kernel that the host calls as a function works on the host's own arrays.
  Core* core = Core::currentOrNull();
  if (core == nullptr || core->info().entry == Entry::Direct) return;
  if (core->id().index == 0) core->launch().shared<LaunchOutcome>().uses.areAll = true;
  auto& pointers = core->state<RawPointers>();
  pointers.globalView = &core->state<GlobalView>();
  pointers.allowsShortcuts = settings().fastPaths && block == nullptr;
  if (block != nullptr) block->startChecks();
}

const void* foothill_raw_read(const void* pointer, const void* address, uint64_t bytes,
                              const Site* at) {
  return check({pointer, address, bytes, *at, AccessKind::Read});
}

void foothill_raw_write(const void* pointer, const void* address, uint64_t bytes, const Site* at,
                        const void* value) {
  check({pointer, address, bytes, *at, AccessKind::Write, value});
}

void foothill_raw_fill(const void* pointer, const void* address, uint64_t bytes, const Site* at,
                       uint64_t filler) {
  std::array<std::byte, 4096> piece;
  piece.fill(static_cast<std::byte>(filler));
  for (uint64_t done = 0; done < bytes; done += piece.size()) {
    foothill_raw_write(pointer, static_cast<const std::byte*>(address) + done,
                       std::min<uint64_t>(piece.size(), bytes - done), at, piece.data());
  }
}

void foothill_raw_atomic(const void* pointer, const void* address, uint64_t bytes, const Site* at,
                         const void* operand, uint64_t kind) {
  // By RawAtomic.
  constexpr AccessKind kKinds[] = {AccessKind::Read, AccessKind::AtomicAdd, AccessKind::AtomicMax,
                                   AccessKind::AtomicMin, AccessKind::AtomicOther};
  check({pointer, address, bytes, *at, kKinds[kind], operand, true});
}

}  // namespace foothill::isa
