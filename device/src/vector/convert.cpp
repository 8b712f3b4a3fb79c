// A conversion loads floats, rounds them onto the target's numbers, and stores them. Integers that
// a float cannot hold go by way of int64_t.
#include "foothill/device/convert.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

#include "foothill/device/align.h"
#include "foothill/device/operation.h"
#include "simd/conversion.h"
#include "vector/integers.h"
#include "vector/narrow_conversion.h"
#include "vector/rounding.h"

namespace foothill::device {
namespace {

using enum isa::RoundMode;
using simd::ConversionLoops;

constexpr size_t kBatch = 1024;
constexpr simd::Grid kWholeNumbers{1, 1, 1, 0.0F};

bool isReal(ElementType type) { return infoOf(type).category == Category::Real; }

/// The numbers of a real type that is narrower than float.
simd::Grid gridOf(const TypeInfo& real) {
  return {std::ldexp(1.0F, 1 - real.bias()), 0x1p127F, static_cast<float>(1U << real.fractionBits),
          -0.0F};
}

float roundInteger(int64_t value, int precision, isa::RoundMode mode) {
  const uint64_t size = value < 0 ? -static_cast<uint64_t>(value) : value;
  if ((size >> precision) == 0) return static_cast<float>(value);
  const int dropped = static_cast<int>(std::bit_width(size)) - precision;
  const uint64_t unit = uint64_t{1} << dropped;
  const uint64_t kept = size >> dropped;
  const uint64_t away = roundsAway(mode, value < 0, kept, size & (unit - 1), unit / 2) ? 1 : 0;
  const auto rounded = static_cast<float>((kept + away) << dropped);
  return value < 0 ? -rounded : rounded;
}

int64_t saturatedInteger(float whole) {
  if (std::isnan(whole)) return 0;
  return whole >= 0x1p63F ? INT64_MAX : static_cast<int64_t>(std::max(whole, -0x1p63F));
}

class Converter {
 public:
  explicit Converter(const Conversion& conversion)
      : how_(conversion),
        loops_(simd::conversionLoops()),
        nearest_(how_.rounding == CAST_NONE || how_.rounding == CAST_RINT) {}

  /// `count` is at most a batch, and a multiple of the loops' chunk.
  void run(void* target, const void* source, size_t count) {
    if (!isReal(how_.from) && !isReal(how_.to)) {
      loadIntegers(how_.from, source, integers_, count);
      storeIntegers(how_.to, integers_, target, count, how_.wrapIntegers);
      return;
    }
    void* stage = how_.to == ElementType::Float ? target : floats_;
    const void* values = load(stage, source, count);
    if (const std::optional<simd::Grid> grid = gridOfTarget()) {
      loops_.round[static_cast<size_t>(how_.rounding)](stage, values, count, *grid);
      values = stage;
    }
    if (how_.to != ElementType::Float) store(target, static_cast<const float*>(values), count);
  }

 private:
  const void* load(void* stage, const void* source, size_t count) {
    if (how_.from == ElementType::Float) return source;
    const auto loop = loops_.toFloat[static_cast<size_t>(how_.from)];
    const bool roundsOnce = nearest_ && how_.to == ElementType::Float;
    if (loop != nullptr && (how_.from != ElementType::Int32 || roundsOnce)) {
      loop(stage, source, count);
      return stage;
    }
    loadIntegers(how_.from, source, integers_, count);
    const int precision = static_cast<int>(infoOf(how_.to).fractionBits) + 1;
    for (size_t at = 0; at < count; ++at) {
      floats_[at] = roundInteger(integers_[at], precision, how_.rounding);
    }
    return std::memmove(stage, floats_, count * sizeof(float));
  }

  /// Nothing where storing rounds as wanted.
  std::optional<simd::Grid> gridOfTarget() const {
    if (how_.to != ElementType::Float && isReal(how_.to)) {
      return nearest_ ? std::nullopt : std::optional(gridOf(infoOf(how_.to)));
    }
    const bool toWhole = how_.to == ElementType::Float ? how_.from == ElementType::Float
                                                       : how_.rounding != CAST_TRUNC;
    return toWhole ? std::optional(kWholeNumbers) : std::nullopt;
  }

  void store(void* target, const float* values, size_t count) {
    const auto loop = loops_.fromFloat[static_cast<size_t>(how_.to)];
    if (loop != nullptr && (isReal(how_.to) || !how_.wrapIntegers)) {
      loop(target, values, count);
      return;
    }
    std::memmove(floats_, values, count * sizeof(float));
    std::transform(floats_, floats_ + count, integers_, saturatedInteger);
    storeIntegers(how_.to, integers_, target, count, how_.wrapIntegers);
  }

  const Conversion& how_;
  const ConversionLoops& loops_;
  bool nearest_;
  alignas(64) float floats_[kBatch];
  int64_t integers_[kBatch];
};

}  // namespace

void convert(const Conversion& conversion, void* target, const void* source, size_t count) {
  const auto bytesOf = [](ElementType type, size_t n) { return divideUp(n * bitsOf(type), 8); };
  const auto [to, from, rounding, wrap, saturate, keepNaN] = conversion;
  if (to == from && (to != ElementType::Float || rounding == CAST_NONE)) {
    std::memmove(target, source, bytesOf(to, count));
    return;
  }
  if (kNarrow.has(to) || kNarrow.has(from)) {
    convertNarrow(conversion, target, source, count);
    return;
  }
  if (saturate) {
    convert({to, from, rounding, wrap}, target, source, count);
    saturateReals(to, target, count);
    return;
  }
  Converter converter(conversion);
  auto* out = static_cast<std::byte*>(target);
  const auto* in = static_cast<const std::byte*>(source);
  while (count >= ConversionLoops::kChunk) {
    const size_t batch = std::min<size_t>(kBatch, alignDown(count, ConversionLoops::kChunk));
    converter.run(out, in, batch);
    out += bytesOf(to, batch);
    in += bytesOf(from, batch);
    count -= batch;
  }
  if (count == 0) return;
  uint64_t padded[2][ConversionLoops::kChunk] = {};
  std::memcpy(padded[0], in, bytesOf(from, count));
  converter.run(padded[1], padded[0], ConversionLoops::kChunk);
  std::memcpy(out, padded[1], bytesOf(to, count));
}

void saturateReals(ElementType type, void* elements, size_t count) {
  if (!(kHalf | kBFloat16).has(type)) return;
  const uint16_t infinity =
      type == ElementType::Half ? isa::Half::Format::kInfinity : isa::BFloat16::Format::kInfinity;
  auto* bytes = static_cast<std::byte*>(elements);
  for (size_t at = 0; at < 2 * count; at += 2) {
    uint16_t bits = 0;
    std::memcpy(&bits, bytes + at, 2);
    if ((bits & infinity) != infinity) continue;
    bits = (bits & 0x7FFF) == infinity ? bits - 1 : 0;
    std::memcpy(bytes + at, &bits, 2);
  }
}

}  // namespace foothill::device
