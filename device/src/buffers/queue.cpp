// A queue's steps are flags: EnQue and FreeTensor set one, DeQue and AllocTensor wait for it.
#include "buffers/buffer_table.h"

namespace foothill::isa {
namespace {

using namespace device;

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

// A loop makes a dozen steps for each tile. So they make a `Call` only when they have something to
// report, and end with the call to the observers, which then needs no stack frame.

[[noreturn, gnu::cold]] void misuse(const Operation& step, Site at, const char* what,
                                    const char* cure) {
  const Call call(step, at);
  Finding finding = call.finding(Kind::QueueMisuse, "{}", what);
  finding.notes.push_back({{}, cure});
  call.core().fault(std::move(finding));
}

[[noreturn, gnu::cold]] void failForeign(const Operation& step, Site at, Handle buffer) {
  const Call call(step, at);
  Finding problem = call.finding(Kind::QueueMisuse, "got a tensor that is not from this queue");
  if (auto note = describeBuffer(call.core(), buffer, "tensor")) {
    problem.notes.push_back(std::move(*note));
  }
  call.core().fault(std::move(problem));
}

/// A free buffer is taken back, and the step goes on. A queued one would break its queue's list.
[[gnu::cold, gnu::noinline]] void reportState(const Operation& step, Site at, Buffer& buffer,
                                              Kind ifFree) {
  const Call call(step, at);
  const bool isFree = buffer.state == Buffer::State::Free;
  const char* done = isFree ? "freed" : "queued";
  Finding problem =
      call.finding(isFree ? ifFree : Kind::QueueMisuse, "got a tensor that is already {}", done);
  problem.notes.push_back({buffer.lastChange, fmt::format("it was {} here", done)});
  if (!isFree) call.core().fault(std::move(problem));
  call.core().report(std::move(problem));
  awaitFlag(call.core(), call.core().state<EventIds>(), buffer, at);
}

[[gnu::cold, gnu::noinline]] void reportTooDeep(Site at) {
  const Call call(calls::kEnQue, at);
  Finding problem =
      call.finding(Kind::QueueMisuse, "puts more tensors in the queue than its depth allows");
  problem.notes.push_back(
      {{}, "a device would overwrite an entry; call DeQue first, or raise the queue's depth"});
  call.core().report(std::move(problem));
}

[[noreturn, gnu::cold]] void failAllTaken(const Queue& queue, Site at) {
  const Call call(calls::kAllocTensor, at);
  Finding problem = call.finding(Kind::QueueMisuse, "finds all {} of the queue's buffers taken",
                                 queue.buffers.size());
  for (const Buffer* buffer : queue.buffers) {
    problem.notes.push_back({buffer->allocatedAt, "one was allocated here"});
  }
  problem.notes.push_back(
      {{}, "a device would spin for ever; call FreeTensor first, or reserve more buffers"});
  call.core().fault(std::move(problem));
}

[[gnu::cold, gnu::noinline]] void raiseAndReport(const Operation& step, Site at, Buffer& buffer,
                                                 uint32_t event) {
  const Call call(step, at);
  buffer.flag = call.core().state<EventIds>().takeForPipe(call, Flag{event}.event());
  call.core().emitSet(buffer.flag, at);
}

/// One step on one queue.
class Step {
 public:
  Step(const Operation& operation, Handle handle, Site at)
      : operation_(operation),
        file_(at.file),
        line_(at.line),
        core_(Core::currentOrNull()),
        table_(core_ == nullptr ? nullptr : core_->stateOrNull<BufferTable>()),
        handle_(handle),
        queue_(table_ == nullptr ? nullptr : table_->queues.find(handle)) {
    if (queue_ == nullptr) {
      misuse(operation, at, "is called on a queue that has no buffers",
             "call InitBuffer on it first, and again after a Reset or Destroy of its TPipe");
    }
  }

  Queue& queue() const { return *queue_; }

  /// A flag is kept with its buffer, so any queue can carry any buffer from EnQue to DeQue.
  Buffer& bufferOf(const LocalAddress& tensor) const {
    Buffer* found = table_->buffers.find(tensor.bufferHandle);
    if (found == nullptr) failForeign(operation_, at(), tensor.bufferHandle);
    return *found;
  }

