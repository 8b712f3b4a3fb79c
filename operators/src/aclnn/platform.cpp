#include "opdev/platform.h"

#include "data_types.h"
#include "foothill/device/settings.h"

namespace op {

SocVersion PlatformInfo::GetSocVersion() const {
  // In the order of `device::Arch`.
  constexpr SocVersion kVersions[] = {SocVersion::ASCEND910, SocVersion::ASCEND310P,
                                      SocVersion::ASCEND310B, SocVersion::ASCEND910B,
                                      SocVersion::ASCEND950};
  const foothill::device::Chip& chip = foothill::device::processChip();
  if (chip.name.starts_with("Ascend910_93")) return SocVersion::ASCEND910_93;
  return kVersions[static_cast<size_t>(chip.family.arch)];
}

const PlatformInfo& GetCurrentPlatformInfo() {
  static const PlatformInfo platform;
  return platform;
}

foothill::aclnn::Text ToString(SocVersion version) {
  constexpr const char* kNames[] = {"Ascend910",  "Ascend910B",   "Ascend910_93", "Ascend950",
                                    "Ascend910E", "Ascend310",    "Ascend310P",   "Ascend310B",
                                    "Ascend310C", "Ascend610Lite"};
  const auto index = static_cast<size_t>(version);
  return foothill::aclnn::toText(index < std::size(kNames) ? kNames[index] : "unknown");
}

}  // namespace op
