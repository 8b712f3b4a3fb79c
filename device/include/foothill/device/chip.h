// The chip table. It depends on nothing else, so that the compiler can link it alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace foothill::device {

enum class Arch : uint8_t { Dav1001, Dav2002, Dav3002, Dav2201, Dav3510 };
inline constexpr size_t kArchCount = 5;

/// A memory that instructions address. All but `Global` are private to a core.
enum class Space : uint8_t { Ub, L1, L0A, L0B, L0C, BiasTable, FixpipeBuffer, Global };
inline constexpr size_t kLocalSpaceCount = 7;

std::string_view nameOf(Space space);

/// What all chips of one architecture share.
struct Family {
  Arch arch;
  uint32_t npuArch;               ///< the value of __NPU_ARCH__
  uint32_t cceAicore;             ///< the value of __CCE_AICORE__
  std::string_view coreName;      ///< as in --cce-aicore-arch=dav-c220 and __DAV_C220__
  std::string_view productName;   ///< how users name the family
  bool splitCores;                ///< whether cube and vector units are separate cores
  uint32_t eventIds;              ///< flags per pair of pipes
  uint32_t allocationSlack;       ///< bytes that aclrtMalloc adds after rounding up to 32
  uint64_t systemWorkspaceBytes;  ///< reserved at the start of a kernel's workspace
  std::array<uint32_t, kLocalSpaceCount> capacities;  ///< bytes, by `Space`
};

struct Chip {
  std::string_view name;
  const Family& family;
  uint32_t cubeCores;    ///< whole AI Cores, unless the family has split cores
  uint32_t vectorCores;  ///< beside them
  uint32_t megahertz;

  uint32_t capacity(Space space) const { return family.capacities[static_cast<size_t>(space)]; }
};

struct ChipAlias {
  std::string_view name;
  std::string_view chip;
};

std::span<const Family> allFamilies();
std::span<const Chip> allChips();
std::span<const ChipAlias> allChipAliases();

/// What a build for `chip` predefines on every kind of core, each as NAME=VALUE.
std::vector<std::string> macrosOf(const Chip& chip);

/// Takes a chip's name in any case, a short alias such as `ascend310p`, or `dav-2201`.
const Chip* findChip(std::string_view name);

/// Says that `name` is no chip, and lists those that are.
std::string unknownChipMessage(std::string_view name);

}  // namespace foothill::device
