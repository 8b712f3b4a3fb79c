#include "buffers/buffer_table.h"
#include "sync/event_ids.h"

namespace foothill::device {
namespace {

constexpr uint32_t kMostBuffers = 64;

isa::Position positionOf(const Buffer& buffer) {
  return static_cast<isa::Position>(buffer.address.logicPos);
}

}  // namespace

Buffer& BufferTable::reserve(const Call& call, isa::Position position, uint64_t bytes) {
  if (pipe == nullptr) call.fault(Kind::QueueMisuse, "is called on a TPipe that was destroyed");
  const Space space = spaceOf(call.core().chip().family, position);
  if (space == Space::Global) {
    call.fault(Kind::BadParameter, "cannot reserve a buffer at position {}", nameOf(position));
  }
  if (++bufferCount > kMostBuffers) {
    call.fault(Kind::QueueMisuse, "goes past the limit of {} buffers in a TPipe", kMostBuffers);
  }
  uint32_t& reserved = reservedBytes[static_cast<size_t>(space)];
  if (bytes > call.core().chip().capacity(space) - reserved) failFull(call, space, bytes);

  LocalAddress address(position, reserved, static_cast<uint32_t>(alignUp(bytes, kBlockBytes)));
  reserved += address.dataLen;
  address.bufferEnd = reserved;
  const Handle handle = buffers.add({Buffer::State::Plain, address, 0, call.site()});
  Buffer& buffer = *buffers.find(handle);
  buffer.address.bufferHandle = handle;
  return buffer;
}

void BufferTable::failFull(const Call& call, Space space, uint64_t bytes) {
  const Chip& chip = call.core().chip();
  Finding finding = call.finding(
      Kind::BufferOverflow, "asks for {} bytes of {}, but only {} of its {} are left on {}", bytes,
      nameOf(space), chip.capacity(space) - reservedBytes[static_cast<size_t>(space)],
      chip.capacity(space), chip.name);
  buffers.forEach([&](const Buffer& buffer) {
    if (spaceOf(chip.family, positionOf(buffer)) != space) return;
    finding.notes.push_back(
        {buffer.reservedAt,
         fmt::format("{:7} bytes at {:#07x} are reserved here for {}", buffer.address.dataLen,
                     buffer.address.bufferAddr, nameOf(positionOf(buffer)))});
  });
  call.core().fault(std::move(finding));
}

void BufferTable::reportLeaks(Core& core) {
  buffers.forEach([&](const Buffer& buffer) {
    if (buffer.state == Buffer::State::Held) {
      core.report({Kind::Leak, buffer.allocatedAt, "the tensor allocated here is never freed"});
    } else if (buffer.state == Buffer::State::Queued) {
      core.report({Kind::EventMismatch,
                   buffer.lastChange,
                   "the tensor queued here is never dequeued",
                   {{{}, "a device leaves its flag raised, which upsets the next kernel"}}});
    }
  });
}

void BufferTable::releaseAll(Core& core, Site at) {
  reportLeaks(core);
  buffers.forEach([&](Buffer& buffer) { awaitFlag(core, buffer, at); });
  buffers.retireIf([](const Buffer&) { return true; });
  queues.retireIf([](const Queue&) { return true; });
  core.state<EventIds>().releaseAll();
  reservedBytes = {};
  bufferCount = 0;
}

std::optional<Note> describeBuffer(Core& core, Handle handle, std::string_view role) {
  const Buffer* buffer = core.state<BufferTable>().buffers.find(handle);
  if (buffer == nullptr) return std::nullopt;
  return Note{buffer->reservedAt,
              fmt::format("'{}' lies in a {}-byte buffer of the {} {} that is set up here", role,
                          buffer->address.dataLen, nameOf(positionOf(*buffer)),
                          buffer->state == Buffer::State::Plain ? "TBuf" : "queue")};
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

const Operation kTPipe{"TPipe"};
const Operation kInitBuffer{"InitBuffer"};
const Operation kAlloc{"Alloc"};

}  // namespace

void openPipe(void* pipe, Site at) {
  const Call call(kTPipe, at);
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
  call.core().resetModes();
}

void resetPipe(Site at) {
  Core& core = Core::current();
  core.state<BufferTable>().releaseAll(core, at);
}

void closePipe(bool drainPipes, Site at) {
  resetPipe(at);
  Core& core = Core::current();
  core.state<BufferTable>().pipe = nullptr;
  if (drainPipes) core.emit(PipeDrained{Pipe::All}, at);
}

void forgetPipe(void* pipe, Site at) {
  if (currentPipe() == pipe) closePipe(true, at);
  // For a direct call, this is the best sign that the kernel has ended.
  if (!insideKernel() && currentPipe() == nullptr) Core::endImplicit();
}

void* currentPipe() { return Core::current().state<BufferTable>().pipe; }

void reserveBuffer(Position position, uint64_t bytes, LocalAddress& buffer, Site at) {
  const Call call(kInitBuffer, at);
  buffer = call.core().state<BufferTable>().reserve(call, position, bytes).address;
}

LocalAddress reserveStatic(Position usual, Position position, uint32_t& next, uint64_t bytes,
                           Site at) {
  const Call call(kAlloc, at);
  const Chip& chip = call.core().chip();
  const Space space = spaceOf(chip.family, usual);
  if (space == Space::Global || space != spaceOf(chip.family, position)) {
    call.fault(Kind::BadParameter, "cannot place a tensor at {} in {}", nameOf(position),
               nameOf(space));
  }
  if (bytes > chip.capacity(space) - next) {
    call.fault(Kind::BufferOverflow,
               "asks for {} bytes of {}, but only {} of its {} are left on {}", bytes,
               nameOf(space), chip.capacity(space) - next, chip.capacity(space), chip.name);
  }
  LocalAddress address(position, next, static_cast<uint32_t>(bytes));
  next += alignUp(bytes, kBlockBytes);
  address.bufferEnd = next;
  return address;
}

}  // namespace foothill::isa
