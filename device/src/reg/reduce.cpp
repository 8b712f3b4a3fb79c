// Instructions that combine many lanes into one.
#include "foothill/isa/reduce.h"

#include "foothill/device/convert.h"
#include "reg/step.h"

namespace foothill::isa::reg {
namespace {

using namespace device;
using namespace device::reg;
using device::reg::Lanes;

/// The bits of what a disabled lane counts as.
uint64_t neutralOf(ReduceType kind, ElementType type) {
  if (kind == ReduceType::SUM) return 0;
  const TypeInfo& info = infoOf(type);
  const uint64_t sign = uint64_t{1} << (info.bits - 1);
  const bool wantsLeast = kind == ReduceType::MAX;
  if (info.category == Category::Unsigned) return wantsLeast ? 0 : UINT64_MAX;
  if (info.category == Category::Signed) return wantsLeast ? sign : sign - 1;
  return (sign - (uint64_t{1} << info.fractionBits)) | (wantsLeast ? sign : 0);
}

/// Combines neighbours until each lane stands for `group` of them. The lanes fill two registers.
void fold(const Step& step, ReduceType kind, Shape shape, uint8_t* lanes, uint32_t group) {
  constexpr Lane kLanes[] = {Lane::Sum, Lane::Larger, Lane::Smaller};
  const Form one{{}, {}, {shape.type, shape.laneBytes, 1}};
  alignas(64) uint8_t sides[2][kBytes] = {};
  for (uint32_t size = sizeOf(shape); group > 1; group /= 2, size = kBytes) {
    for (uint32_t side = 0; side < 2; ++side) {
      pick(sides[side], lanes, size, 2 * shape.laneBytes, shape.laneBytes, side);
    }
    step.apply(kLanes[static_cast<size_t>(kind)], one, lanes, sides[0], sides[1]);
  }
}

/// The first enabled lane that holds `extreme`, which may be a NaN.
uint64_t indexOf(const Step& step, const Form& form, const uint8_t* lanes, const uint8_t* extreme) {
  const uint32_t bytes = form.source.laneBytes;
  alignas(64) uint8_t areNumbers[2 * kBytes];
  step.apply(Lane::Equal, form, areNumbers, lanes, lanes);
  for (uint32_t lane = 0; lane < lanesOf(form.source); ++lane) {
    const size_t at = size_t{lane} * bytes;
    const bool matches = lanes[at] == *extreme && std::memcmp(lanes + at, extreme, bytes) == 0;
    if ((areNumbers[at] == 0 || matches) && step.isEnabled(lane)) return lane;
  }
  return 0;
}

void requireResultType(const Step& step, const Form& form, ReduceType kind) {
  ElementType wanted = form.source.type;
  if (kind == ReduceType::SUM && wanted == ElementType::Int16) wanted = ElementType::Int32;
  if (kind == ReduceType::SUM && wanted == ElementType::UInt16) wanted = ElementType::UInt32;
  // ReduceDataBlock has one type for both registers, so kernels cast the one that differs.
  if (form.target.type == wanted || form.opcode != Opcode::Reduce) return;
  step.fault(Kind::UnsupportedOnSoc, "gives {} for {}, not {}", nameOf(wanted),
             nameOf(form.source.type), nameOf(form.target.type));
}

}  // namespace

void reduce(const Form& form, Register* target, const Register* source, const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  const auto kind = static_cast<ReduceType>(form.mode);
  requireResultType(step, form, kind);
  Shape shape = form.source;
  const uint32_t count = lanesOf(shape);
  step.obey(&mask, maskStepOf(shape));
  const View lanes = step.read(source, shape, Use::Enabled);

  alignas(64) uint8_t values[2 * kBytes];
  std::memcpy(values, lanes.bytes, sizeOf(shape));
  const uint64_t neutral = neutralOf(kind, shape.type);
  for (uint32_t lane = 0; !step.enablesAll && lane < count; ++lane) {
    if (!step.isEnabled(lane))
      std::memcpy(values + (size_t{lane} * shape.laneBytes), &neutral, shape.laneBytes);
  }
  if (kind == ReduceType::SUM && kInteger16.has(shape.type)) {
    shape = {shape.type == ElementType::Int16 ? ElementType::Int32 : ElementType::UInt32, 4, 2};
    const auto narrow = std::to_array(values);
    device::convert({shape.type, form.source.type}, values, narrow.data(), count);
  }
  uint32_t group = form.opcode == Opcode::Reduce ? count : kBlockBytes / form.source.laneBytes;
  if (form.opcode == Opcode::PairReduceElem) group = 2;
  fold(step, kind, shape, values, group);

  Lanes result;
  std::memset(result.bytes, 0, sizeOf(form.target));
  std::memcpy(result.bytes, values, size_t{count} / group * shape.laneBytes);
  const bool hasIndex = form.opcode == Opcode::Reduce && kind != ReduceType::SUM;
  if (hasIndex) {
    const uint64_t index = indexOf(step, form, lanes.bytes, values);
    std::memcpy(result.bytes + shape.laneBytes, &index, shape.laneBytes);
  }
  for (uint32_t lane = 0; (lanes.doubts != nullptr || step.maskDoubts != nullptr) && lane < count;
       ++lane) {
    const uint32_t bytes = form.source.laneBytes;
    const uint8_t doubt =
        step.doubtOfMask(lane) | (step.isEnabled(lane) ? lanes.doubtOf(lane * bytes, bytes) : 0);
    for (uint32_t byte = 0; doubt != 0 && byte < shape.laneBytes * (hasIndex ? 2U : 1U); ++byte) {
      result.doubtsToAddTo()[(lane / group * shape.laneBytes) + byte] |= doubt;
    }
  }
  step.dropMask();
  step.write(target, form.target, result);
}

void countValues(const Form& form, Register& target, const Register& source, const Mask& mask,
                 Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.source.type)) return;
  step.obey(&mask, 1);
  const View values = step.read(&source, form.source, Use::Enabled);
  std::array<uint16_t, 256> counts{};
  uint8_t doubt = 0;
  for (uint32_t lane = 0; lane < kBytes; ++lane) {
    doubt |= step.doubtOfMask(lane);
    if (!step.isEnabled(lane)) continue;
    ++counts[values.bytes[lane]];
    doubt |= values.doubtOf(lane, 1);
  }
  for (size_t value = 1; form.mode != 0 && value < counts.size(); ++value)
    counts[value] += counts[value - 1];

  step.dropMask();
  const View old = step.read(&target, form.target, Use::All);
  Lanes result;
  integerLoop(Lane::Sum, ElementType::UInt16, false)(
      result.bytes, old.bytes, reinterpret_cast<const uint8_t*>(&counts[size_t{128} * form.slot]),
      kZeros);
  if (doubt != 0) std::memset(result.doubtsToAddTo(), doubt, kBytes);
  result.inheritDoubts(old, kBytes, 2);
  step.write(&target, form.target, result);
}

}  // namespace foothill::isa::reg
