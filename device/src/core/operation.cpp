#include "foothill/device/operation.h"

#include <vector>

namespace foothill::device {
namespace {

constexpr std::string_view kTypeNames[] = {
    "bool",    "int4b_t",  "int8_t", "uint8_t",    "int16_t", "uint16_t", "int32_t",     "uint32_t",
    "int64_t", "uint64_t", "half",   "bfloat16_t", "float",   "double",   "a class type"};

std::vector<const Operation*>& catalogue() {
  static std::vector<const Operation*> operations;
  return operations;
}

}  // namespace

std::string_view nameOf(ElementType type) { return kTypeNames[static_cast<size_t>(type)]; }

std::string namesOf(TypeSet types) {
  std::string names;
  for (size_t index = 0; index < std::size(kTypeNames); ++index) {
    if (!types.has(static_cast<ElementType>(index))) continue;
    names.append(names.empty() ? "" : ", ").append(kTypeNames[index]);
  }
  return names;
}

Operation::Operation(std::string_view apiName, Support supported)
    : name(apiName), support(supported) {
  catalogue().push_back(this);
}

std::span<const Operation* const> allOperations() { return catalogue(); }

}  // namespace foothill::device
