#include "foothill/device/thread_use.h"

namespace foothill::device {
namespace {

constexpr Operation named(std::string_view name) {
  return {name, Cost::Simple, calls::kRawAccess.support};
}

// By ThreadUse.
constexpr Operation kOperations[] = {
    named("SIMT load"),  named("uncached SIMT load"), named("SIMT poll"),     named("SIMT store"),
    named("SIMT store"), named("SIMT atomic"),        named("asc_atomic_cas")};

}  // namespace

const Operation& operationOf(ThreadUse use) { return kOperations[static_cast<size_t>(use)]; }

std::optional<ThreadUse> threadUseOf(const Operation& operation) {
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(&operation) - reinterpret_cast<uintptr_t>(kOperations);
  if (offset >= sizeof(kOperations)) return std::nullopt;
  return static_cast<ThreadUse>(offset / sizeof(Operation));
}

}  // namespace foothill::device
