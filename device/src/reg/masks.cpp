// Instructions that make and combine masks.
#include "foothill/device/vector/registers.h"
#include "reg/step.h"

namespace foothill::isa::reg {

using namespace device;
using namespace device::reg;

void makeMask(Site at, const Form& form, Mask& target, uint32_t count, uint32_t step) {
  // It has no operands, so only its first call needs a step.
  if (!Core::current().state<Function>().count(form.opcode, form.target.type) &&
      !Step(form.opcode, at).begin(form.target.type)) {
    return;
  }
  const uint32_t laneBits = maskStepOf(form.target);
  Bits lanes = step == 1 ? Bits::everyNth(laneBits) : Bits{};
  for (uint32_t bit = 0; step != 1 && bit < kBytes; bit += step * laneBits) lanes.set(bit);
  if (count < lanesOf(form.target)) lanes = lanes & Bits::below(count * laneBits);
  for (size_t at = 0; at < lanes.words.size(); ++at) target.bits[at] = lanes.words[at];
  target.state = History::State::Sound;
  target.fullStep = step == 1 && count >= lanesOf(form.target) ? laneBits : UINT8_MAX;
  target.fault = 0;
  target.function = 0;
}

void expandMask(const Form& form, Mask& target, const Register* source, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  const uint32_t laneBits = form.target.laneBytes;
  step.requireRange("offset", form.slot, 0, (8 * laneBits) - 1);
  const LaneBits given = step.core().state<VectorRegisters>().mask.bits;
  const View packed =
      source == nullptr
          ? View{reinterpret_cast<const uint8_t*>(&given)}
          : step.read(source, form.source, Use::All).from(form.slot * kBytes / 8 / laneBits);
  device::reg::Lanes result;
  for (uint32_t bit = 0; bit < kBytes; ++bit) {
    const uint32_t lane = bit / laneBits;
    result.bytes[bit] = packed.bytes[lane / 8] >> (lane % 8);
    if (packed.doubts != nullptr) result.doubtsToAddTo()[bit] = packed.doubts[lane / 8];
  }
  step.write(target, result);
}

void combineMasks(Opcode opcode, Mask& target, const Mask& first, const Mask& second,
                  const Mask& mask, Site at) {
  Step step(opcode, at);
  if (!step.begin(ElementType::UInt8)) return;
  const Step::MaskBits a = step.readBits(first);
  const Step::MaskBits b = step.readBits(second);
  const Step::MaskBits chosen = step.readBits(mask);
  // A bit that is sure to be 0 settles an And, and one that is sure to be 1 an Or.
  const auto sure = [](const Step::MaskBits& of, bool value) {
    return (value ? of.bits : ~of.bits) & ~(of.doubts[0] | of.doubts[1]);
  };
  Bits bits = a.bits;
  Bits settled;
  if (opcode == Opcode::And || opcode == Opcode::Or) {
    const bool isOr = opcode == Opcode::Or;
    bits = isOr ? a.bits | b.bits : a.bits & b.bits;
    settled = sure(a, isOr) | sure(b, isOr);
  }
  if (opcode == Opcode::Xor) bits = a.bits ^ b.bits;
  if (opcode == Opcode::Not) bits = ~a.bits;

  const bool selects = opcode == Opcode::Select;
  const Bits others = selects ? ~chosen.bits : Bits{};
  Step::MaskBits result{(bits & chosen.bits) | (b.bits & others)};
  for (size_t plane = 0; plane < result.doubts.size(); ++plane) {
    const Bits own = selects ? a.doubts[plane] : (a.doubts[plane] | b.doubts[plane]) & ~settled;
    result.doubts[plane] = (own & chosen.bits) | (b.doubts[plane] & others) | chosen.doubts[plane];
  }
  step.write(target, result);
}

}  // namespace foothill::isa::reg
