// Instructions in which each lane depends on the same lane of the sources.
#include "foothill/isa/select.h"
#include "reg/step.h"

namespace foothill::isa::reg {
namespace {

using namespace device;
using namespace device::reg;
using device::reg::Lanes;

struct Row {
  Lane lane;
  bool mayMerge;
};

constexpr bool yes = true;
constexpr bool no = false;

/// By opcode.
constexpr Row kRows[] = {
#define LANEWISE(name, form, lane, cost, merges, types) {Lane::lane, merges},
#include "foothill/catalog/calls/registers.def"
};

/// A complex number's modulus is half as wide, so a single register's results move down.
void writeModuli(Step& step, const Form& form, Register* target, View wide) {
  const Shape source = form.source;
  Lanes moduli;
  moduli.assign(
      [&](uint8_t* to, const uint8_t* from) {
        std::memset(to, 0, kBytes);
        for (uint32_t lane = 0; lane < lanesOf(source); ++lane) {
          if (!step.isEnabled(lane)) continue;
          std::memcpy(to + (size_t{lane} * form.target.laneBytes),
                      from + (size_t{lane} * source.laneBytes), form.target.laneBytes);
        }
      },
      wide);
  step.dropMask();
  step.write(target, form.target, moduli);
}

[[gnu::always_inline]] inline void computeRow(Step& step, const Form& form, Register* target,
                                              View first, View second) {
  const Row row = kRows[static_cast<size_t>(form.opcode)];
  if (form.merges && !row.mayMerge) [[unlikely]] {
    step.warn(Kind::UnsupportedOnSoc, "is not documented to take MaskMergeMode::MERGING");
  }
  const bool readsTarget = row.lane == Lane::ProductPlusOld || row.lane == Lane::OldTimesAndPlus;
  const View old = readsTarget ? step.read(target, form.target, Use::InPlace) : View();
  if (step.isPlain(form.source) && first.doubts == nullptr && second.doubts == nullptr &&
      old.doubts == nullptr && form.target.laneBytes == form.source.laneBytes) {
    step.apply(row.lane, form, target->bytes, first.bytes, second.bytes, old.bytes);
    return step.stamp(*target);
  }
  Lanes result;
  step.apply(row.lane, form, result.bytes, first.bytes, second.bytes, old.bytes);
  for (const View source : {first, second, old}) {
    result.inheritDoubts(source, sizeOf(form.source), form.source.laneBytes);
  }
  if (form.target.laneBytes != form.source.laneBytes) [[unlikely]]
    return writeModuli(step, form, target, result);
  step.write(target, form.target, result, form.merges);
}

void select(Step& step, const Form& form, Register* target, const Register* first,
            const Register* second) {
  Register results[2];
  const Shape part{form.target.type, static_cast<uint8_t>(maskStepOf(form.target)), 1};
  for (size_t index = 0; index < form.target.parts; ++index) {
    results[index] = second[index];
    step.write(&results[index], part, step.read(&first[index], part, Use::InPlace), true);
  }
  std::copy_n(results, form.target.parts, target);
}

template <class T>
void countFrom(uint8_t* target, uint64_t scalar, uint32_t lanes, bool descends) {
  T first;
  std::memcpy(static_cast<void*>(&first), &scalar, sizeof(T));
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    const T value = static_cast<T>(first + (descends ? lanes - 1 - lane : lane));
    std::memcpy(target + (lane * sizeof(T)), &value, sizeof(T));
  }
}

void arange(const Form& form, uint8_t* target, uint64_t scalar) {
  // By the size's logarithm.
  constexpr std::array kIntegers = {countFrom<uint8_t>, countFrom<uint16_t>, countFrom<uint32_t>,
                                    countFrom<uint64_t>};
  auto count = kIntegers[std::countr_zero(form.target.laneBytes)];
  if (form.target.type == ElementType::Half) count = countFrom<Half>;
  if (form.target.type == ElementType::Float) count = countFrom<float>;
  count(target, scalar, lanesOf(form.target), form.mode != 0);
}

using Words = std::array<uint32_t, kBytes / 4>;

Words wordsOf(View lanes) {
  Words words;
  std::memcpy(words.data(), lanes.bytes, kBytes);
  return words;
}

/// Runs `combine(lane, a, b)` on lanes of 32 bits. It gives both halves of a 64-bit result.
template <class Combine>
void computeHalves(View first, View second, Lanes& low, Lanes& high, Combine combine) {
  const Words a = wordsOf(first);
  const Words b = wordsOf(second);
  for (size_t lane = 0; lane < a.size(); ++lane) {
    const auto halves = std::bit_cast<std::array<uint32_t, 2>>(combine(lane, a[lane], b[lane]));
    std::memcpy(low.bytes + (4 * lane), halves.data(), 4);
    std::memcpy(high.bytes + (4 * lane), &halves[1], 4);
  }
  for (Lanes* result : {&low, &high}) {
    for (const View source : {first, second}) result->inheritDoubts(source, kBytes, 4);
  }
}

/// From the first byte of each lane.
void writeOutcomes(Step& step, Mask& target, View outcomes, uint32_t maskStep, bool inverts) {
  const Bits lanes = Bits::everyNth(maskStep) & step.enabled;
  const Bits bits = Bits::ofBytes(outcomes.bytes);
  Step::MaskBits result{(inverts ? ~bits : bits) & lanes};
  for (uint32_t plane = 0; plane < result.doubts.size(); ++plane) {
    if (outcomes.doubts != nullptr)
      result.doubts[plane] = Bits::ofBytes(outcomes.doubts, plane) & lanes;
    if (step.maskDoubts == nullptr) continue;
    result.doubts[plane] =
        result.doubts[plane] | (Bits::ofBytes(step.maskDoubts, plane) & Bits::everyNth(maskStep));
  }
  step.write(target, result);
}

}  // namespace

