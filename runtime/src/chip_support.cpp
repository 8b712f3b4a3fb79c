#include "foothill/runtime/chip_support.h"

#include <algorithm>
#include <string_view>

#include "foothill/device/chip_choice.h"
#include "registry.h"

namespace foothill::runtime {
namespace {

constexpr bool yes = true;
constexpr bool no = false;

struct Support {
  std::string_view what;
  catalog::PerFamily<bool> families;
};

constexpr Support kCalls[] = {
#define FOOTHILL_ACL_CALL(name, ...) {#name, {__VA_ARGS__}},
#include "foothill/catalog/acl.def"
};

constexpr Support kFeatures[] = {
#define FOOTHILL_ACL_FEATURE(name, what, ...) {what, {__VA_ARGS__}},
#include "foothill/catalog/acl.def"
};

constexpr catalog::PerFamily<uint32_t> kLimits[] = {
#define FOOTHILL_ACL_LIMIT(name, ...) {__VA_ARGS__},
#include "foothill/catalog/acl.def"
};

void check(const Support& support, std::string_view what, aclError code) {
  const catalog::Chip& chip = likelyChip();
  if (support.families[chip.family.column]) return;
  rejectIfStrict(code, "an {} does not support {}", chip.name, what);
}

}  // namespace

bool hasFeature(const catalog::Chip& chip, Feature feature) {
  return kFeatures[static_cast<size_t>(feature)].families[chip.family.column];
}

uint32_t limitOf(const catalog::Chip& chip, Limit limit) {
  return kLimits[static_cast<size_t>(limit)][chip.family.column];
}

const catalog::Chip& likelyChip() { return device::likelyChipOfDevice(lastDeviceOfThisThread()); }

void checkChipHasCall() {
  const Support* row = std::ranges::find(kCalls, std::string_view(currentCall()), &Support::what);
  if (row != std::end(kCalls)) check(*row, "this call", ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
}

void checkChipHas(Feature feature, aclError code) {
  const Support& row = kFeatures[static_cast<size_t>(feature)];
  check(row, row.what, code);
}

}  // namespace foothill::runtime
