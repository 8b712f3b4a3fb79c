#include "foothill/device/chip.h"

#include <algorithm>
#include <cctype>

namespace foothill::device {
namespace {

constexpr uint32_t KiB = 1024;
constexpr uint64_t MiB = uint64_t{KiB} * KiB;

// clang-format off
constexpr Family kFamilies[] = {
  // capacities:                                                           UB         L1          L0A       L0B       L0C        bias     fixpipe
  {Arch::Dav1001, 1001, 100, "c100", "Ascend 910",  false, 4, 32, 2 * MiB,  {256 * KiB, 1024 * KiB, 64 * KiB, 64 * KiB, 256 * KiB, 0,       0}},
  {Arch::Dav2002, 2002, 200, "m200", "Ascend 310P", false, 8, 32, 2 * MiB,  {256 * KiB, 1024 * KiB, 64 * KiB, 64 * KiB, 256 * KiB, 0,       0}},
  {Arch::Dav3002, 3002, 300, "m300", "Ascend 310B", false, 8, 32, 16 * MiB, {248 * KiB, 1024 * KiB, 64 * KiB, 64 * KiB, 128 * KiB, 1 * KiB, 2 * KiB}},
  {Arch::Dav2201, 2201, 220, "c220", "Ascend 910B", true,  8, 32, 16 * MiB, {192 * KiB, 512 * KiB,  64 * KiB, 64 * KiB, 128 * KiB, 1 * KiB, 2 * KiB}},
  {Arch::Dav3510, 3510, 310, "c310", "Ascend 950",  true,  8, 0,  16 * MiB, {248 * KiB, 512 * KiB,  64 * KiB, 64 * KiB, 256 * KiB, 4 * KiB, 4 * KiB}},
};
constexpr const Family& k910 = kFamilies[0];
constexpr const Family& k310P = kFamilies[1];
constexpr const Family& k310B = kFamilies[2];
constexpr const Family& k910B = kFamilies[3];
constexpr const Family& k950 = kFamilies[4];

constexpr Chip kChips[] = {
  {"Ascend910A", k910, 32, 0, 1000}, {"Ascend910ProA", k910, 32, 0, 1100},
  {"Ascend910PremiumA", k910, 32, 0, 1220},
  {"Ascend910B", k910, 30, 0, 900}, {"Ascend910ProB", k910, 30, 0, 1150},

  {"Ascend310P1", k310P, 10, 8, 1060}, {"Ascend310P3", k310P, 8, 7, 1060},
  {"Ascend310P5", k310P, 8, 7, 800}, {"Ascend310P7", k310P, 8, 7, 550},

  {"Ascend310B1", k310B, 1, 1, 1224}, {"Ascend310B2", k310B, 1, 1, 1224},
  {"Ascend310B3", k310B, 1, 1, 1224}, {"Ascend310B4", k310B, 1, 1, 500},

  {"Ascend910B1", k910B, 24, 48, 1850}, {"Ascend910B2", k910B, 24, 48, 1800},
  {"Ascend910B2C", k910B, 24, 48, 1800}, {"Ascend910B3", k910B, 20, 40, 1800},
  {"Ascend910B4", k910B, 20, 40, 1500}, {"Ascend910B4-1", k910B, 20, 40, 1500},
  {"Ascend910_9391", k910B, 24, 48, 1850}, {"Ascend910_9392", k910B, 24, 48, 1850},
  {"Ascend910_9381", k910B, 24, 48, 1800}, {"Ascend910_9382", k910B, 24, 48, 1800},
  {"Ascend910_9372", k910B, 20, 40, 1800}, {"Ascend910_9362", k910B, 20, 40, 1500},
  {"Ascend910_9363", k910B, 20, 40, 1500},

  {"Ascend950PR_9599", k950, 36, 72, 1800}, {"Ascend950PR_9589", k950, 32, 64, 1650},
  {"Ascend950PR_9579", k950, 28, 56, 1650},
};
// clang-format on

constexpr ChipAlias kAliases[] = {
    {"ascend910", "Ascend910A"},   {"ascend310p", "Ascend310P1"}, {"ascend610", "Ascend310P1"},
    {"ascend310b", "Ascend310B1"}, {"dav-1001", "Ascend910A"},    {"dav-2002", "Ascend310P1"},
    {"dav-3002", "Ascend310B1"},   {"dav-2201", "Ascend910B1"},   {"dav-3510", "Ascend950PR_9599"},
};

bool sameIgnoringCase(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  });
}

}  // namespace

std::string_view nameOf(Space space) {
  constexpr std::string_view kNames[] = {
      "UB", "L1", "L0A", "L0B", "L0C", "bias table", "fixpipe buffer", "GM"};
  return kNames[static_cast<size_t>(space)];
}

std::span<const Family> allFamilies() { return kFamilies; }

std::span<const Chip> allChips() { return kChips; }

std::span<const ChipAlias> allChipAliases() { return kAliases; }

std::vector<std::string> macrosOf(const Chip& chip) {
  std::string core(chip.family.coreName);
  for (char& letter : core) letter = static_cast<char>(std::toupper(letter));
  return {"__CCE_AICORE__=" + std::to_string(chip.family.cceAicore),
          "__NPU_ARCH__=" + std::to_string(chip.family.npuArch), "__DAV_" + core + "__=1",
          "FOOTHILL_BUILD_SOC=\"" + std::string(chip.name) + '"'};
}

const Chip* findChip(std::string_view name) {
  for (const auto& [alias, chip] : kAliases) {
    if (sameIgnoringCase(name, alias)) name = chip;
  }
  for (const Chip& chip : kChips) {
    if (sameIgnoringCase(name, chip.name)) return &chip;
  }
  return nullptr;
}

std::string unknownChipMessage(std::string_view name) {
  std::string message = "unknown chip '" + std::string(name) + "'; the valid ones are";
  for (const Chip& chip : kChips) message.append(" ").append(chip.name);
  return message;
}

}  // namespace foothill::device
