// What the scalar unit does: element access, buffers and queues, ordering, and debugging.
#include "foothill/isa/control.h"
#include "foothill/isa/cross_core.h"
#include "foothill/isa/debug.h"
#include "foothill/isa/scalar.h"
#include "foothill/isa/tensor_list.h"
#include "foothill/isa/ub_arrays.h"
#include "instructions.h"

namespace foothill::fuzz {
namespace {

using namespace device;
using enum Position;

void element(Arguments& any) {
  std::byte value[24] = {};
  const uint32_t bytes = any.among({1U, 2U, 4U, 8U, 24U});
  const uint32_t index = any.u32(0, 100);
  // Distances of many GiB could lead to the static data of this program, which kernels may use.
  const uint64_t globalIndex = index + (any.strays() ? UINT64_MAX << any.in(48, 63) : 0);
  switch (any.in(0, 5)) {
    case 0: readLocal(*any.tensor(), index, bytes, any.at); break;
    case 1: writeLocal(*any.tensor(), index, bytes, value, any.at); break;
    case 2: referToLocal(*any.tensor(), index, bytes, any.at); break;
    case 3: readGlobal(any.global(), globalIndex, bytes, value, any.at); break;
    case 4: writeGlobal(any.global(), globalIndex, bytes, value, any.at); break;
    default: referToGlobal(any.global(), globalIndex, bytes, any.at);
  }
}

void pointers(Arguments& any) {
  const Position position = any.among({VECIN, A1, A2, B2, CO1});
  const uintptr_t address =
      any.flag() ? reinterpret_cast<uintptr_t>(rawPointer(*any.tensor(position))) : any.u64(1024);
  any.of(any.locals.tensors) = addressOfPointer(reinterpret_cast<void*>(address), position, any.at);
}

void cache(Arguments& any) {
  switch (any.in(0, 3)) {
    case 0: flushDataCache(any.global(), any.flag(), any.at); break;
    case 1: readPastCache(any.global(), any.type(kInteger32), any.at); break;
    case 2: writePastCache(any.global(), any.type(kInteger32), any.bits(), any.at); break;
    default: hintL2(any.global(), any.u64(0), any.flag(), any.flag(), any.flag());
  }
}

void control(Arguments& any) {
  const ControlField field = any.among({kKeepsInfinity, kWrapsCasts, kCountsMask, kAtomicType});
  setControlField(field, any.i64(0, 1), any.at);
}

void pipe(Arguments& any) {
  switch (any.in(0, 3)) {
    case 0: return resetPipe(any.at);
    case 1: return closePipe(any.flag(), any.at);
    default: openPipe(&any.locals, any.at);
  }
}

Placement placement(Arguments& any) {
  return {any.u32(32, 2048), any.oneIn(3) ? &any.of(any.locals.pools) : nullptr,
          any.oneIn(4) ? any.u32(1024) : Placement::kNext};
}

void reserve(Arguments& any) {
  LocalAddress& tensor = any.of(any.locals.tensors);
  const Position position = any.position(VECCALC);
  uint32_t next = any.u32(0);
  switch (any.in(0, 3)) {
    case 0: reserveBuffer(position, placement(any), tensor, any.at); break;
    case 1: tensor = reserveStatic(VECCALC, position, next, any.u64(1, 4096), any.at); break;
    case 2: tensor = unreservedMemory(position, any.at); break;
    default: staticStorage(position, &tensor, any.u32(1, 4096), any.at);
  }
}

void pool(Arguments& any) {
  BufferPool& chosen = any.of(any.locals.pools);
  if (any.oneIn(3)) return resetPool(chosen, any.at);
  reservePool(chosen, {any.u32(8192), any.oneIn(4) ? &any.of(any.locals.pools) : nullptr},
              any.oneIn(4) ? &any.of(any.locals.pools) : nullptr, any.at);
}

Route route(Arguments& any) {
  const auto usual =
      any.among<Route>({{GM, VECIN}, {GM, VECIN}, {VECOUT, GM}, {GM, A1}, {CO1, CO2}});
  return {any.position(usual.from), any.position(usual.to)};
}

/// Part of a tensor's way through a queue, from any step to any later one.
void queue(Arguments& any) {
  Handle& handle = any.of(any.locals.queues);
  LocalAddress& tensor = any.of(any.locals.tensors);
  for (uint32_t step = handle == 0 ? 0 : any.in (0, 6), last = any.in(step, 6); step <= last;
       ++step) {
    switch (step) {
      case 0: handle = createQueue({route(any), any.in(0, 2), any.flag()}, any.at); [[fallthrough]];
      case 1: addQueueBuffers(handle, any.u8(1, 2), placement(any), any.at); break;
      case 2: allocateTensor(handle, tensor, any.at); break;
      case 3:
        any.strays() ? enqueueTensor(handle, tensor, route(any), any.at)
                     : enqueueTensor(handle, tensor, any.at);
        break;
      case 4: dequeueTensor(handle, tensor, any.at); break;
      case 5: freeTensor(handle, tensor, any.at); break;
      default: freeQueueEvents(handle, any.at);
    }
  }
  queueStatus(handle, any.at);
  if (any.strays()) reportWrongForm(any.flag(), any.i32(0, 2), any.at);
  if (any.strays()) reportBadPart(tensor, any.u16(0, 4096), any.u16(0, 64), any.at);
}

void flags(Arguments& any) {
  const Event event{any.upTo(Pipe::Fix), any.upTo(Pipe::Fix)};
  const int32_t id = any.oneIn(4) ? allocateEventId(event, any.at) : any.i32(0, 3);
  if (any.strays()) waitFlag(event, id, any.at);
  if (!any.strays()) setFlag(event, id, any.at);
  if (!any.strays()) waitFlag(event, id, any.at);
  if (any.flag()) releaseEventId(event, id, any.at);
}

void crossCoreFlags(Arguments& any) {
  const uint32_t id = any.u16(0, 3);
  if (!any.strays()) setCrossCoreFlag(any.u8(0, 2), any.upTo(Pipe::All), id, any.at);
  if (!any.strays()) waitCrossCoreFlag(id, any.at);
}

void workspaceSync(Arguments& any) {
  const SyncWorkspace workspace{any.global(), *any.tensor()};
  const CoreGroups groups{workspace.global, any.u32(1), any.u32(1)};
  switch (any.in(0, 3)) {
    case 0: return syncThroughMemory(workspace, any.i32(0, 1), any.at);
    case 1:
      setBlockEvent(workspace, any.i32(0), any.i32(1), any.at);
      return waitBlockEvent(workspace, any.i32(0), any.i32(1), any.at);
    case 2:
      if (any.flag()) startChain(workspace, any.at);
      waitForTurn(workspace, any.at);
      return passTurn(workspace, any.at);
    default: arriveInGroup(groups, any.u32(0), any.at); waitForGroup(groups, any.u32(0), any.at);
  }
}

void tensorList(Arguments& any) {
  std::byte* start = any.global();
  const uint64_t words[] = {any.u64(32), any.u64(2), any.u64(4), any.u64(4), any.bits()};
  writeGlobal(start, 0, sizeof words, words, any.at);
  const TensorList list = openTensorList(start, any.u32(sizeof words), any.u32(1), any.at);
  listedData(list, any.u32(0), any.at);
  uint64_t extents[kMostDimensions];
  ListedTensor tensor{.extents = extents};
  // A well-formed list of higher rank would need a longer array.
  if (list.firstPointer <= kMostDimensions) readListedShape(list, any.u32(0), tensor, any.at);
}

void dump(Arguments& any) {
  const uint32_t extents[kMostDimensions] = {any.u32(1, 4), any.u32(1, 4), any.u32(1, 4)};
  const ShapeInfo shape(any.u8(0, 3), extents);
  Dump request{{}, any.type(kArithmetic | kInt4), 0, any.u32(1, 40), any.flag() ? &shape : nullptr};
  if (any.oneIn(4)) return printTensor(*any.tensor(), request.type, request.count, any.at);
  if (any.oneIn(4)) return dumpPointer(any.global(), request, any.at);
  request.tensor = any.flag() ? CopyEnd{any.tensor(), nullptr} : CopyEnd{nullptr, any.global()};
  dumpTensor(request, any.at);
}

void printing(Arguments& any) {
  PrintArgument arguments[3];
  for (PrintArgument& argument : arguments) {
    argument = {any.upTo(PrintArgument::Type::Real), 8, {any.u64(0, 9)}};
  }
  const char* format = any.among({"%d %f %x\n", "%*d", "%.*f", "%n%s%c", "%", "%5%%p", "%1$d%lu"});
  print({format, arguments, any.in(0, 3)});
}

// clang-format off
constexpr Generator kScalarCalls[] = {
  {"element", element},
  {"pointers", pointers},
  {"cache", cache},
  {"control", control},
  {"scalar_cast", [](Arguments& any) {
    uint64_t result = 0;
    castScalar(&result, any.type(kHalf | kInt32), any.real(), any.upTo(RoundMode::CAST_ODD), any.at);
  }},
  {"pipe", pipe},
  {"reserve", reserve},
  {"pool", pool},
  {"queue", queue},
  {"flags", flags},
  {"pipe_barrier", [](Arguments& any) { pipeBarrier(any.upTo(Pipe::All), any.at); }},
  {"sync_all", [](Arguments& any) { syncAll(any.flag(), any.at); }},
  {"cross_core_flags", crossCoreFlags},
  {"workspace_sync", workspaceSync},
  {"tensor_list", tensorList},
  {"dump", dump},
  {"print", printing},
  {"watch", [](Arguments& any) {
    watchMemory({any.u32(0, 3), any.u32(0, 8), any.u32(8, 16), any.flag(), any.flag(), any.flag(),
                 any.flag(), any.flag(), any.flag(), any.flag()}, any.at);
  }},
};
// clang-format on

}  // namespace

std::span<const Generator> scalarCalls() { return kScalarCalls; }

}  // namespace foothill::fuzz
