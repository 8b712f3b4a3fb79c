// The calls that hand out on-chip memory.
#include "buffers/buffer_table.h"
#include "sync/event_ids.h"

namespace foothill::isa {
namespace {

using namespace device;

/// Where a core has a cube unit and a fixpipe, a TPipe keeps the first M_MTE1 ids for itself.
void keepCubeEvents(const Call& call) {
  constexpr int kKeptIds = 3;
  Core& core = call.core();
  const bool hasCubeUnit = core.id().type == AIC || !call.family().splitCores;
  if (!hasCubeUnit || !call.family().hasFixpipe) return;
  for (int kept = 0; kept < kKeptIds; ++kept) {
    core.state<EventIds>().takeForPipe(call, {Pipe::M, Pipe::Mte1});
  }
}

}  // namespace

void openPipe(void* pipe, Site at) {
  const Call call(calls::kTPipe, at);
  auto& table = call.core().state<BufferTable>();
  if (table.pipe != nullptr && table.pipe != pipe) {
    Finding finding = call.finding(Kind::QueueMisuse, "is created while another is still in use");
    finding.notes.push_back({table.pipeOpenedAt, "the other TPipe was created here"});
    finding.notes.push_back({{}, "both would hand out the same memory; Destroy the first one"});
    call.core().fault(std::move(finding));
  }
  table.releaseAll(call.core(), at);
  table.pipe = pipe;
  table.pipeOpenedAt = at;
  keepCubeEvents(call);
  call.core().resetModes();
}

void resetPipe(Site at) {
  const Call call(calls::kTPipe, at);
  call.core().state<BufferTable>().releaseAll(call.core(), at);
  keepCubeEvents(call);
}

void closePipe(bool drainPipes, Site at) {
  Core& core = Core::current();
  core.state<BufferTable>().releaseAll(core, at);
  core.state<BufferTable>().pipe = nullptr;
  if (drainPipes) core.emit(PipeDrained{Pipe::All}, at);
}

void forgetPipe(void* pipe, Site at) {
  if (currentPipe() == pipe) closePipe(true, at);
  // For a direct call, this is the best sign that the kernel has ended.
  if (!insideKernel() && currentPipe() == nullptr) Core::endImplicit();
}

void* currentPipe() { return Core::current().state<BufferTable>().pipe; }

void reserveBuffer(Position position, const Placement& place, LocalAddress& buffer, Site at) {
  const Call call(calls::kInitBuffer, at);
  buffer = call.core().state<BufferTable>().reserve(call, position, place).address;
}

LocalAddress reserveStatic(Position usual, Position position, uint32_t& next, uint64_t bytes,
                           Site at) {
  const Call call(calls::kAlloc, at);
  const Chip& chip = call.core().chip();
  const Space space = spaceOf(chip.family, usual);
  if (space == Space::Global || space != spaceOf(chip.family, position)) {
    call.fault(Kind::BadParameter, "cannot place a tensor at {} in {}", nameOf(position),
               nameOf(space));
  }
  auto& reservations = call.core().state<Reservations>();
  call.core().state<BufferTable>().checkFit(call, space, bytes, next);
  LocalAddress address(position, next, static_cast<uint32_t>(bytes));
  address.boundAsOwnBuffer(alignUp(bytes, kBlockBytes));
  next = address.bufferEnd;
  reservations.extend(Reservations::User::Allocator, space, next);
  return address;
}

LocalAddress unreservedMemory(Position position, Site at) {
  const Call call(calls::kPopStackBuffer, at);
  return call.core().state<BufferTable>().unreserved(call, position, 0);
}

void reservePool(BufferPool& pool, const Placement& place, const BufferPool* shared, Site at) {
  const Call call(calls::kInitBufPool, at);
  auto& table = call.core().state<BufferTable>();
  if (shared == nullptr) {
    pool.begin = table.take(call, pool.position, place);
  } else {
    // A copy checks the request and leaves the shared pool as it is.
    BufferPool whole = *shared;
    pool.begin = table.take(call, pool.position, {place.bytes, &whole, whole.begin});
  }
  pool.end = pool.begin + alignUp(place.bytes, kBlockBytes);
  pool.isReady = true;
  table.rewind(call.core(), pool, at);
}

void resetPool(BufferPool& pool, Site at) {
  Core& core = Core::current();
  core.state<BufferTable>().rewind(core, pool, at);
}

}  // namespace foothill::isa
