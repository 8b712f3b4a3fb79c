// Instructions whose result may have another type than their sources.
#include "foothill/device/convert.h"

#include <cmath>

#include "reg/step.h"

namespace foothill::isa::reg {
namespace {

using namespace device;
using namespace device::reg;
using device::reg::Lanes;

constexpr RoundModes modeBit(RoundMode mode) { return 1U << static_cast<uint32_t>(mode); }

struct Pairs {
  ElementType from;
  TypeSet to;
  RoundModes modes;
};

constexpr auto kPairs = [] {
  using casts::kNamed, casts::kNo, casts::kOdd, casts::kRint;
  constexpr RoundModes kRound = modeBit(RoundMode::CAST_ROUND);
  constexpr RoundModes kHybrid = modeBit(RoundMode::CAST_HYBRID);
  return std::to_array<Pairs>({
#define REGISTER_CASTS(from, to, modes) {ElementType::from, to, modes},
#include "foothill/catalog/calls/register_casts.def"
#undef REGISTER_CASTS
  });
}();

constexpr Shape kFloats{ElementType::Float, 4, 1};

/// CAST_NONE where the mode makes no difference, or is not one that `modes` has.
RoundMode roundingOf(const Step& step, const Form& form, RoundModes modes) {
  const auto mode = static_cast<RoundMode>(form.mode);
  if (modes == casts::kNo || mode == RoundMode::CAST_NONE) return RoundMode::CAST_NONE;
  if ((modes & modeBit(mode)) != 0) return mode;
  step.report(Kind::UnsupportedOnSoc, "has no such RoundMode from {} to {}",
              nameOf(form.source.type), nameOf(form.target.type));
  return RoundMode::CAST_NONE;
}

Conversion conversionOf(const Step& step, const Form& form) {
  const ElementType to = form.target.type;
  const ElementType from = form.source.type;
  const auto* pairs = std::ranges::find_if(
      kPairs, [&](const Pairs& row) { return row.from == from && row.to.has(to); });
  if (pairs == kPairs.end()) {
    TypeSet targets;
    for (const Pairs& row : kPairs) targets = row.from == from ? targets | row.to : targets;
    step.fault(Kind::UnsupportedOnSoc, "cannot turn {} into {}; it converts that to {}",
               nameOf(from), nameOf(to), targets.empty() ? "nothing" : namesOf(targets));
  }
  const ControlRegister& control = *step.function.control;
  const bool fromInteger = infoOf(from).isInteger();
  const bool widensInteger = fromInteger && bitsOf(to) > bitsOf(from);
  return {to,
          from,
          roundingOf(step, form, pairs->modes),
          !widensInteger && !control.saturatesCasts(form.saturates),
          fromInteger || control.saturatesReals(form.saturates),
          control.keepsFp8Nan()};
}

/// Even where other numbers wrap round, an infinity gives the integer's limit.
void clampInfinities(const Conversion& how, uint8_t* target, const uint8_t* source,
                     uint32_t count) {
  float values[kBytes];
  toFloats(how.from, source, values, count);
  if (std::none_of(values, values + count, [](float value) { return std::isinf(value); })) return;
  uint8_t clamped[2 * kBytes];
  device::convert({how.to, how.from, how.rounding}, clamped, source, count);
  const uint32_t bits = bitsOf(how.to);
  for (uint32_t bit = 0; bit < count * bits; bit += 4) {
    const uint8_t nibble = std::isinf(values[bit / bits]) ? 0xF << (bit % 8) : 0;
    target[bit / 8] = (target[bit / 8] & ~nibble) | (clamped[bit / 8] & nibble);
  }
}

/// How a conversion lines its two operands up. Each of `count` lanes holds one element of each, or
/// two where a type has four bits.
struct Lineup {
  explicit Lineup(const Step& step, const Form& form) : slot(form.slot) {
    const bool inPairs = bitsOf(form.source.type) == 4 || bitsOf(form.target.type) == 4;
    const auto unitOf = [=](Shape shape) { return bitsOf(shape.type) * (inPairs ? 2 : 1) / 8; };
    sourceUnit = unitOf(form.source);
    targetUnit = unitOf(form.target);
    count = std::min(sizeOf(form.source) / sourceUnit, sizeOf(form.target) / targetUnit);
    elements = inPairs ? 2 * count : count;
    sourceStep = sizeOf(form.source) / count;
    targetStep = sizeOf(form.target) / count;
    const uint32_t slots = std::max(sourceStep / sourceUnit, targetStep / targetUnit);
    if (slots == 1) slot = 0;
    if (slot >= slots) {
      step.fault(Kind::BadParameter, "has only RegLayout::ZERO and ONE from {} to {}",
                 nameOf(form.source.type), nameOf(form.target.type));
    }
  }

  /// The mask's bits are those of the source's elements.
  void obey(Step& step, const Mask& mask) const {
    step.obey(&mask, kBytes / count, sourceStep == sourceUnit ? 0 : slot * sourceUnit);
  }
  void pickSource(uint8_t* to, const uint8_t* from) const {
    if (sourceStep == sourceUnit)
      return static_cast<void>(std::memcpy(to, from, size_t{count} * sourceUnit));
    pick(to, from, count * sourceStep, sourceStep, sourceUnit, slot);
  }
  void placeResult(uint8_t* to, const uint8_t* from) const {
    if (targetStep == targetUnit)
      return static_cast<void>(std::memcpy(to, from, size_t{count} * targetUnit));
    place(to, from, count * targetStep, targetStep, targetUnit, slot);
  }

