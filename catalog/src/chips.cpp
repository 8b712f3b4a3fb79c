#include "foothill/catalog/chips.h"

#include <algorithm>
#include <cctype>

namespace foothill::catalog {
namespace {

// clang-format off
constexpr Series k910   {"ascend910",    familyNumbered(1001), "Ascend910A",       0};
constexpr Series k310P  {"ascend310p",   familyNumbered(2002), "Ascend310P3",      6};
constexpr Series k310B  {"ascend310b",   familyNumbered(3002), "Ascend310B4",      7};
constexpr Series k910B  {"ascend910b",   familyNumbered(2201), "Ascend910B1",      1};
constexpr Series k910_93{"ascend910_93", familyNumbered(2201), "Ascend910_9391",   2};
constexpr Series k950   {"ascend950",    familyNumbered(3510), "Ascend950PR_9599", 3};
constexpr const Series* kSeries[] = {&k910B, &k910_93, &k310P, &k310B, &k910, &k950};

// L2 sizes and the rates of one core are those of CANN's platform configuration files. The shared
// rates of the calibrated row are fitted to published measurements, as docs/profiling.md
// describes. Those of the 310s are their cores' rates added up, and the rest are assumed.
//                                       L2   read  write  L2    core  core L2
constexpr MemoryRates kRates910B1{true,  192, 1410, 870,   5500, 32,   110};
constexpr MemoryRates kRates910B3{false, 192, 1410, 870,   4600, 32,   110};
constexpr MemoryRates kRates910B4{false, 96,  800,  560,   3600, 32,   110};
constexpr MemoryRates kRates310P {false, 16,  144,  144,   970,  17,   114};
constexpr MemoryRates kRates310B1{false, 4,   21,   21,    313,  17,   256};
constexpr MemoryRates kRates310B4{false, 4,   4,    4,     128,  8,    256};
constexpr MemoryRates kRates910  {false, 32,  1000, 700,   3500, 32,   110};
constexpr MemoryRates kRates950  {false, 192, 1410, 870,   5500, 32,   110};

// samples/common/foothill_runner.sh reads the names from this text, to check one before a build.
constexpr Chip kChips[] = {
  // name               series   cube vector MHz
  {"Ascend910A",        k910,    32,  0,     1000, kRates910},
  {"Ascend910ProA",     k910,    32,  0,     1100, kRates910},
  {"Ascend910PremiumA", k910,    32,  0,     1220, kRates910},
  {"Ascend910B",        k910,    30,  0,     900,  kRates910},
  {"Ascend910ProB",     k910,    30,  0,     1150, kRates910},
  {"Ascend310P1",       k310P,   10,  8,     1060, kRates310P},
  {"Ascend310P3",       k310P,   8,   7,     1060, kRates310P},
  {"Ascend310P5",       k310P,   8,   7,     800,  kRates310P},
  {"Ascend310P7",       k310P,   8,   7,     550,  kRates310P},
  {"Ascend310B1",       k310B,   1,   1,     1224, kRates310B1},
  {"Ascend310B2",       k310B,   1,   1,     1224, kRates310B1},
  {"Ascend310B3",       k310B,   1,   1,     1224, kRates310B1},
  {"Ascend310B4",       k310B,   1,   1,     500,  kRates310B4},
  {"Ascend910B1",       k910B,   24,  48,    1850, kRates910B1},
  {"Ascend910B2",       k910B,   24,  48,    1800, kRates910B1},
  {"Ascend910B2C",      k910B,   24,  48,    1800, kRates910B1},
  {"Ascend910B3",       k910B,   20,  40,    1800, kRates910B3},
  {"Ascend910B4",       k910B,   20,  40,    1500, kRates910B4},
  {"Ascend910B4-1",     k910B,   20,  40,    1500, kRates910B4},
  {"Ascend910_9391",    k910_93, 24,  48,    1850, kRates910B1},
  {"Ascend910_9392",    k910_93, 24,  48,    1850, kRates910B1},
  {"Ascend910_9381",    k910_93, 24,  48,    1800, kRates910B1},
  {"Ascend910_9382",    k910_93, 24,  48,    1800, kRates910B1},
  {"Ascend910_9372",    k910_93, 20,  40,    1800, kRates910B3},
  {"Ascend910_9362",    k910_93, 20,  40,    1500, kRates910B4},
  {"Ascend910_9363",    k910_93, 20,  40,    1500, kRates910B4},
  {"Ascend950PR_9599",  k950,    36,  72,    1800, kRates950},
  {"Ascend950PR_9589",  k950,    32,  64,    1650, kRates950},
  {"Ascend950PR_9579",  k950,    28,  56,    1650, kRates950},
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
      "UB",     "L1",     "L0A",       "L0B", "L0C", "bias table", "fixpipe buffer",
      "L0A_MX", "L0B_MX", "second UB", "GM"};
  return kNames[static_cast<size_t>(space)];
}

std::span<const Series* const> allSeries() { return kSeries; }

std::span<const Chip> allChips() { return kChips; }

std::span<const ChipAlias> allChipAliases() { return kAliases; }

const Chip& defaultChip() {
  static const Chip& chip = *findChip("dav-" + std::to_string(kDefaultNpuArch));
  return chip;
}

std::vector<std::string> macrosOf(const Chip& chip) {
  std::string core(chip.family.coreName);
  for (char& letter : core) letter = static_cast<char>(std::toupper(letter));
  std::vector<std::string> macros = {"__CCE_AICORE__=" + std::to_string(chip.family.cceAicore),
                                     "__NPU_ARCH__=" + std::to_string(chip.family.npuArch),
                                     "__DAV_" + core + "__=1",
                                     "FOOTHILL_BUILD_SOC=\"" + std::string(chip.name) + '"'};
  if (!chip.family.splitCores) macros.emplace_back("FOOTHILL_UNIFIED_CORES=1");
  if (!chip.family.hasNewerElements) macros.emplace_back("FOOTHILL_NO_NEWER_ELEMENTS=1");
  if (chip.family.vectorRegisterBytes == 0) macros.emplace_back("FOOTHILL_NO_VECTOR_REGISTERS=1");
  return macros;
}

std::string sourceFolderOf(const Family& family) {
  return "arch" + std::to_string(family.npuArch / 100);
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

}  // namespace foothill::catalog
