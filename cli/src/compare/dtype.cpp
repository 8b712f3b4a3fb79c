#include "compare/dtype.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "foothill/isa/float16.h"

namespace foothill::cli {
namespace {

using Kind = Dtype::Kind;

// numpy has no bfloat16, and saves that of other packages as two opaque bytes.
constexpr Dtype kDtypes[] = {
    {"float16", "half", "f2", Kind::Float, 2},
    {"bfloat16", "bfloat16_t", "V2", Kind::Float, 2},
    {"float32", "float", "f4", Kind::Float, 4},
    {"float64", "double", "f8", Kind::Float, 8},
    {"int8", "int8_t", "i1", Kind::Signed, 1},
    {"int16", "int16_t", "i2", Kind::Signed, 2},
    {"int32", "int32_t", "i4", Kind::Signed, 4},
    {"int64", "int64_t", "i8", Kind::Signed, 8},
    {"uint8", "uint8_t", "u1", Kind::Unsigned, 1},
    {"uint16", "uint16_t", "u2", Kind::Unsigned, 2},
    {"uint32", "uint32_t", "u4", Kind::Unsigned, 4},
    {"uint64", "uint64_t", "u8", Kind::Unsigned, 8},
    {"bool", "bool", "b1", Kind::Unsigned, 1},
};
constexpr const Dtype& kHalf = kDtypes[0];

constexpr std::pair<std::string_view, std::string_view> kShortNames[] = {
    {"fp16", "float16"}, {"bf16", "bfloat16"}, {"fp32", "float32"}, {"fp64", "float64"}};

int64_t signExtended(uint64_t bits, size_t bytes) {
  const size_t unused = 64 - (8 * bytes);
  return static_cast<int64_t>(bits << unused) >> unused;
}

/// The value's place among all those of its type, in ascending order.
uint64_t rankOf(const Dtype& type, uint64_t bits) {
  const uint64_t sign = uint64_t{1} << ((8 * type.bytes) - 1);
  if (type.kind == Kind::Unsigned) return bits;
  if (type.kind == Kind::Signed) return bits ^ sign;
  return (bits & sign) != 0 ? sign - (bits ^ sign) : sign + bits;
}

}  // namespace

double Dtype::value(uint64_t bits) const {
  if (kind == Kind::Unsigned) return static_cast<double>(bits);
  if (kind == Kind::Signed) return static_cast<double>(signExtended(bits, bytes));
  if (bytes == sizeof(double)) return std::bit_cast<double>(bits);
  if (bytes == sizeof(float)) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  const auto low = static_cast<uint16_t>(bits);
  return this == &kHalf ? isa::Half::Format::widen(low) : isa::BFloat16::Format::widen(low);
}

std::string Dtype::text(uint64_t bits) const {
  if (kind == Kind::Unsigned) return std::to_string(bits);
  if (kind == Kind::Signed) return std::to_string(signExtended(bits, bytes));
  if (bytes == sizeof(double)) return fmt::format("{}", value(bits));
  if (bytes == sizeof(float)) return fmt::format("{}", static_cast<float>(value(bits)));
  // Five digits tell any two 16-bit values apart.
  return fmt::format("{:.5g}", value(bits));
}

uint64_t Dtype::distance(uint64_t left, uint64_t right) const {
  const uint64_t a = rankOf(*this, left);
  const uint64_t b = rankOf(*this, right);
  return std::max(a, b) - std::min(a, b);
}

std::span<const Dtype> allDtypes() { return kDtypes; }

std::string dtypeNames() {
  std::string names;
  for (const Dtype& type : kDtypes) names.append(names.empty() ? "" : " ").append(type.name);
  return names;
}

const Dtype& dtypeNamed(std::string_view name) {
  for (const auto& [shortName, fullName] : kShortNames) {
    if (name == shortName) name = fullName;
  }
  for (const Dtype& type : kDtypes) {
    if (name == type.name || name == type.cppName) return type;
  }
  throw std::runtime_error(
      fmt::format("unknown dtype '{}'; the valid ones are {}", name, dtypeNames()));
}

}  // namespace foothill::cli
