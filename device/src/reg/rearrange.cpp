// Instructions that move lanes, or the bits of masks, to other places.
#include "reg/step.h"

namespace foothill::isa::reg {
namespace {

using namespace device;
using namespace device::reg;
using device::reg::Lanes;

void interleaveInto(std::array<Lanes, 2>& results, const Form& form, View first, View second) {
  const uint32_t size = sizeOf(form.source);
  const uint32_t bytes = form.source.laneBytes;
  for (uint32_t side = 0; side < 2; ++side) {
    results[side].assign(
        [&](uint8_t* to, const uint8_t* a, const uint8_t* b) {
          if (form.opcode == Opcode::Interleave) {
            return alternate(to, a + (side * size / 2), b + (side * size / 2), size, bytes);
          }
          pick(to, a, size, 2 * bytes, bytes, side);
          pick(to + (size / 2), b, size, 2 * bytes, bytes, side);
        },
        first, second);
  }
}

/// `narrow` is the size of the smaller elements, and `size` that of all the larger ones.
void resizeInto(Lanes& result, const Form& form, View source, uint32_t narrow, uint32_t size) {
  const uint32_t half = form.slot * kBytes / 2;
  result.assign(
      [&](uint8_t* to, const uint8_t* from) {
        if (form.opcode == Opcode::UnPack)
          return place(to, from + half, size, 2 * narrow, narrow, 0);
        std::memset(to, 0, kBytes);
        pick(to + half, from, size, 2 * narrow, narrow, 0);
      },
      source);
}

void extendSigns(Lanes& result, uint32_t size, uint32_t narrow) {
  for (uint32_t at = narrow; at < size; at += 2 * narrow) {
    if ((result.bytes[at - 1] & 0x80) != 0) std::memset(result.bytes + at, 0xFF, narrow);
  }
}

void countSqueezed(Step& step, uint32_t bytes) {
  Function& function = step.function;
  if (function.unstoredSqueeze) {
    step.report(
        Kind::BadParameter,
        "with STORE_REG follows another, with no StoreUnAlign between; the two must alternate");
  }
  function.unstoredSqueeze = bytes;
  function.squeezedBytes += bytes;
}

/// Squeeze, or with no `source` Unsqueeze. A doubtful bit of the mask moves all that follows it.
void squeezeInto(Lanes& result, Step& step, const Form& form, const Register* source) {
  const uint32_t bytes = form.target.laneBytes;
  const View lanes = source != nullptr ? step.read(source, form.source, Use::Enabled) : View();
  std::memset(result.bytes, 0, kBytes);
  uint32_t kept = 0;
  uint8_t doubt = 0;
  for (uint32_t lane = 0; lane < lanesOf(form.target); ++lane) {
    const bool isEnabled = step.isEnabled(lane);
    doubt |= step.doubtOfMask(lane);
    if (source == nullptr || isEnabled) {
      const size_t to = size_t{source == nullptr ? lane : kept} * bytes;
      const void* value = lanes.bytes + (size_t{lane} * bytes);
      std::memcpy(result.bytes + to, source == nullptr ? &kept : value, bytes);
      const uint8_t own = doubt | lanes.doubtOf(lane * bytes, bytes);
      if (own != 0) std::memset(result.doubtsToAddTo() + to, own, bytes);
    }
    kept += isEnabled ? 1 : 0;
  }
  if (form.mode != 0) countSqueezed(step, kept * bytes);
  step.dropMask();
}

}  // namespace

void interleave(const Form& form, Register* low, Register* high, const Register* first,
                const Register* second, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  if (low == high)
    step.report(Kind::OperandOverlap, "needs two different registers for its results");
  std::array<Lanes, 2> results;
  interleaveInto(results, form, step.read(first, form.source, Use::All),
                 step.read(second, form.source, Use::All));
  step.write(low, form.target, results[0]);
  step.write(high, form.target, results[1]);
}

void resize(const Form& form, Register* target, const Register* source, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  const bool widens = form.opcode == Opcode::UnPack;
  const uint32_t narrow = (widens ? form.source : form.target).laneBytes;
  const uint32_t size = sizeOf(widens ? form.target : form.source);
  Lanes result;
  resizeInto(result, form, step.read(source, form.source, Use::All), narrow, size);
  if (widens && infoOf(form.source.type).category == Category::Signed)
    extendSigns(result, size, narrow);
  step.write(target, form.target, result);
}

void spread(const Form& form, Register* target, const Register* source, const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  const Shape shape = form.source;
  Lanes result;
  if (form.opcode == Opcode::Duplicate) {
    const uint32_t chosen = form.slot == 0 ? 0 : sizeOf(shape) - shape.laneBytes;
    step.extent = form.slot == 0 ? maskStepOf(shape) : kBytes;
    result.assign(
        [&](uint8_t* to, const uint8_t* from) {
          repeat(to, from + chosen, sizeOf(shape), shape.laneBytes);
        },
        step.read(source, shape, Use::Enabled));
    step.dropMask();
    step.obey(&mask, maskStepOf(shape));
  } else {
    step.obey(&mask, maskStepOf(shape));
    squeezeInto(result, step, form, source);
  }
  step.write(target, form.target, result, form.merges);
}

void permute(const Form& form, Register& target, const Register& source, const Register& indices,
             Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  const uint32_t bytes = form.target.laneBytes;
  const View places = step.read(&indices, form.source, Use::InPlace);
  Lanes result;
  result.assign(
      [&](uint8_t* to, const uint8_t* from) {
        // An index wraps round, so its first byte is enough.
        for (uint32_t lane = 0; lane < kBytes; lane += bytes) {
          std::memcpy(to + lane, from + (places.bytes[lane] * bytes % kBytes), bytes);
        }
      },
      step.read(&source, form.target, Use::All));
  result.inheritDoubts(places, kBytes, bytes);
  step.write(&target, form.target, result);
}

void rearrangeMasks(const Form& form, Mask& low, Mask* high, const Mask& first, const Mask* second,
                    Site at) {
  Step step(form.opcode, at);
  if (!step.begin(ElementType::UInt16)) return;
  std::array<Lanes, 2> results;
  if (high == nullptr) {
    resizeInto(results[0], form, step.read(first), 1, kBytes);
  } else {
    interleaveInto(results, form, step.read(first), step.read(*second));
    step.write(*high, results[1]);
  }
  step.write(low, results[0]);
}

}  // namespace foothill::isa::reg
