// From registers into UB.
#include "reg/transfer.h"

namespace foothill::isa::reg {
namespace {

using namespace device;
using namespace device::reg;
using device::reg::Lanes;

/// Calls `visit(first, end)` for each run of enabled bytes between two.
template <class Visit>
void forEachEnabled(const Step& step, uint32_t start, uint32_t end, Visit visit) {
  if (step.enablesAll) return visit(start, end);
  const Bits disabled = ~step.enabled;
  for (uint32_t first = step.enabled.next(start); first < end; first = step.enabled.next(start)) {
    start = std::min(disabled.next(first), end);
    visit(first, start);
  }
}

/// A lane that a doubtful bit of the mask enables is doubtful too.
[[gnu::always_inline]] inline View readUnderMask(Step& step, const Register* source, Shape shape,
                                                 Lanes& room) {
  const View lanes = step.read(source, shape, Use::Enabled);
  if (step.maskDoubts == nullptr) return lanes;
  uint8_t* doubts = room.doubtsToAddTo();
  for (uint32_t byte = 0; byte < sizeOf(shape); ++byte) {
    doubts[byte] = lanes.doubtsOrZeros()[byte] | step.maskDoubts[byte / shape.parts];
  }
  return {lanes.bytes, doubts};
}

void storePair(Step& step, const Form& form, const void* address, const Register* first,
               const Register* second) {
  Lanes both;
  both.assign([&](uint8_t* to, const uint8_t* a,
                  const uint8_t* b) { alternate(to, a, b, 2 * kBytes, form.source.laneBytes); },
              step.read(first, form.target, Use::All), step.read(second, form.target, Use::All));
  Transfer transfer(step, kVectorStores, first, address, 2 * kBytes, kBlockBytes);
  transfer.write(transfer.offset(), 2 * kBytes, both);
}

/// A device holds the bytes of a last, partial block back in the stream's register. Here they are
/// stored at once, and what would lose them is reported.
void continueStores(Step& step, const Unaligned& stream, int64_t offset, uint32_t bytes) {
  if (step.function.isOneInstruction) return;
  std::vector<OpenStores>& all = step.function.openStores;
  const auto open = std::ranges::find(all, &stream, &OpenStores::holder);
  const bool wasOpen = open != all.end();
  if (wasOpen && open->end != offset) {
    step.report(Kind::BadParameter,
                "goes on at UB byte {:#x}, while its register holds back the bytes before {:#x}; "
                "each run of stores must end with a StoreUnAlignPost at its own end",
                offset, open->end);
  }
  const Site site = bytes != 0 || !wasOpen ? step.site() : open->site;
  if (wasOpen) all.erase(open);
  const int64_t end = offset + bytes;
  if (end % kBlockBytes != 0 && (wasOpen || bytes != 0)) all.push_back({&stream, end, site});
}

void storeRun(Step& step, const void* address, const void* holder, View lanes, Unaligned* stream,
              uint32_t bytes, uint32_t alignment = 1) {
  Transfer transfer(step, kVectorStores, holder, address, bytes, alignment);
  if (stream != nullptr) continueStores(step, *stream, transfer.offset(), bytes);
  transfer.write(transfer.offset(), bytes, lanes);
}

View readFirst(Step& step, const Register* source, Shape shape, uint32_t bytes) {
  step.enabled = Bits::below(bytes / shape.parts);
  step.extent = bytes / shape.parts;
  return step.read(source, shape, Use::Enabled);
}

}  // namespace

void store(Site at, const Form& form, const void* address, const Register* source,
           const Register* other, const Mask* mask) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  const auto spread = static_cast<Spread>(form.mode);
  const uint32_t element = form.source.laneBytes;
  const uint32_t parts = form.target.parts;
  if ((spread == Spread::Paired) != (other != nullptr)) [[unlikely]] {
    step.fault(Kind::BadParameter, "has a distribution that is not for so many registers");
  }
  if (other != nullptr) return storePair(step, form, address, source, other);
  if (spread == Spread::One) {
    return storeRun(step, address, source, readFirst(step, source, form.target, element), nullptr,
                    element, element);
  }