  /// The buffer's own queue will wait for the free event, so it must be of the kind raised here.
  void requireSameRoute(const Buffer& buffer) const {
    if (buffer.queue == handle_) [[likely]] {
      return;
    }
    const Queue* owner = table_->queues.find(buffer.queue);
    if (owner == nullptr || owner->forward != queue_->forward) {
      failForeign(operation_, at(), buffer.address.bufferHandle);
    }
  }

  static bool isHeld(const Buffer& buffer) {
    return buffer.state != Buffer::State::Free && buffer.state != Buffer::State::Queued;
  }

  void handOver(Buffer& buffer, Buffer::State state, uint32_t event) const {
    buffer.state = state;
    buffer.lastChange = at();
    const Flag flag = queue_->ids.takeQuietly(event, queue_->idCount);
    if (flag == kNoFlag) return raiseAndReport(operation_, at(), buffer, event);
    buffer.flag = flag;
    core_->emitSet(flag, at());
  }

  /// A buffer's `lastChange` is told only while it is free or queued, so this leaves it.
  void takeOver(Buffer& buffer, Buffer::State state) const {
    buffer.state = state;
    awaitFlag(*core_, queue_->ids, buffer, at());
  }

 private:
  Site at() const { return Site(file_, line_); }

  const Operation& operation_;
  // Not a `Site`, which GCC would copy through the stack.
  const char* file_;
  uint64_t line_;
  Core* core_;
  BufferTable* table_;
  Handle handle_;
  Queue* queue_;
};

[[gnu::cold, gnu::noinline]] void enqueueAndReport(Handle handle, const LocalAddress& tensor,
                                                   Site at, auto eventOf);

/// `eventOf(queue)` gives the index of the event to raise. Only the rare second try `reports`.
template <bool reports = false>
void enqueue(Handle handle, const LocalAddress& tensor, Site at, auto eventOf) {
  const Step step(calls::kEnQue, handle, at);
  Queue& queue = step.queue();
  Buffer& buffer = step.bufferOf(tensor);
  Buffer** end = &queue.firstQueued;
  bool isFull = false;
  for (uint32_t queued = 1; *end != nullptr; ++queued, end = &(*end)->nextQueued) {
    isFull = isFull || queued == queue.depth;
  }
  if (isFull || !Step::isHeld(buffer)) [[unlikely]] {
    if constexpr (reports) {
      if (!Step::isHeld(buffer)) reportState(calls::kEnQue, at, buffer, Kind::UseAfterFree);
      if (isFull) reportTooDeep(at);
    } else {
      return enqueueAndReport(handle, tensor, at, eventOf);
    }
  }
  *end = &buffer;
  buffer.nextQueued = nullptr;
  step.handOver(buffer, Buffer::State::Queued, eventOf(queue));
}

void enqueueAndReport(Handle handle, const LocalAddress& tensor, Site at, auto eventOf) {
  enqueue<true>(handle, tensor, at, eventOf);
}

[[gnu::cold, gnu::noinline]] void freeAndReport(Handle handle, Buffer& buffer, Site at) {
  reportState(calls::kFreeTensor, at, buffer, Kind::DoubleFree);
  const Step step(calls::kFreeTensor, handle, at);
  step.handOver(buffer, Buffer::State::Free, step.queue().backward);
}

}  // namespace

Handle createQueue(const QueueSpec& spec, Site at) {
  const Call call(calls::kInitBuffer, at);
  RouteRow route = findRoute(call, spec.route);
  if (spec.convertsNd && route.to == Space::L1 && call.family().convertsToNzInUb) {
    route.forward.from = Pipe::Mte3;
  }
  const Position position = route.storedAtSource ? spec.route.from : spec.route.to;
  Core& core = call.core();
  const Event backward{route.forward.to, route.forward.from};
  return core.state<BufferTable>().queues.add({indexOf(route.forward), indexOf(backward), position,
                                               spec.depth, core.chip().family.eventIds,
                                               core.state<EventIds>()});
}

void addQueueBuffers(Handle handle, uint32_t count, const Placement& place, Site at) {
  const Call call(calls::kInitBuffer, at);
  const Position position = Step(calls::kInitBuffer, handle, at).queue().position;
  call.requireRange("num", count, 1, UINT8_MAX);
  for (uint32_t index = 0; index < count; ++index) {
    Buffer& buffer = call.core().state<BufferTable>().reserve(call, position, place);
    buffer.state = Buffer::State::Free;
    buffer.queue = handle;
    // To reserve from a pool can retire queues.
    Queue& queue = Step(calls::kInitBuffer, handle, at).queue();
    if (queue.buffers.empty()) {
      queue.nextInTurn = &buffer;
    } else {
      queue.buffers.back()->nextInTurn = &buffer;
    }
    queue.buffers.push_back(&buffer);
    buffer.nextInTurn = queue.buffers.front();
  }
}

void allocateTensor(Handle handle, LocalAddress& tensor, Site at) {
  const Step step(calls::kAllocTensor, handle, at);
  Queue& queue = step.queue();
  Buffer* buffer = queue.nextInTurn;
  if (buffer == nullptr) failAllTaken(queue, at);
  while (buffer->state != Buffer::State::Free) [[unlikely]] {
    buffer = buffer->nextInTurn;
    if (buffer == queue.nextInTurn) failAllTaken(queue, at);
  }
  queue.nextInTurn = buffer->nextInTurn;
  buffer->allocatedAt = Site(at.file, at.line);
  tensor = buffer->address;
  step.takeOver(*buffer, Buffer::State::Held);
}

void freeTensor(Handle handle, const LocalAddress& tensor, Site at) {
  const Step step(calls::kFreeTensor, handle, at);
  Buffer& buffer = step.bufferOf(tensor);
  step.requireSameRoute(buffer);
  if (!Step::isHeld(buffer)) return freeAndReport(handle, buffer, at);
  step.handOver(buffer, Buffer::State::Free, step.queue().backward);
}

void enqueueTensor(Handle handle, const LocalAddress& tensor, Site at) {
  enqueue(handle, tensor, at, [](const Queue& queue) { return queue.forward; });
}

void enqueueTensor(Handle handle, const LocalAddress& tensor, Route route, Site at) {
  enqueue(handle, tensor, at, [&](const Queue& /*queue*/) {
    return indexOf(findRoute({calls::kEnQue, at}, route).forward);
  });
}

void dequeueTensor(Handle handle, LocalAddress& tensor, Site at) {
  const Step step(calls::kDeQue, handle, at);
  Buffer** link = &step.queue().firstQueued;
  // The in-place form names its tensor.
  const bool inPlace = step.queue().depth == 0;
  if (inPlace) [[unlikely]] {
    while (*link != nullptr && (*link)->address.bufferHandle != tensor.bufferHandle) {
      link = &(*link)->nextQueued;
    }
  }
  if (*link == nullptr) {
    misuse(calls::kDeQue, at, "finds no tensor in the queue", "each DeQue needs an earlier EnQue");
  }
  Buffer& buffer = **link;
  *link = buffer.nextQueued;
  if (!inPlace) tensor = buffer.address;
  step.takeOver(buffer, buffer.queue == 0 ? Buffer::State::Plain : Buffer::State::Held);
}

void freeQueueEvents(Handle handle, Site at) {
  const Step step(calls::kFreeAllEvent, handle, at);
  for (Buffer* buffer : step.queue().buffers) {
    if (buffer->state == Buffer::State::Free) step.takeOver(*buffer, Buffer::State::Free);
  }
}

void reportWrongForm(bool dequeues, int32_t depth, Site at) {
  Call(dequeues ? calls::kDeQue : calls::kAllocTensor, at)
      .warnWithCure(
          Kind::QueueMisuse,
          "the form that takes a tensor is for depth 0, and the one that returns a tensor for the "
          "others; the device's compiler may refuse this",
          "{} a tensor, but its queue has depth {}", depth == 0 ? "returns" : "takes", depth);
}

QueueStatus queueStatus(Handle handle, Site at) {
  const Step step(calls::kTQue, handle, at);
  const Queue& queue = step.queue();
  uint32_t queued = 0;
  for (const Buffer* each = queue.firstQueued; each != nullptr; each = each->nextQueued) ++queued;
  const auto idle = std::ranges::count(queue.buffers, Buffer::State::Free, &Buffer::state);
  return {queued, static_cast<uint32_t>(idle)};
}

}  // namespace foothill::isa
