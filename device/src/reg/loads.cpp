// From UB into registers.
#include "reg/transfer.h"

namespace foothill::isa::reg {
namespace {

using namespace device;
using namespace device::reg;
using device::reg::Lanes;

[[gnu::always_inline]] inline uint32_t bytesLoaded(const Form& form) {
  const uint32_t element = form.source.laneBytes;
  switch (static_cast<Spread>(form.mode)) {
    case Spread::Whole: return sizeOf(form.target);
    case Spread::One: return element;
    case Spread::Block: return kBlockBytes;
    case Spread::ToBlocks: return element * kBytes / kBlockBytes;
    case Spread::Twice:
    case Spread::Wide: return kBytes / 2;
    case Spread::Wider: return kBytes / 4;
    default: return 2 * kBytes;
  }
}

/// `side` is which register of a pair.
void distribute(Spread spread, uint32_t element, uint32_t side, uint8_t* to, const uint8_t* from) {
  switch (spread) {
    case Spread::One: return repeat(to, from, kBytes, element);
    case Spread::Block: return repeat(to, from, kBytes, kBlockBytes);
    case Spread::ToBlocks:
      for (size_t block = 0; block < kBytes / kBlockBytes; ++block) {
        repeat(to + (block * kBlockBytes), from + (block * element), kBlockBytes, element);
      }
      return;
    case Spread::Twice: return alternate(to, from, from, kBytes, element);
    case Spread::Wide: return place(to, from, kBytes, 2 * element, element, 0);
    case Spread::Wider: return place(to, from, kBytes, 4 * element, element, 0);
    default: return pick(to, from, 2 * kBytes, 2 * element, element, side);
  }
}

/// Bytes that fill the register in proportion count as read only when their lanes are used.
[[gnu::always_inline]] inline void noteUnused(Step& step, const Transfer& transfer, uint32_t bytes,
                                              uint32_t inside) {
  const UnusedLoad load{static_cast<uint32_t>(transfer.offset()), transfer.streamIndex(), bytes,
                        inside};
  if (step.function.isOneInstruction) return step.function.noteUse(load, kBytes);
  step.history.unused[0] = load;
  step.history.unusedCount = 1;
}

[[gnu::always_inline]] inline View readForLater(Step& step, Transfer& transfer, uint32_t bytes,
                                                Lanes& room) {
  const uint8_t* sound = transfer.soundBytes(bytes);
  noteUnused(step, transfer, bytes,
             sound != nullptr ? bytes : transfer.read(transfer.offset(), bytes, room, 0));
  return sound != nullptr ? View{sound} : room;
}

void checkPrimed(const Step& step, const Unaligned& stream, int64_t offset) {
  if (!stream.isPrimed) {
    step.report(Kind::BadParameter, "needs a LoadUnAlignPre with the same register first");
  } else if (offset % kBlockBytes != 0 && offset / kBlockBytes != stream.next / kBlockBytes) {
    step.report(Kind::BadParameter,
                "reads from UB byte {:#x}, but its register holds the block of byte {:#x}; call "
                "LoadUnAlignPre again",
                offset, stream.next);
  }
}

}  // namespace

void load(const Form& form, Register* target, Register* other, const void* address, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  const auto spread = static_cast<Spread>(form.mode);
  if ((spread == Spread::Paired) != (other != nullptr) ||
      (spread != Spread::Whole && form.target.parts != 1)) [[unlikely]] {
    step.fault(Kind::BadParameter, "has a distribution that is not for so many registers");
  }
  const uint32_t bytes = bytesLoaded(form);
  Transfer transfer(step, kVectorLoads, target, address, bytes, std::min(bytes, kBlockBytes));
  Lanes room;
  const bool repeats = spread == Spread::One || spread == Spread::Block;
  if (repeats) transfer.readAndUse(transfer.offset(), bytes, room, 0);
  const View loaded = repeats ? room : readForLater(step, transfer, bytes, room);
  if (spread == Spread::Whole) return step.write(target, form.target, loaded);
  for (uint32_t side = 0; side < (other != nullptr ? 2U : 1U); ++side) {
    Lanes result;
    result.assign(std::bind_front(distribute, spread, form.source.laneBytes, side), loaded);
    step.write(side == 0 ? target : other, form.target, result);
  }
}

void loadMask(const Form& form, Mask& target, const void* address, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  const uint32_t bytes = bytesLoaded(form) / 8;
  Transfer transfer(step, kVectorLoads, &target, address, bytes, std::min(bytes, kBlockBytes));
  Lanes loaded;
  transfer.readAndUse(transfer.offset(), bytes, loaded, 0);
  Lanes result;
  for (uint32_t bit = 0; bit < kBytes; ++bit) {
    const uint32_t from = bit * bytes / kBlockBytes;
    result.bytes[bit] = loaded.bytes[from / 8] >> (from % 8);
    if (loaded.isDoubtful) result.doubtsToAddTo()[bit] = loaded.doubts[from / 8];
  }
  step.write(target, result);
}

void loadBlocks(const Form& form, Register& target, const void* address, uint32_t stride,
                const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  step.obey(&mask, form.source.laneBytes);
  Transfer transfer(step, kVectorLoads, &target, address, 1, kBlockBytes);
  Lanes result;
  std::memset(result.bytes, 0, kBytes);
  for (uint32_t start = 0; start < kBytes; start += kBlockBytes) {
    if (step.enabled.next(start) >= start + kBlockBytes) continue;
    transfer.readAndUse(transfer.offset() + (int64_t{static_cast<int16_t>(stride)} * start),
                        kBlockBytes, result, start);
  }
  step.dropMask();
  step.write(&target, form.target, result);
}

void primeLoads(Unaligned& stream, const void* address, Site at) {
  Step step(Opcode::LoadUnAlignPre, at);
  if (step.begin(ElementType::Other))
    stream = {true, static_cast<uint32_t>(offsetInUb(step, address))};
}

void loadUnaligned(const Form& form, Register* target, Unaligned* stream, const void* address,
                   uint32_t advance, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  Transfer transfer(step, kVectorLoads, target, address, sizeOf(form.target), 1);
  if (stream != nullptr) {
    checkPrimed(step, *stream, transfer.offset());
    stream->next = static_cast<uint32_t>(transfer.offset() + advance);
  }
  Lanes room;
  step.write(target, form.target, readForLater(step, transfer, sizeOf(form.target), room));
}

}  // namespace foothill::isa::reg
