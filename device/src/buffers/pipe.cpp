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
    call.core().report(std::move(finding));
    // From here on the two act as one.
    std::erase(table.outerPipes, pipe);
    table.outerPipes.push_back(table.pipe);
  } else {
    table.releaseAll(call.core(), at);
    table.pipeOpenedAt = at;
    keepCubeEvents(call);
  }
  table.pipe = pipe;
  call.core().resetModes();
}

void resetPipe(Site at) {
  const Call call(calls::kTPipe, at);
  call.core().state<BufferTable>().releaseAll(call.core(), at);
  keepCubeEvents(call);
}

void closePipe(bool drainPipes, Site at) {
  Core& core = Core::current();
  auto& table = core.state<BufferTable>();
  if (table.outerPipes.empty()) {
    table.releaseAll(core, at);
    table.pipe = nullptr;
  } else {
    table.pipe = table.outerPipes.back();
    table.outerPipes.pop_back();
  }
  if (drainPipes) core.emit(PipeDrained{Pipe::All}, at);
}

void forgetPipe(void* pipe, Site at) {
  std::erase(Core::current().state<BufferTable>().outerPipes, pipe);
  if (currentPipe() == pipe) closePipe(true, at);
  // For a direct call, this is the best sign that the kernel has ended.
  if (!insideKernel() && currentPipe() == nullptr) Core::endImplicit();
}

void* currentPipe() { return Core::current().state<BufferTable>().pipe; }

void reserveBuffer(Position position, const Placement& place, LocalAddress& buffer, Site at) {
  const Call call(calls::kInitBuffer, at);
  buffer = call.core().state<BufferTable>().reserve(call, position, place).address;
}

void reportBadPart(const LocalAddress& buffer, uint64_t bytes, uint32_t offset, Site at) {
  // Kernels take parts of a TBuf that they set up only in other cases. Any use of those is a fault.
  if (static_cast<Position>(buffer.logicPos) == Position::MAX) return;
  Core& core = Core::current();
  const bool fits = offset + bytes <= buffer.dataLen;
  const Kind kind = fits ? Kind::BadParameter : Kind::LocalOutOfBounds;
  static constexpr char kRules[2] = {};
  Call(calls::kInitBuffer, at).reportMade(&kRules[fits ? 0 : 1], [&] {
    Finding finding{kind, at,
                    fits ? fmt::format("a TBuf is asked for a tensor at byte {}, which is not a "
                                       "multiple of 32",
                                       offset)
                         : fmt::format("a TBuf of {} bytes is asked for bytes [{}, {})",
                                       buffer.dataLen, offset, offset + bytes)};
    if (auto note = describeBuffer(core, buffer.bufferHandle, "tensor")) {
      finding.notes.push_back(std::move(*note));
    }
    finding.notes.push_back(
        {{}, "the length counts elements, and the offset and InitBuffer bytes"});
    return tolerated(std::move(finding));
  });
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
  call.requireForm(forms::kLocalAllocators, "of a LocalMemAllocator");
  if (bytes != 0) warnIfShared(call, Reservations::User::Pipe, space, next);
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
  call.requireForm(forms::kBufferPools, "of a TBufPool");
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
