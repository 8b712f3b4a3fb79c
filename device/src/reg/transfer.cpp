#include "reg/transfer.h"

#include "memory/local_access.h"
#include "memory/raw_pointers.h"
#include "memory/static_arrays.h"
#include "reg/scalar_access.h"

namespace foothill::device::reg {
namespace {

constexpr char kFaultRule = 0;
constexpr char kOrderRule = 0;

std::string barrierBetween(const Stream& earlier, const Stream& later) {
  // By the bit of each kind.
  constexpr const char* kNames[] = {"VEC_STORE", "SCALAR_STORE", "VEC_LOAD", "SCALAR_LOAD"};
  return fmt::format("between the two, add LocalMemBar<MemType::{}, MemType::{}>()",
                     kNames[std::countr_zero(earlier.kind)], kNames[std::countr_zero(later.kind)]);
}

std::string blockAt(uint64_t offset) {
  const uint64_t start = alignDown(offset, kBlockBytes);
  return describeBytes(Space::Ub, start, start + kBlockBytes);
}

Finding describeFault(const Call& call, const Stream& load, const Function& function) {
  const Stream::Fault& fault = load.fault;
  if (fault.store) {
    const Stream& store = function.streams[*fault.store];
    Finding finding = call.finding(Kind::PipeHazard,
                                   "may read '{}' before an earlier store of this "
                                   "vector function has written it",
                                   load.role());
    finding.notes = {
        {store.site,
         fmt::format("'{}' writes in the same {}", store.operation->name, blockAt(fault.offset))},
        {{}, "a vector function's loads and stores overlap, so a device can read the old contents"},
        {{}, barrierBetween(store, load)}};
    return finding;
  }
  Finding finding = call.finding(
      Kind::LocalOutOfBounds, "reads '{}' at UB bytes [{:#x}, {:#x}), {} bytes {} of its buffer",
      load.role(), fault.offset, fault.offset + fault.bytes, std::abs(fault.excess),
      fault.excess < 0 ? "before the start" : "past the end");
  if (auto note = describeBuffer(call.core(), fault.buffer, load.role())) {
    finding.notes.push_back(std::move(*note));
  }
  return finding;
}

}  // namespace

int64_t offsetOfInteger(const Call& call, const void* address) {
  const auto number = reinterpret_cast<uintptr_t>(address);
  if (number > call.family().ubBytes) {
    call.fault(Kind::LocalOutOfBounds, "got {}, which is no address in this core's UB", address);
  }
  return static_cast<int64_t>(number);
}

void reportFaultyLanes(const Step& step) {
  if (step.history.fault == 0) return;
  const Stream& load = step.function.streams[step.history.fault - 1];
  const Call call(*load.operation, load.site);
  call.reportMade(&kFaultRule, [&] {
    Finding finding = describeFault(call, load, step.function);
    if (!load.isScalar()) {
      finding.notes.push_back(
          {step.site(), fmt::format("'{}' keeps lanes that depend on those bytes; "
                                    "a mask that drops them is enough",
                                    step.operation().name)});
    }
    return finding;
  });
}

void Transfer::refuseAlignment(int64_t offset, uint32_t alignment) const {
  failAlignment(step_,
                {Space::Ub,
                 AccessKind::Read,
                 0,
                 stream_.tensor.bufferHandle,
                 static_cast<uint64_t>(offset),
                 nullptr,
                 {},
                 stream_.role()},
                alignment);
}

void Transfer::findBuffer(int64_t offset, uint32_t bytes) {
  Core& core = step_.core();
  auto* pointers = core.stateOrNull<RawPointers>();
  LocalAddress tensor;
  if (pointers != nullptr)
    tensor = pointers->tensorAt(core, stream_.site, Space::Ub, offset, offset, bytes);
  const Buffer* buffer = device::findBuffer(core, tensor);
  const int64_t begin = beginOfBuffer(buffer, tensor);
  // A loop that runs on into the next buffer still means its own. A helper may have been called
  // again.
  if (offset == stream_.next && begin > stream_.offset && function_.mayContain(stream_.site))
    return;

  tensor.logicPos = static_cast<uint8_t>(isa::Position::VECCALC);
  stream_.tensor = tensor;
  stream_.begin = begin;
  stream_.end = std::min(tensor.bufferEnd, step_.family().ubBytes);
  if (buffer != nullptr && buffer->state == Buffer::State::Free) {
    const AccessKind kind = stream_.isStore() ? AccessKind::Write : AccessKind::Read;
    reportFreed(step_,
                {Space::Ub, kind, 0, tensor.bufferHandle, static_cast<uint64_t>(offset), nullptr,
                 Footprint::contiguous(bytes), stream_.role()},
                *buffer);
  }
}

void Transfer::noteFault(const Stream::Fault& fault) {
  // Lanes that were stored to lie in the buffer, so they are the likelier ones to be used.
  if (fault.store || !stream_.fault.store) stream_.fault = fault;
  step_.history.fault = index_ + 1;
}

uint32_t Transfer::read(int64_t offset, uint32_t bytes, Lanes& target, uint32_t at) {
  const int64_t end = offset + bytes;
  if (offset >= stream_.begin && end <= stream_.end) [[likely]] {
    std::memcpy(target.bytes + at, ub_ + offset, bytes);
    if (function_.isChecked && !isSound(offset, bytes)) markDoubts(offset, bytes, target, at);
    return bytes;
  }
  const auto clamped = [&](int64_t least, int64_t most) {
    const int64_t first = std::clamp(least, offset, end);
    return Run{static_cast<uint64_t>(first - offset),
               static_cast<uint64_t>(std::clamp(most, first, end) - first)};
  };
  const Run inUb = clamped(0, step_.family().ubBytes);
  std::memset(target.bytes + at, 0, bytes);
  if (inUb.bytes != 0)
    std::memcpy(target.bytes + at + inUb.offset, ub_ + offset + inUb.offset, inUb.bytes);
  const Run inside = clamped(stream_.begin, stream_.end);
  if (function_.isChecked) {
    uint8_t* doubts = target.doubtsToAddTo() + at;
    std::memset(doubts, kFaulty, bytes);
    std::memset(doubts + inside.offset, 0, inside.bytes);
    noteFault({offset, bytes, offset < stream_.begin ? offset - stream_.begin : end - stream_.end,
               stream_.tensor.bufferHandle});
    if (inside.bytes != 0)
      markDoubts(offset + inside.offset, inside.bytes, target, at + inside.offset);
  }
  return inside.offset == 0 ? inside.bytes : 0;
}

void Transfer::readAndUse(int64_t offset, uint32_t bytes, Lanes& target, uint32_t at) {
  stream_.add(offset, read(offset, bytes, target, at));
}

bool Transfer::isOrderedAfter(const UbShadow::Block& block) const {
  const Stream& store = function_.streams[block.stream];
  return store.holder == stream_.holder ||
         block.phase < function_.firstUnorderedPhase(store.kind, stream_.kind);
}

void Transfer::markDoubts(uint32_t offset, uint32_t bytes, Lanes& target, uint32_t at) {
  function_.shadow.forEach(offset, bytes, [&](const auto& block, uint32_t wanted, uint32_t start) {
    const bool isOrdered = (block.stored & wanted) == 0 || isOrderedAfter(block);
    const uint32_t unordered = isOrdered ? 0 : block.stored & wanted;
    const uint32_t undefined = block.undefined & wanted;
    if ((undefined | unordered) == 0) [[likely]]
      return;
    if (unordered != 0) noteFault({start, kBlockBytes, 0, 0, block.stream});
    uint8_t* doubts = target.doubtsToAddTo();
    for (uint32_t left = undefined | unordered; left != 0; left &= left - 1) {
      const int byte = std::countr_zero(left);
      doubts[at + start + byte - offset] = ((unordered >> byte) & 1) != 0 ? kFaulty : kUndefined;
    }
  });
}

bool Transfer::dependsOnLoadHere() const {
  for (size_t index = 0; index < function_.streams.size(); ++index) {
    const Stream& other = function_.streams[index];
    const bool isSource = ((step_.history.streams >> (index % 32)) & 1) != 0 && !other.isStore();
    if (isSource && other.offset < stream_.next && stream_.offset < other.next) return true;
  }
  return false;
}

void Transfer::warnOfOrder(const Stream& earlier, uint32_t offset) const {
  step_.reportMade(&kOrderRule, [&] {
    const char* verb = earlier.isStore() ? "write" : "read";
    Finding finding = step_.finding(
        Kind::FragileSync, "may write '{}' before an earlier {} of this vector function is done",
        stream_.role(), earlier.isStore() ? "store" : "load");
    finding.notes = {{earlier.site, fmt::format("'{}' {}s in the same {}", earlier.operation->name,
                                                verb, blockAt(offset))},
                     {{}, "the two use different registers, so the documents promise no order"},
                     {{}, barrierBetween(earlier, stream_)}};
    return finding;
  });
}

/// Only a load from the very same address is judged, since the end of another may be spare lanes.
void Transfer::checkEarlierLoads() {
  for (const Stream& load : function_.streams) {
    if (load.offset != stream_.offset || load.kind != kVectorLoads) continue;
    const size_t index = &load - function_.streams.data();
    if (load.phase == function_.phase && load.holder != stream_.holder &&
        ((step_.history.streams >> (index % 32)) & 1) == 0 && !dependsOnLoadHere()) {
      warnOfOrder(load, stream_.offset);
    }
  }
}

void Transfer::checkOverwrite(uint32_t offset, uint32_t bytes) {
  if ((offset | bytes) % kBlockBytes == 0) [[likely]] {
    const std::span blocks = function_.shadow.blocksOf(offset, bytes);
    const uint32_t unordered = function_.firstUnorderedPhase(stream_.kind);
    const auto isClear = [&](const UbShadow::Block& block) {
      return block.stored == 0 || block.phase < unordered || block.stream == index_;
    };
    if (std::ranges::all_of(blocks, isClear)) {
      return static_cast<void>(
          std::ranges::fill(blocks, UbShadow::Block{0, UINT32_MAX, function_.phase, index_}));
    }
  }
  function_.shadow.forEach(offset, bytes, [&](auto& block, uint32_t written, uint32_t start) {
    if ((block.stored & written) != 0 && block.stream != index_ && !isOrderedAfter(block) &&
        !dependsOnLoadHere()) {
      warnOfOrder(function_.streams[block.stream], start);
    }
    const uint32_t kept = block.phase == function_.phase ? block.stored : 0;
    block = {block.undefined & ~written, kept | written, function_.phase, index_};
  });
}

/// A kernel that places its tensors itself owns the gaps between them. With a TPipe it does not.
bool Transfer::isUnused(int64_t offset, uint32_t bytes) {
  Core& core = step_.core();
  if (!function_.isChecked || !stream_.tensor.isOutsidePipe() ||
      offset + bytes > step_.family().ubBytes ||
      core.state<RawPointers>().overlapsBuffer(Space::Ub, offset, bytes)) {
    return false;
  }
  bool holdsNothing = true;
  function_.shadow.forEach(offset, bytes, [&](const auto& block, uint32_t wanted, uint32_t) {
    holdsNothing &= (block.undefined & wanted) == wanted;
  });
  return holdsNothing;
}

void Transfer::write(int64_t offset, uint32_t bytes, View source) {
  if (bytes == 0) return;
  if (offset < stream_.begin || offset + bytes > stream_.end) [[unlikely]] {
    const auto inside = static_cast<uint32_t>(std::max<int64_t>(stream_.end - offset, 0));
    Core& core = step_.core();
    const bool followsLastArray = core.state<StaticArrays>().precedesFreeUb(
        core, stream_.begin, offset + bytes - stream_.end);
    // Beyond the last array lies another here, so only a store that starts inside can be its own.
    const bool isDropped = followsLastArray && inside != 0;
    if (offset >= stream_.begin && !stream_.isScalar() &&
        (isDropped || isUnused(offset + inside, bytes - inside))) {
      step_.warnWithCure(Kind::LocalOutOfBounds,
                         "nothing is kept there now, so no harm is known; mask those lanes",
                         "writes {} bytes past the end of its tensor, into unused UB",
                         offset + bytes - stream_.end);
      if (inside != 0) copyOut(offset, inside, source);
      if (isDropped) return;
      return copyOut(offset + inside, bytes - inside,
                     {source.bytes + inside, kAllUndefined.data()});
    }
    // This reports it, and stops the kernel if the bytes are outside UB too.
    LocalAddress tensor = stream_.tensor;
    tensor.bufferAddr = 0;
    tensor.advance(offset);
    step_.local(tensor, {stream_.role(), AccessKind::Write, 0, 1}, Footprint::contiguous(bytes));
  }
  copyOut(offset, bytes, source);
}

void Transfer::copyOut(uint32_t offset, uint32_t bytes, View source) {
  if (source.bytes != nullptr) std::memcpy(ub_ + offset, source.bytes, bytes);
  stream_.add(offset, bytes);
  if (!function_.isChecked) return;
  checkOverwrite(offset, bytes);
  function_.shadow.noteStore(offset, bytes, function_.phase, source.doubts != nullptr);
  if (source.doubts == nullptr) return;
  const uint8_t doubts = source.doubtOf(0, bytes);
  if ((doubts & kFaulty) != 0) reportFaultyLanes(step_);
  if ((doubts & kUndefined) == 0) return;
  stream_.storedUndefined = true;
  function_.shadow.forEach(offset, bytes, [&](auto& block, uint32_t written, uint32_t start) {
    for (; written != 0; written &= written - 1) {
      const int byte = std::countr_zero(written);
      if (source.doubts[start + byte - offset] == kUndefined) block.undefined |= 1U << byte;
    }
  });
}

bool takeScalarAccess(Core& core, const void* address, uint64_t bytes, bool isStore, Site at) {
  const auto* function = core.stateOrNull<Function>();
  if (function == nullptr || !function->isOpen() || bytes > kBytes) return false;
  Step step(calls::kRawAccess, at);
  ++step.function.counters[static_cast<size_t>(isStore ? Opcode::Store : Opcode::Load)].calls;
  Transfer transfer(step, isStore ? kScalarStores : kScalarLoads, nullptr, address, bytes, 1);
  if (isStore) {
    transfer.write(transfer.offset(), bytes, {nullptr});
    return true;
  }
  Lanes value;
  transfer.readAndUse(transfer.offset(), bytes, value, 0);
  const uint8_t doubts = View(value).doubtOf(0, bytes);
  if ((doubts & kFaulty) != 0) reportFaultyLanes(step);
  if ((doubts & kUndefined) != 0) {
    step.warn(Kind::UninitializedRead, "reads an undefined value from {}",
              describeBytes(Space::Ub, transfer.offset(), transfer.offset() + bytes));
  }
  return true;
}

}  // namespace foothill::device::reg

namespace foothill::isa::reg {

void orderAccesses(uint8_t earlier, uint8_t later, Site at) {
  device::reg::Step step(Opcode::LocalMemBar, at);
  if (step.begin(ElementType::Other)) step.function.passBarrier(earlier, later);
}

}  // namespace foothill::isa::reg