  /// Adds the doubts of `source` to those of the placed result.
  void passDoubts(Lanes& result, View source) const {
    if (source.doubts == nullptr) return;
    uint8_t* doubts = result.doubtsToAddTo();
    const uint32_t from = sourceStep == sourceUnit ? 0 : slot * sourceUnit;
    const uint32_t to = targetStep == targetUnit ? 0 : slot * targetUnit;
    for (uint32_t lane = 0; lane < count; ++lane) {
      const uint8_t doubt = source.doubtOf((lane * sourceStep) + from, sourceUnit);
      for (uint32_t at = 0; doubt != 0 && at < targetUnit; ++at)
        doubts[(lane * targetStep) + to + at] |= doubt;
    }
  }

  uint32_t slot, count, elements, sourceUnit, targetUnit, sourceStep, targetStep;
};

void writeConverted(Step& step, const Form& form, const Conversion& how, Register* target,
                    View source, const Lineup& lineup) {
  alignas(64) uint8_t before[2 * kBytes];
  alignas(64) uint8_t after[2 * kBytes];
  lineup.pickSource(before, source.bytes);
  device::convert(how, after, before, lineup.elements);
  if (how.wrapIntegers && infoOf(how.to).isInteger() && !infoOf(how.from).isInteger()) {
    clampInfinities(how, after, before, lineup.elements);
  }
  Lanes result;
  lineup.placeResult(result.bytes, after);
  lineup.passDoubts(result, source);
  if (form.merges && lineup.targetStep != lineup.targetUnit) {
    // The other slots of each lane stay too.
    Bits slots;
    for (uint32_t byte = 0; byte < kBytes; ++byte) {
      if (byte % lineup.targetStep / lineup.targetUnit == lineup.slot) slots.set(byte);
    }
    step.enabled = step.enabled & slots;
    step.enablesAll = false;
  }
  step.write(target, form.target, result, form.merges);
}

void truncate(Step& step, const Form& form, Register* target, const Register* source,
              const Mask& mask) {
  step.obey(&mask, form.source.laneBytes);
  const View lanes = step.read(source, form.source, Use::InPlace);
  const RoundMode given = roundingOf(step, form, casts::kNamed);
  const uint32_t count = lanesOf(form.source);
  float values[kBytes];
  toFloats(form.source.type, lanes.bytes, values, count);
  device::convert({ElementType::Float, ElementType::Float,
                   given == RoundMode::CAST_NONE ? RoundMode::CAST_RINT : given},
                  values, values, count);
  Lanes result;
  device::convert({form.target.type, ElementType::Float, RoundMode::CAST_NONE, false,
                   step.function.control->saturatesReals()},
                  result.bytes, values, count);
  result.inheritDoubts(lanes, kBytes, form.source.laneBytes);
  step.write(target, form.target, result, form.merges);
}

}  // namespace

void convert(const Form& form, Register* target, const Register* source, const Mask& mask,
             Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  if (form.opcode == Opcode::Truncate) return truncate(step, form, target, source, mask);
  const Conversion how = conversionOf(step, form);
  const Lineup lineup(step, form);
  lineup.obey(step, mask);
  writeConverted(step, form, how, target, step.read(source, form.source, Use::InPlace), lineup);
}

void exponentiateDifference(Site at, const Form& form, Register& target, const Register& first,
                            const Register& second, const Mask& mask) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  Lanes result;
  alignas(64) uint8_t widened[3][kBytes];
  const uint8_t* values[2];
  const bool isHalf = form.source.type == ElementType::Half;
  step.obey(&mask, sizeof(float), isHalf ? 2 * (form.slot % 2) : 0);
  for (size_t index = 0; index < 2; ++index) {
    const View source = step.read(index == 0 ? &first : &second, form.source, Use::InPlace);
    values[index] = isHalf ? widened[index] : source.bytes;
    if (!isHalf) {
      result.inheritDoubts(source, kBytes, sizeof(float));
      continue;
    }
    const Lineup lineup(step, form);
    lineup.pickSource(widened[2], source.bytes);
    device::convert({ElementType::Float, ElementType::Half}, widened[index], widened[2],
                    lineup.count);
    lineup.passDoubts(result, source);
  }
  static constexpr Form kOnFloats{Opcode::ExpSub, kFloats, kFloats};
  step.apply(Lane::Difference, kOnFloats, result.bytes, values[0], values[1]);
  const bool isInPlace = step.isPlain(form.target) && !result.isDoubtful;
  step.apply(Lane::Exp, kOnFloats, isInPlace ? target.bytes : result.bytes, result.bytes, kZeros);
  if (isInPlace) return step.stamp(target);
  step.write(&target, form.target, result, form.merges);
}

void scaleAndConvert(const Form& form, Register& target, const Register& source, float scale,
                     const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  const Lineup lineup(step, form);
  lineup.obey(step, mask);
  const View lanes = step.read(&source, form.source, Use::InPlace);
  alignas(64) uint8_t scales[kBytes];
  alignas(64) uint8_t products[kBytes];
  repeat(scales, &scale, kBytes, sizeof(scale));
  step.apply(Lane::Product, form, products, lanes.bytes, scales);
  writeConverted(step, form, conversionOf(step, form), &target, {products, lanes.doubts}, lineup);
}

}  // namespace foothill::isa::reg
