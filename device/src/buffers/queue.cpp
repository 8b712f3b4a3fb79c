// A queue's steps are flags: EnQue and FreeTensor set one, DeQue and AllocTensor wait for it.
#include "buffers/buffer_table.h"
#include "sync/event_ids.h"

namespace foothill::device {

void awaitFlag(Core& core, Buffer& buffer, Site at) {
  if (!buffer.flag) return;
  const auto [event, id] = *buffer.flag;
  buffer.flag.reset();
  core.state<EventIds>().release(event, id);
  core.emit(FlagWaited{event, static_cast<uint8_t>(kFirstInternalFlag + id)}, at);
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

const Operation kInitQueue{"InitBuffer"};
const Operation kAllocTensor{"AllocTensor"};
const Operation kFreeTensor{"FreeTensor"};
const Operation kEnQue{"EnQue"};
const Operation kDeQue{"DeQue"};
const Operation kFreeAllEvent{"FreeAllEvent"};
const Operation kQueueQuery{"TQue"};

struct RouteRow {
  Space from;
  Space to;
  bool storedAtSource;
  Event forward;
};

constexpr RouteRow kRoutes[] = {
    {Space::Global, Space::Ub, false, {Pipe::Mte2, Pipe::V}},
    {Space::Ub, Space::Global, true, {Pipe::V, Pipe::Mte3}},
    {Space::Ub, Space::Ub, true, {Pipe::Mte2, Pipe::Mte3}},
    {Space::Global, Space::L1, false, {Pipe::Mte2, Pipe::Mte1}},
    {Space::Ub, Space::L1, false, {Pipe::Mte3, Pipe::Mte1}},
    {Space::L1, Space::L0A, false, {Pipe::Mte1, Pipe::M}},
    {Space::L1, Space::L0B, false, {Pipe::Mte1, Pipe::M}},
    {Space::L1, Space::BiasTable, false, {Pipe::Mte1, Pipe::M}},
    {Space::L1, Space::FixpipeBuffer, false, {Pipe::Mte1, Pipe::Fix}},
    {Space::Ub, Space::L0C, false, {Pipe::V, Pipe::M}},
    {Space::L0C, Space::Ub, true, {Pipe::M, Pipe::Fix}},
    {Space::L0C, Space::Global, true, {Pipe::M, Pipe::Fix}},
    {Space::L0C, Space::L1, false, {Pipe::Fix, Pipe::Mte1}},
};

RouteRow findRoute(const Call& call, Route route) {
  const Chip& chip = call.core().chip();
  const Space from = spaceOf(chip.family, route.from);
  const Space to = spaceOf(chip.family, route.to);
  for (RouteRow row : kRoutes) {
    if (row.from != from || row.to != to) continue;
    // Without a fixpipe, the vector unit empties L0C.
    if (row.forward.to == Pipe::Fix && chip.capacity(Space::FixpipeBuffer) == 0) {
      row.forward.to = Pipe::V;
    }
    return row;
  }
  call.fault(Kind::UnsupportedOnSoc, "needs a path from {} to {}, which {} does not have",
             nameOf(route.from), nameOf(route.to), chip.name);
}

[[noreturn, gnu::cold]] void misuse(const Call& call, const char* what, const char* cure) {
  Finding finding = call.finding(Kind::QueueMisuse, "{}", what);
  finding.notes.push_back({{}, cure});
  call.core().fault(std::move(finding));
}

/// One step on one queue.
class QueueCall : public Call {
 public:
  QueueCall(const Operation& operation, Handle handle, Site at)
      : Call(operation, at),
        table_(core().state<BufferTable>()),
        handle_(handle),
        queue_(table_.queues.find(handle)) {
    if (queue_ == nullptr) {
      misuse(*this, "is called on a queue that has no buffers",
             "call InitBuffer on it first, and again after a Reset or Destroy of its TPipe");
    }
  }

  Queue& queue() const { return *queue_; }
  Buffer& buffer(Handle handle) const { return *table_.buffers.find(handle); }

  /// A flag is kept with its buffer, so any queue can carry any buffer from EnQue to DeQue.
  Buffer& bufferOf(const LocalAddress& tensor) const {
    Buffer* found = table_.buffers.find(tensor.bufferHandle);
    if (found == nullptr) failForeign(tensor);
    return *found;
  }

  /// The buffer's own queue will wait for the free event, so it must be of the kind raised here.
  Buffer& bufferToFree(const LocalAddress& tensor) const {
    Buffer& found = bufferOf(tensor);
    if (found.queue == handle_) return found;
    const Queue* owner = table_.queues.find(found.queue);
    if (owner == nullptr || indexOf(owner->forward) != indexOf(queue_->forward))
      failForeign(tensor);
    return found;
  }

  void change(Buffer& buffer, Buffer::State state) const {
    buffer.state = state;
    buffer.lastChange = site();
  }

  void raiseFlag(Buffer& buffer, Event event) const {
    const uint8_t id = core().state<EventIds>().takeForPipe(*this, event);
    buffer.flag = {event, id};
    core().emit(FlagSet{event, static_cast<uint8_t>(kFirstInternalFlag + id)}, site());
  }

  [[noreturn, gnu::cold]] void failState(const Buffer& buffer, Kind kind) const {
    const char* done = buffer.state == Buffer::State::Free ? "freed" : "queued";
    Finding problem = finding(kind, "got a tensor that is already {}", done);
    problem.notes.push_back({buffer.lastChange, fmt::format("it was {} here", done)});
    core().fault(std::move(problem));
  }

  [[noreturn, gnu::cold]] void failAllTaken() const {
    Finding problem = finding(Kind::QueueMisuse, "finds all {} of the queue's buffers taken",
                              queue_->buffers.size());
    for (const Handle handle : queue_->buffers) {
      problem.notes.push_back({buffer(handle).allocatedAt, "one was allocated here"});
    }
    problem.notes.push_back(
        {{}, "a device would spin for ever; call FreeTensor first, or reserve more buffers"});
    core().fault(std::move(problem));
  }

 private:
  [[noreturn, gnu::cold]] void failForeign(const LocalAddress& tensor) const {
    Finding problem = finding(Kind::QueueMisuse, "got a tensor that is not from this queue");
    if (auto note = describeBuffer(core(), tensor.bufferHandle, "tensor")) {
      problem.notes.push_back(std::move(*note));
    }
    core().fault(std::move(problem));
  }

  BufferTable& table_;
  Handle handle_;
  Queue* queue_;
};

}  // namespace

Handle createQueue(const QueueSpec& spec, Site at) {
  const Call call(kInitQueue, at);
  RouteRow route = findRoute(call, spec.route);
  const bool isOlderChip = call.arch() == Arch::Dav1001 || call.arch() == Arch::Dav2002;
  if (spec.convertsNd && route.to == Space::L1 && isOlderChip) route.forward.from = Pipe::Mte3;
  const Position position = route.storedAtSource ? spec.route.from : spec.route.to;
  return call.core().state<BufferTable>().queues.add({route.forward, position, spec.depth});
}

void addQueueBuffers(Handle handle, uint32_t count, const Placement& place, Site at) {
  const QueueCall call(kInitQueue, handle, at);
  call.requireRange("num", count, 1, UINT8_MAX);
  for (uint32_t index = 0; index < count; ++index) {
    Buffer& buffer = call.core().state<BufferTable>().reserve(call, call.queue().position, place);
    buffer.state = Buffer::State::Free;
    buffer.queue = handle;
    call.queue().buffers.push_back(buffer.address.bufferHandle);
  }
}

void allocateTensor(Handle handle, LocalAddress& tensor, Site at) {
  const QueueCall call(kAllocTensor, handle, at);
  Queue& queue = call.queue();
  for (size_t tries = queue.buffers.size(); tries != 0; --tries) {
    Buffer& buffer = call.buffer(queue.buffers[queue.nextBuffer]);
    if (++queue.nextBuffer == queue.buffers.size()) queue.nextBuffer = 0;
    if (buffer.state != Buffer::State::Free) continue;
    awaitFlag(call.core(), buffer, at);
    call.change(buffer, Buffer::State::Held);
    buffer.allocatedAt = at;
    tensor = buffer.address;
    return;
  }
  call.failAllTaken();
}

void freeTensor(Handle handle, const LocalAddress& tensor, Site at) {
  const QueueCall call(kFreeTensor, handle, at);
  Buffer& buffer = call.bufferToFree(tensor);
  if (buffer.state == Buffer::State::Free) call.failState(buffer, Kind::DoubleFree);
  if (buffer.state == Buffer::State::Queued) call.failState(buffer, Kind::QueueMisuse);
  call.change(buffer, Buffer::State::Free);
  call.raiseFlag(buffer, {call.queue().forward.to, call.queue().forward.from});
}

void enqueueTensor(Handle handle, const LocalAddress& tensor, const Route* route, Site at) {
  const QueueCall call(kEnQue, handle, at);
  Queue& queue = call.queue();
  Buffer& buffer = call.bufferOf(tensor);
  if (buffer.state == Buffer::State::Free) call.failState(buffer, Kind::UseAfterFree);
  if (buffer.state == Buffer::State::Queued) call.failState(buffer, Kind::QueueMisuse);
  if (queue.depth != 0 && queue.queued.size() == queue.depth) {
    misuse(call, "puts more tensors in the queue than its depth allows",
           "a device would overwrite an entry; call DeQue first, or raise the queue's depth");
  }
  queue.queued.push_back(tensor.bufferHandle);
  call.change(buffer, Buffer::State::Queued);
  call.raiseFlag(buffer, route == nullptr ? queue.forward : findRoute(call, *route).forward);
}

void dequeueTensor(Handle handle, LocalAddress& tensor, Site at) {
  const QueueCall call(kDeQue, handle, at);
  std::vector<Handle>& queued = call.queue().queued;
  // The in-place form names its tensor.
  const bool inPlace = call.queue().depth == 0;
  const auto entry = inPlace ? std::ranges::find(queued, tensor.bufferHandle) : queued.begin();
  if (entry == queued.end()) {
    misuse(call, "finds no tensor in the queue", "each DeQue needs an earlier EnQue");
  }
  Buffer& buffer = call.buffer(*entry);
  queued.erase(entry);
  awaitFlag(call.core(), buffer, at);
  call.change(buffer, buffer.queue == 0 ? Buffer::State::Plain : Buffer::State::Held);
  if (!inPlace) tensor = buffer.address;
}

void freeQueueEvents(Handle handle, Site at) {
  const QueueCall call(kFreeAllEvent, handle, at);
  for (const Handle each : call.queue().buffers) {
    Buffer& buffer = call.buffer(each);
    if (buffer.state == Buffer::State::Free) awaitFlag(call.core(), buffer, at);
  }
}

QueueStatus queueStatus(Handle handle, Site at) {
  const QueueCall call(kQueueQuery, handle, at);
  const auto idle = std::ranges::count_if(call.queue().buffers, [&](Handle each) {
    return call.buffer(each).state == Buffer::State::Free;
  });
  return {static_cast<uint32_t>(call.queue().queued.size()), static_cast<uint32_t>(idle)};
}

}  // namespace foothill::isa
