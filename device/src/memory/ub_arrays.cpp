#include "foothill/isa/ub_arrays.h"

#include <fmt/core.h>

#include "foothill/device/align.h"
#include "foothill/isa/memory.h"
#include "memory/reservations.h"
#include "memory/static_arrays.h"
#include "simt/block.h"

namespace foothill::device {
namespace {

/// By Space: the strictest alignment that an instruction asks for there.
constexpr uint32_t kArrayAlignments[kLocalSpaceCount] = {32, 32, 512, 512, 1024, 64, 128};

/// From the bottom up, as on a device: kernels count on the first array's being at address 0.
uint32_t reserveForCube(Core& core, Space space, uint64_t bytes, Site at) {
  auto& reservations = core.state<Reservations>();
  const uint64_t begin =
      alignUp(reservations.freeBegin(space), kArrayAlignments[static_cast<size_t>(space)]);
  const uint32_t capacity = core.chip().capacity(space);
  if (begin + bytes > capacity) {
    core.fault({Kind::BufferOverflow, at,
                fmt::format("this array needs {} bytes of {}, which has {}, of which {} are taken",
                            bytes, nameOf(space), capacity, begin)});
  }
  reservations.extend(Reservations::User::StaticArray, space, begin + bytes);
  return begin;
}

}  // namespace

const StaticArrays::Array& StaticArrays::place(Core& core, Space space, const void* key,
                                               uint64_t bytes, Site at) {
  const auto known = std::ranges::find(arrays_, key, &Array::key);
  if (known != arrays_.end()) return *known;
  const uint64_t padded = alignUp(bytes, kArrayAlignments[static_cast<size_t>(space)]);
  const uint32_t begin = space == Space::Ub
                             ? core.state<Reservations>().addStaticArray(core, bytes, at)
                             : reserveForCube(core, space, padded, at);
  arrays_.push_back({key, space, begin, static_cast<uint32_t>(begin + padded)});
  return arrays_.back();
}

bool StaticArrays::precedesFreeUb(Core& core, uint64_t begin, uint64_t bytes) const {
  const auto& reservations = core.state<Reservations>();
  const uint32_t lowest = reservations.freeEnd(core.chip(), Space::Ub);
  return begin == lowest && find(Space::Ub, begin) != nullptr && bytes <= lowest &&
         reservations.freeBegin(Space::Ub) == 0 && core.info().dynamicUbBytes == 0;
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

void* pointerTo(Position position, uint32_t offset, uint64_t bytes) {
  LocalAddress address(position, offset, static_cast<uint32_t>(bytes));
  address.boundAsOwnBuffer(address.dataLen);
  return rawPointer(address);
}

/// Every thread of a SIMT function passes the declaration, and only the first need `bind` it.
template <class Bind>
void* onceForThreads(const void* key, Site at, uint64_t bytes, Bind&& bind) {
  auto* block = simt::ThreadBlock::running();
  if (block == nullptr) return bind();
  for (const auto& array : block->arrays) {
    if (array.key == key) return array.begin;
  }
  block->arrays.push_back({key, at, static_cast<std::byte*>(bind()), bytes});
  if (key != nullptr) simt::checkCacheRoom(block->core(), at);
  return block->arrays.back().begin;
}

void* bindStatic(Position position, const void* key, size_t bytes, Site at) {
  Core& core = Core::current();
  const Space space = core.memory().spaceOf(static_cast<uint8_t>(position));
  if (space == Space::Global)
    core.fault({Kind::BadParameter, at, "an array cannot be declared in global memory"});
  return pointerTo(position, core.state<StaticArrays>().place(core, space, key, bytes, at).begin,
                   bytes);
}

void* bindDynamic() {
  Core& core = Core::current();
  auto& reservations = core.state<Reservations>();
  const uint64_t bytes = alignUp(core.info().dynamicUbBytes, kBlockBytes);
  reservations.extend(Reservations::User::DynamicArray, Space::Ub,
                      std::min<uint64_t>(bytes, reservations.freeEnd(core.chip(), Space::Ub)));
  return pointerTo(Position::VECCALC, 0, core.info().dynamicUbBytes);
}

}  // namespace

void* staticStorage(Position position, const void* key, size_t bytes, Site at) {
  return onceForThreads(key, at, bytes, [&] { return bindStatic(position, key, bytes, at); });
}

void* staticUbStorage(const void* key, size_t bytes, Site at) {
  return staticStorage(Position::VECCALC, key, bytes, at);
}

void* dynamicUbStorage() {
  return onceForThreads(nullptr, {}, Core::current().info().dynamicUbBytes, bindDynamic);
}

}  // namespace foothill::isa