  uint32_t ratio = spread == Spread::Wide ? 2 : 1;
  if (spread == Spread::Wider) ratio = 4;
  step.obey(mask, std::max((element * ratio) >> (parts - 1), 1U));
  Lanes room;
  View lanes = readUnderMask(step, source, form.target, room);
  Lanes packed;
  if (ratio != 1) {
    packed.assign(
        [&](uint8_t* to, const uint8_t* from) {
          pick(to, from, sizeOf(form.target), element * ratio, element, 0);
        },
        lanes);
    lanes = packed;
  }
  if (step.extent == 0) return;
  const auto inUb = [=](uint32_t byte) { return (byte * parts) >> std::countr_zero(ratio); };
  Transfer transfer(step, kVectorStores, source, address, inUb(step.extent), kBlockBytes);
  forEachEnabled(step, 0, kBytes, [&](uint32_t first, uint32_t end) {
    transfer.write(transfer.offset() + inUb(first), inUb(end - first), lanes.from(inUb(first)));
  });
}

void storeMask(const Form& form, const void* address, const Mask& source, Unaligned* stream,
               Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  uint32_t stride = static_cast<Spread>(form.mode) == Spread::Wide ? 2 : 1;
  if (stream != nullptr) stride = form.target.laneBytes;
  const View bits = step.read(source);
  const uint32_t bytes = kBytes / 8 / stride;
  Lanes packed;
  std::memset(packed.bytes, 0, bytes);
  // A byte is doubtful only if all its bits are, since a tail leaves spare ones beside real ones.
  if (bits.doubts != nullptr) std::memset(packed.doubtsToAddTo(), kUndefined | kFaulty, bytes);
  for (size_t bit = 0; bit < size_t{8} * bytes; ++bit) {
    packed.bytes[bit / 8] |= bits.bytes[bit * stride] << (bit % 8);
    if (bits.doubts != nullptr) packed.doubts[bit / 8] &= bits.doubts[bit * stride];
  }
  storeRun(step, address, &source, packed, stream, bytes, bytes);
}

void storeBlocks(const Form& form, const void* address, const Register& source, uint32_t stride,
                 const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  step.obey(&mask, form.source.laneBytes);
  if (step.extent == 0) return;
  Lanes room;
  const View lanes = readUnderMask(step, &source, form.target, room);
  Transfer transfer(step, kVectorStores, &source, address, 1, kBlockBytes);
  for (uint32_t start = 0; start < kBytes; start += kBlockBytes) {
    const int64_t block = transfer.offset() + (int64_t{static_cast<int16_t>(stride)} * start);
    forEachEnabled(step, start, start + kBlockBytes, [&](uint32_t first, uint32_t end) {
      transfer.write(block + (first - start), end - first, lanes.from(first));
    });
  }
}

void storeUnaligned(const Form& form, const void* address, const Register* source,
                    Unaligned* stream, uint64_t bytes, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  if (bytes > sizeOf(form.target)) {
    step.report(Kind::BadParameter, "is to store {} bytes, but its register has {}", bytes,
                sizeOf(form.target));
    bytes = sizeOf(form.target);
  }
  storeRun(step, address, source, readFirst(step, source, form.target, bytes), stream, bytes);
}

void storeSqueezed(const Form& form, const void* base, const Register& source, Unaligned& stream,
                   Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  Function& function = step.function;
  const std::optional<uint32_t> bytes = std::exchange(function.unstoredSqueeze, std::nullopt);
  if (!bytes) {
    return step.report(Kind::BadParameter,
                       "with no count needs a Squeeze with STORE_REG before "
                       "it; the two must alternate");
  }
  const int64_t before = function.squeezedBytes - *bytes;
  storeRun(step, static_cast<const uint8_t*>(base) + before, &source,
           readFirst(step, &source, form.target, *bytes), &stream, *bytes);
  if (form.mode != 0) function.squeezedBytes = before;
}

void finishStores(Unaligned& stream, const void* end, Site at) {
  Step step(Opcode::StoreUnAlignPost, at);
  if (!step.begin(ElementType::Other)) return;
  if (end != nullptr) continueStores(step, stream, offsetInUb(step, end), 0);
  std::erase_if(step.function.openStores,
                [&](const OpenStores& open) { return open.holder == &stream; });
}

}  // namespace foothill::isa::reg
