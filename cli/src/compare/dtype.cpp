#include "compare/dtype.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

#include "foothill/isa/element_type.h"

namespace foothill::cli {
namespace {

using Kind = Dtype::Kind;

template <class T>
double realValue(uint64_t bits) {
  T value;
  std::memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return static_cast<double>(value);
}

/// numpy saves the types of other packages, such as bfloat16, as opaque bytes.
std::string npyCodeOf(const catalog::TypeInfo& type) {
  const std::string_view name = type.name;
  const bool isOwn =
      type.bits >= 8 && (type.isInteger() || name == "bool" || name == "complex64" ||
                         (type.bits > 8 && name == fmt::format("float{}", type.bits)));
  return fmt::format("{}{}", isOwn ? name.front() : 'V', (type.bits + 7) / 8);
}

template <class T>
Dtype dtypeOf() {
  using catalog::Category;
  const catalog::TypeInfo& type = catalog::infoOf(isa::kElementType<T>);
  Dtype made{type.name, type.kernelName, npyCodeOf(type), Kind::Float,
             sizeof(T), nullptr,         type.bits == 4};
  if constexpr (catalog::infoOf(isa::kElementType<T>).category == Category::Complex) {
    made.bytes /= 2;
    made.realValue = realValue<typename T::EleType>;
    made.isComplex = true;
  } else if (type.category == Category::Real || type.category == Category::Narrow) {
    made.realValue = realValue<T>;
  } else {
    made.kind = type.category == Category::Signed ? Kind::Signed : Kind::Unsigned;
  }
  return made;
}

constexpr std::pair<std::string_view, std::string_view> kShortNames[] = {
    {"fp16", "float16"},
    {"bf16", "bfloat16"},
    {"fp32", "float32"},
    {"fp64", "float64"},
    {"float4_e2m1fn", "float4_e2m1"},
    {"float8_e8m0fnu", "float8_e8m0"}};

size_t widthOf(const Dtype& type) { return type.isPacked ? 4 : 8 * type.bytes; }

int64_t signExtended(uint64_t bits, const Dtype& type) {
  const size_t unused = 64 - widthOf(type);
  return static_cast<int64_t>(bits << unused) >> unused;
}

/// The value's place among all those of its type, in ascending order.
uint64_t rankOf(const Dtype& type, uint64_t bits) {
  const uint64_t sign = uint64_t{1} << (widthOf(type) - 1);
  if (type.kind == Kind::Unsigned) return bits;
  if (type.kind == Kind::Signed) return (bits ^ sign) & (sign | (sign - 1));
  if (type.bytes == 1) {
    // The codes of some of these types are not in the order of their values.
    std::set<double> below;
    for (uint64_t code = 0; code < 2 * sign; ++code) {
      if (type.value(code) < type.value(bits)) below.insert(type.value(code));
    }
    return below.size();
  }
  return (bits & sign) != 0 ? sign - (bits ^ sign) : sign + bits;
}

}  // namespace

double Dtype::value(uint64_t bits) const {
  if (kind == Kind::Unsigned) return static_cast<double>(bits);
  if (kind == Kind::Signed) return static_cast<double>(signExtended(bits, *this));
  return realValue(bits);
}

std::string Dtype::text(uint64_t bits) const {
  if (kind == Kind::Unsigned) return std::to_string(bits);
  if (kind == Kind::Signed) return std::to_string(signExtended(bits, *this));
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

std::span<const Dtype> allDtypes() {
  static const std::vector<Dtype> all = [] {
    using namespace isa;
    std::vector<Dtype> types;
#define FOOTHILL_ELEMENT(Enumerator, fractionBits, code, number, category, bits, name, Type) \
  types.push_back(dtypeOf<Type>());
#include "foothill/catalog/types.def"
    // The order in which messages list them: the types most often compared come first.
    std::ranges::sort(types, {}, [](const Dtype& type) {
      return std::tuple(type.isComplex || (type.isForeign() && type.bytes == 1), type.kind,
                        type.name == "bool", type.bytes, type.name.size(), type.name);
    });
    return types;
  }();
  return all;
}

std::string dtypeNames() {
  std::string names;
  for (const Dtype& type : allDtypes()) names.append(names.empty() ? "" : " ").append(type.name);
  return names;
}

const Dtype& dtypeNamed(std::string_view name) {
  for (const auto& [shortName, fullName] : kShortNames) {
    if (name == shortName) name = fullName;
  }
  for (const Dtype& type : allDtypes()) {
    if (name == type.name || name == type.cppName) return type;
  }
  throw std::runtime_error(
      fmt::format("unknown dtype '{}'; the valid ones are {}", name, dtypeNames()));
}

}  // namespace foothill::cli
