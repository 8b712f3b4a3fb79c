#include "reg/step.h"

#include <numeric>

#include "foothill/device/convert.h"

namespace foothill::device::reg {
namespace {

using State = History::State;

/// Of one register.
uint8_t allDoubtsIn(const uint8_t* doubts) {
  uint8_t all = 0;
  for (size_t at = 0; at < kBytes; ++at) all |= doubts[at];
  return all;
}

}  // namespace

uint8_t View::doubtOf(uint32_t offset, uint32_t count) const {
  if (doubts == nullptr) return 0;
  return std::accumulate(doubts + offset, doubts + offset + count, uint8_t{0},
                         std::bit_or<uint8_t>());
}

void Lanes::addDoubts(const uint8_t* source, uint32_t size, uint32_t laneBytes) {
  uint8_t* target = doubtsToAddTo();
  for (uint32_t done = 0; done < size; done += kBytes) {
    uint64_t words[2][kBytes / 8];
    std::memcpy(words[0], source + done, kBytes);
    std::memcpy(words[1], target + done, kBytes);
    // Each round shares the doubts between the two halves of groups of twice `bits`.
    for (uint32_t bits = 8; bits < 8 * laneBytes; bits *= 2) {
      const uint64_t lower = UINT64_MAX / ((uint64_t{1} << bits) + 1);
      for (uint64_t& word : words[0]) word |= ((word & lower) << bits) | ((word >> bits) & lower);
    }
    for (size_t at = 0; at < kBytes / 8; ++at) words[1][at] |= words[0][at];
    std::memcpy(target + done, words[1], kBytes);
  }
}

bool Step::beginFirst(ElementType type) {
  if (!runsOn(Unit::Vector)) return false;
  requireSupport(type);
  Function::Counter& counter = function.counters[static_cast<size_t>(opcode_)];
  if (operation().support.on(family()).documented().has(type))
    counter.types |= 1U << static_cast<uint32_t>(type);
  ++counter.calls;
  return true;
}

void Step::openAlone() {
  function.open(core(), site());
  isAlone_ = function.isOneInstruction = true;
}

void Step::closeAlone() {
  function.close(core());
  function.isOneInstruction = false;
}

void Step::obeyDoubtful(const Mask& mask, uint32_t chosen) {
  if (mask.state == State::Unwritten) {
    warnWithCure(Kind::UninitializedRead, "set it first, with CreateMask or UpdateMask",
                 "uses a MaskReg that nothing has written");
    return enable({});
  }
  const MaskBits given = readBits(mask);
  enable(given.bits.filled(step_, chosen));
  uint8_t* doubts = scratch<uint8_t>(kBytes).data();
  std::memset(doubts, 0, kBytes);
  given.doubts[0].filled(step_, chosen).mark(doubts, kUndefined);
  given.doubts[1].filled(step_, chosen).mark(doubts, kFaulty);
  maskDoubts = doubts;
}

View Step::readPart(const Register& source, Use use) {
  if (source.history.state == State::Unwritten) return {kZeros, kAllUndefined.data()};
  absorb(source.history, use);
  if (source.history.state == State::Sound) return {source.bytes, nullptr};
  // The load to blame is the first with a faulty lane that this instruction does not drop.
  if (history.fault == 0 && source.history.function == function.serial &&
      source.history.fault != 0 &&
      (use == Use::All || (Bits::ofBytes(source.doubts, 1) & enabled).any())) {
    history.fault = source.history.fault;
  }
  return {source.bytes, source.doubts};
}

View Step::readUnusual(const Register* source, Shape shape, Use use) {
  const View low = readPart(source[0], use);
  if (shape.parts == 1) return low;
  Lanes& joined = *new (scratch<Lanes>(1).data()) Lanes;
  joined.assign(
      [&](uint8_t* target, const uint8_t* first, const uint8_t* second) {
        alternate(target, first, second, sizeOf(shape), maskStepOf(shape));
      },
      low, readPart(source[1], use));
  return joined;
}

void Step::writePart(Register& target, View result, bool merges) {
  View old;
  if (merges && !enablesAll) {
    const uint32_t own = std::exchange(extent, kBytes);
    enabled = ~enabled;
    old = readPart(target, Use::InPlace);
    enabled = ~enabled;
    extent = own;
  }
  choose(target.bytes, enabled, result.bytes, old.bytes);
  uint8_t doubts = 0;
  if (result.doubts != nullptr || old.doubts != nullptr || maskDoubts != nullptr) {
    choose(target.doubts, enabled, result.doubtsOrZeros(), old.doubtsOrZeros());
    for (size_t at = 0; maskDoubts != nullptr && at < kBytes; ++at)
      target.doubts[at] |= maskDoubts[at];
    doubts = allDoubtsIn(target.doubts);
  }
  stamp(target);
  if (doubts != 0) target.history.state = State::Doubtful;
  if ((doubts & kFaulty) != 0) target.history.fault = history.fault;
}

void Step::writeUnusual(Register* target, Shape shape, View result, bool merges) {
  if (shape.parts == 1) return writePart(*target, result, merges);
  for (uint32_t part = 0; part < shape.parts; ++part) {
    Lanes half;
    half.assign(
        [&](uint8_t* to, const uint8_t* from) {
          pick(to, from, sizeOf(shape), shape.laneBytes, maskStepOf(shape), part);
        },
        result);
    writePart(target[part], half, merges);
  }
}

Step::MaskBits Step::readBits(const Mask& source) {
  if (source.state == State::Unwritten) return {{}, {~Bits{}, {}}};
  if (source.function == function.serial) {
    history.streams |= source.streams;
    if (history.fault == 0) history.fault = source.fault;
  }
  if (source.state == State::Sound) return {Bits::of(source.bits)};
  return {Bits::of(source.bits), {Bits::of(source.doubts[0]), Bits::of(source.doubts[1])}};
}

void Step::write(Mask& target, const MaskBits& result) const {
  target.fullStep = UINT8_MAX;
  result.bits.storeIn(target.bits);
  result.doubts[0].storeIn(target.doubts[0]);
  result.doubts[1].storeIn(target.doubts[1]);
  target.state = (result.doubts[0] | result.doubts[1]).any() ? State::Doubtful : State::Sound;
  target.fault = result.doubts[1].any() ? history.fault : 0;
  target.function = history.function;
  target.streams = history.streams;
}

View Step::read(const Mask& source) {
  const MaskBits given = readBits(source);
  Lanes& lanes = *new (scratch<Lanes>(1).data()) Lanes;
  std::memset(lanes.bytes, 0, kBytes);
  given.bits.mark(lanes.bytes, 1);
  if (source.state != State::Sound) {
    given.doubts[0].mark(lanes.doubtsToAddTo(), kUndefined);
    given.doubts[1].mark(lanes.doubtsToAddTo(), kFaulty);
  }
  return lanes;
}

void Step::write(Mask& target, View result) {
  MaskBits made{Bits::ofBytes(result.bytes)};
  if (result.doubts != nullptr) {
    made.doubts = {Bits::ofBytes(result.doubts, 0), Bits::ofBytes(result.doubts, 1)};
  }
  write(target, made);
}

void Step::applyToAny(Lane lane, const Form& form, uint8_t* target, const uint8_t* first,
                      const uint8_t* second, const uint8_t* old) const {
  const ElementType type = form.source.type;
  const bool isReal = infoOf(type).category == Category::Real && lane <= Lane::Equal;
  Loop loop = nullptr;
  if (isReal) {
    const size_t row = static_cast<size_t>(type) - static_cast<size_t>(ElementType::Half);
    loop = (*function.reals)[row][form.keepsSubnormals ? 1 : 0][static_cast<size_t>(lane)];
  } else if (kComplex.has(type)) {
    loop = complexLoop(lane, type);
  } else {
    loop = integerLoop(lane, type, function.control->saturatesIntegers());
  }
  for (uint32_t at = 0; at < sizeOf(form.source); at += kBytes) {
    loop(target + at, first + at, second + at, old + at);
  }
  if (isReal && function.control->saturatesReals())
    saturateReals(type, target, lanesOf(form.source));
}

}  // namespace foothill::device::reg