void compute(Site at, const Form& form, Register* target, const Register* first,
             const Register* second, const Mask* mask) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  step.obey(mask, maskStepOf(form.source));
  if (form.opcode == Opcode::Select) return select(step, form, target, first, second);
  const Use use = form.target.laneBytes == form.source.laneBytes ? Use::InPlace : Use::Enabled;
  const View a = step.read(first, form.source, use);
  if (form.opcode == Opcode::Move) {
    Lanes copy;
    copy.assign(
        [&](uint8_t* to, const uint8_t* from) { std::memcpy(to, from, sizeOf(form.source)); }, a);
    return step.write(target, form.target, copy, form.merges);
  }
  computeRow(step, form, target, a,
             second != nullptr ? step.read(second, form.source, use) : View());
}

void computeWithScalar(Site at, const Form& form, Register* target, const Register* first,
                       uint64_t scalar, const Mask* mask) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  step.obey(mask, maskStepOf(form.source));
  Lanes constant;
  if (form.opcode == Opcode::Arange) {
    arange(form, constant.bytes, scalar);
  } else {
    repeat(constant.bytes, &scalar, sizeOf(form.target), form.target.laneBytes);
  }
  if (first == nullptr) return step.write(target, form.target, constant, form.merges);
  computeRow(step, form, target, step.read(first, form.source, Use::InPlace), constant);
}

void addWithCarry(const Form& form, Mask& carry, Register& target, const Register& first,
                  const Register& second, const Mask* carryIn, const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  if (!kInteger32.has(form.source.type)) {
    step.fault(Kind::UnsupportedOnSoc, "has a carry only for int32_t and uint32_t");
  }
  step.obey(&mask, 4);
  const bool subtracts = form.opcode == Opcode::Sub || form.opcode == Opcode::SubC;
  const View carried = carryIn != nullptr ? step.read(*carryIn) : View();
  Lanes sums;
  Lanes carries;
  computeHalves(step.read(&first, form.source, Use::Enabled),
                step.read(&second, form.source, Use::Enabled), sums, carries,
                [&](size_t lane, uint64_t a, uint32_t b) {
                  const uint32_t extra = carryIn != nullptr ? carried.bytes[4 * lane] : subtracts;
                  return a + (subtracts ? ~b : b) + extra;
                });
  for (Lanes* result : {&sums, &carries}) result->inheritDoubts(carried, kBytes, 4);
  writeOutcomes(step, carry, carries, 4, false);
  step.write(&target, form.target, sums);
}

void multiplyLong(const Form& form, Register& low, Register& high, const Register& first,
                  const Register& second, const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  step.obey(&mask, 4);
  const bool isSigned = form.source.type == ElementType::Int32;
  Lanes halves[2];
  computeHalves(
      step.read(&first, form.source, Use::InPlace), step.read(&second, form.source, Use::InPlace),
      halves[0], halves[1], [=](size_t /*lane*/, uint32_t a, uint32_t b) {
        const int64_t product = int64_t{static_cast<int32_t>(a)} * static_cast<int32_t>(b);
        return isSigned ? static_cast<uint64_t>(product) : uint64_t{a} * b;
      });
  step.write(&low, form.target, halves[0]);
  step.write(&high, form.target, halves[1]);
}

void compare(Site at, const Form& form, Mask& target, const Register* first, const Register* second,
             uint64_t scalar, const Mask& mask) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  const Shape shape = form.source;
  step.obey(&mask, maskStepOf(shape));
  Lanes constant;
  if (second == nullptr) repeat(constant.bytes, &scalar, sizeOf(shape), shape.laneBytes);
  View a = step.read(first, shape, Use::Enabled);
  View b = second != nullptr ? step.read(second, shape, Use::Enabled) : constant;

  const auto mode = static_cast<CMPMODE>(form.mode);
  if (mode == CMPMODE::GT || mode == CMPMODE::GE) std::swap(a, b);
  Lane lane = mode == CMPMODE::LT || mode == CMPMODE::GT ? Lane::Less : Lane::LessOrEqual;
  if (mode == CMPMODE::EQ || mode == CMPMODE::NE) lane = Lane::Equal;
  Lanes outcomes;
  step.apply(lane, form, outcomes.bytes, a.bytes, b.bytes);
  for (const View source : {a, b}) outcomes.inheritDoubts(source, sizeOf(shape), shape.laneBytes);
  Lanes lowHalves;
  if (shape.parts != 1) {
    lowHalves.assign([](uint8_t* to, const uint8_t* from) { pick(to, from, 2 * kBytes, 8, 4, 0); },
                     outcomes);
  }
  writeOutcomes(step, target, shape.parts == 1 ? outcomes : lowHalves, maskStepOf(shape),
                mode == CMPMODE::NE);
}

}  // namespace foothill::isa::reg
